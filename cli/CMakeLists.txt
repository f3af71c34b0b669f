popsim_library(cli EXCEPT main.cpp manual/main.cpp)
target_link_libraries(popsim_cli PUBLIC popsim_analysis popsim_strategies PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Nothing here plays a game, and this makes it much quicker to compile.
target_compile_options(popsim_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(popsim main.cpp)
target_link_libraries(popsim PRIVATE popsim_cli)
set_target_properties(popsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
popsim_warnings(popsim)

add_executable(popsim-fuzz parsers.cpp)
target_link_libraries(popsim-fuzz PRIVATE popsim_cli)
target_link_options(popsim-fuzz PRIVATE -fsanitize=fuzzer)
popsim_warnings(popsim-fuzz)

# Only the parsers report their coverage, so that the same build still plays games at a bearable speed.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB parsers
  ${root}/sim/settings/*.cpp ${root}/sim/text/*.cpp ${root}/sim/films/*.cpp ${root}/sim/*/settings.cpp
  ${root}/sim/experiment/variant.cpp ${root}/sim/tally/bytes.cpp ${root}/sim/tally/histogram.cpp
  ${root}/analysis/goal.cpp ${root}/analysis/measure.cpp ${root}/cli/folder/checkpoint.cpp)
set_property(SOURCE ${parsers} TARGET_DIRECTORY popsim_sim popsim_analysis popsim_cli
  APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

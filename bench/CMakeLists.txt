find_package(benchmark REQUIRED)
add_executable(popsim-bench main.cpp)
target_link_libraries(popsim-bench PRIVATE popsim_cli popsim_plain benchmark::benchmark fmt::fmt)
popsim_warnings(popsim-bench)

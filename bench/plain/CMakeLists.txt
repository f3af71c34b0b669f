popsim_library(plain)
target_link_libraries(popsim_plain PRIVATE Boost::headers)
target_compile_options(popsim_plain PRIVATE -O2)

popsim_library(sim)
target_link_libraries(popsim_sim PRIVATE Boost::headers ICU::uc tomlplusplus::tomlplusplus Threads::Threads)
set_source_files_properties(experiment/record.cpp PROPERTIES COMPILE_DEFINITIONS POPSIM_VERSION="${PROJECT_VERSION}")

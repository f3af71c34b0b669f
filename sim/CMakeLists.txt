popsim_library(sim
  HOT chance/ lanes/ chef/kernel/dealer[.] "policy/(house_facts|learner|network|policy)[.]" "house/(rule_(choices|game|instance|places)|scripts|tracer)[.]" "play/(game|outcomes|scorekeeper)[.]" "run/(series|slice|tally_blocks)[.]"
    "(chef|popcorn|poker)/(boxes|dealer|game|kernel|pool|rules|sets|state|view)[.]" "chef/verbs[.]" "(popcorn|poker)/fields[.]"
  ALONE chance/ars.cpp chance/chance.cpp chance/urn.cpp chef/kernel/dealer.cpp run/tally_blocks.cpp
  TOGETHER "base|chance|films|play|policy|run" "house|lua" "chef|poker|popcorn")
target_link_libraries(popsim_sim PRIVATE Boost::headers Eigen3::Eigen hwy::hwy ICU::i18n ICU::uc libcsv::libcsv Lua::Lua
  nlohmann_json::nlohmann_json Threads::Threads tomlplusplus::tomlplusplus ZLIB::ZLIB)

include(${PROJECT_SOURCE_DIR}/cmake/ShippedRules.cmake)
popsim_ship_rules(popsim_sim ${PROJECT_SOURCE_DIR}/configs/rules)

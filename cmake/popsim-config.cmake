# Read by find_package(popsim). It defines the target popsim::popsim.

include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/popsim-targets.cmake)

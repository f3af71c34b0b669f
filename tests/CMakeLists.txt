find_package(Catch2 REQUIRED)
include(Catch)

set(POPSIM_TEST_FILES "." CACHE STRING "A regular expression: only the test files that match it are built")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp support/*.cpp)
list(FILTER sources INCLUDE REGEX "^support/|${POPSIM_TEST_FILES}")
add_executable(popsim-tests ${sources})
target_link_libraries(popsim-tests PRIVATE popsim_cli popsim_plain fmt::fmt nlohmann_json::nlohmann_json Catch2::Catch2)
target_link_libraries(popsim-tests PRIVATE Lua::Lua ZLIB::ZLIB)
target_compile_definitions(popsim-tests PRIVATE
  POPSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" POPSIM_BINARY="$<TARGET_FILE:popsim>" POPSIM_CATCH_VERSION=${Catch2_VERSION_MAJOR})
# The libraries play the games, so the tests themselves need only compile quickly.
target_compile_options(popsim-tests PRIVATE -Og)
add_dependencies(popsim-tests popsim)
if(TARGET popsim-mpi)
  add_dependencies(popsim-tests popsim-mpi)
endif()
popsim_unity(popsim-tests "sim/(chance|films|play|poker|settings)" "fit|learning|strategies/poker")
set_property(SOURCE support/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
popsim_warnings(popsim-tests)
# Catch2's macros use __COUNTER__, which clang 22 calls an extension.
target_compile_options(popsim-tests PRIVATE "$<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions;-Wno-unknown-warning-option>")

target_compile_definitions(popsim-tests PRIVATE POPSIM_EXAMPLE="$<TARGET_FILE:my-popsim>")
target_compile_options(my-popsim PRIVATE -O1)
add_dependencies(popsim-tests my-popsim)
popsim_warnings(my-popsim)

# The example as it was first released, which must go on working. Never edit those files.
add_executable(released-popsim released/main.cpp released/pig.cpp)
target_link_libraries(released-popsim PRIVATE popsim::popsim)
target_compile_options(released-popsim PRIVATE -O0)
target_compile_definitions(popsim-tests PRIVATE POPSIM_RELEASED_EXAMPLE="$<TARGET_FILE:released-popsim>")
add_dependencies(popsim-tests released-popsim)

set(POPSIM_TEST_SPEC "" CACHE STRING "Which tests ctest runs, as Catch2 takes it; all, if it is empty")
catch_discover_tests(popsim-tests TEST_SPEC ${POPSIM_TEST_SPEC})

# A program of your own, with every command of popsim, one more strategy and one more game.
# Copy this folder anywhere, then:
#
#   cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build
#   build/my-popsim run pig
#
# That uses an installed popsim. Add -DPOPSIM_GIT_URL=... to download and build one instead.

cmake_minimum_required(VERSION 3.21)
project(my-popsim LANGUAGES CXX)

set(POPSIM_GIT_URL "" CACHE STRING "Where to clone popsim from; if empty, an installed one is used")
set(POPSIM_GIT_TAG main CACHE STRING "The commit, tag or branch to clone")

if(POPSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(popsim GIT_REPOSITORY ${POPSIM_GIT_URL} GIT_TAG ${POPSIM_GIT_TAG})
  FetchContent_MakeAvailable(popsim)
elseif(NOT TARGET popsim::popsim)
  find_package(popsim REQUIRED)
endif()

add_executable(my-popsim main.cpp pig.cpp)
target_link_libraries(my-popsim PRIVATE popsim::popsim)

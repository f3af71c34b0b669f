# How every target of the project is compiled.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

function(popsim_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    $<$<BOOL:${POPSIM_WERROR}>:-Werror>
    # g++ 12 reports overlaps in std::string's own inlined code (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    # clang reports what libstdc++ 12 uses inside std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# A library of all the sources in the current folder and below, so that a new game needs no line here.
function(popsim_library name)
  cmake_parse_arguments(ARG "" "" "EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources ${ARG_EXCEPT} "")
  add_library(popsim_${name} STATIC ${sources})
  target_compile_features(popsim_${name} PUBLIC cxx_std_20)
  target_include_directories(popsim_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Fused multiply-adds would make results differ between instruction sets.
  target_compile_options(popsim_${name} PUBLIC -ffp-contract=off)
  target_link_libraries(popsim_${name} PRIVATE fmt::fmt)
  popsim_warnings(popsim_${name})
endfunction()

# For the code that plays games. g++ likes to move neighboring counters into vector registers and out
# again, to turn a choice of two values into a branch, and to clear small structs with an instruction
# that is slow to start. Each makes a game slower.
function(popsim_tune target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize -fno-split-paths)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      target_compile_options(${target} PRIVATE -mno-stv -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign)
    endif()
  endif()
endfunction()

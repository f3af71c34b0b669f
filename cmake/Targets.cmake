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
    # g++ 12 reports overlaps in std::string's own inlined code (GCC bug 105329), and at -O1 loses track of
    # which member of a std::variant is set. It also notes how g++ 4.5 passed vectors.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-psabi>"
    # Sizes have 32 bits in WebAssembly, where memory runs out long before a count would overflow one.
    $<$<BOOL:${EMSCRIPTEN}>:-Wno-shorten-64-to-32>
    # clang reports what libstdc++ 12 uses inside std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Compiles the target's sources in unity batches, since parsing headers and instantiating the same templates is
# most of the work. Each further argument is a pattern of folders that share a batch, and any other folder has its
# own. Names in anonymous namespaces must differ within a batch.
function(popsim_unity target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    foreach(pattern IN LISTS ARGN)
      if(source MATCHES "^(${pattern})/")
        string(REGEX MATCH "[a-z/]+" folder "${pattern}")
      endif()
    endforeach()
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# A library of all the sources in the current folder and below, so that a new game needs no line here.
# Most need only compile quickly, and get -O1. Those that match a pattern in HOT play games, and are optimized
# fully. Those in RARE word answers, and get -Og. Those in ALONE stay out of the unity batches, and
# TOGETHER has the patterns for popsim_unity.
function(popsim_library name)
  cmake_parse_arguments(ARG "" "" "EXCEPT;HOT;RARE;ALONE;TOGETHER" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources ${ARG_EXCEPT} "")
  if(POPSIM_LEFT_OUT)
    list(FILTER sources EXCLUDE REGEX "${POPSIM_LEFT_OUT}")
  endif()
  add_library(popsim_${name} STATIC)
  target_compile_options(popsim_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set(parts popsim_${name})
  foreach(kind HOT RARE)
    if(NOT ARG_${kind})
      continue()
    endif()
    list(JOIN ARG_${kind} "|" pattern)
    set(matches ${sources})
    list(FILTER matches INCLUDE REGEX "^(${pattern})")
    list(FILTER sources EXCLUDE REGEX "^(${pattern})")
    string(TOLOWER popsim_${name}_${kind} part)
    add_library(${part} OBJECT ${matches})
    target_link_libraries(${part} PRIVATE $<TARGET_PROPERTY:popsim_${name},LINK_LIBRARIES>)
    target_compile_definitions(${part} PRIVATE $<TARGET_PROPERTY:popsim_${name},COMPILE_DEFINITIONS>)
    if(kind STREQUAL HOT)
      popsim_tune(${part})
    else()
      target_compile_options(${part} PRIVATE -Og)
    endif()
    list(APPEND parts ${part})
    list(APPEND objects $<TARGET_OBJECTS:${part}>)
  endforeach()
  target_sources(popsim_${name} PRIVATE ${sources})
  set_property(SOURCE ${ARG_ALONE} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(part IN LISTS parts)
    target_compile_features(${part} PUBLIC cxx_std_20)
    target_include_directories(${part} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Fused multiply-adds would make results differ between instruction sets.
    target_compile_options(${part} PUBLIC -ffp-contract=off)
    target_link_libraries(${part} PRIVATE fmt::fmt)
    popsim_unity(${part} ${ARG_TOGETHER})
    popsim_warnings(${part})
  endforeach()
  target_sources(popsim_${name} PRIVATE ${objects})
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

# Builds each GAME/NAME.lua of a folder into a target, behind sim/house/scripts.h.
function(popsim_ship_rules target folder)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*/*.lua)
  set(entries "")
  foreach(script IN LISTS scripts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${script})
    cmake_path(GET script PARENT_PATH game)
    cmake_path(GET script STEM name)
    file(READ ${folder}/${script} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    {\"${game}\", \"${name}\", \"${bytes}\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/shipped_rules.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "sim/house/scripts.h"
std::span<const popsim::house::ShippedSource> popsim::house::shipped_sources() {
  static constexpr ShippedSource all[] = {
@entries@  };
  return all;
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()

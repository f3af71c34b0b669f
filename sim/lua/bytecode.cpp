#include "sim/lua/bytecode.h"

#include <lua.hpp>

#include <cstring>
#include <string_view>

namespace popsim::lua {
namespace {

static_assert(LUA_VERSION_NUM == 504 && sizeof(lua_Integer) == 8 && sizeof(lua_Number) == 8);

/// Reads what this process's own Lua has just written, in the order of its ldump.c.
class DumpReader {
 public:
  explicit DumpReader(std::string_view bytes) : rest_(bytes.substr(header_size)) {}

  Prototype function() {
    Prototype read;
    text();   // the source
    count();  // the first line
    count();  // the last
    read.parameters = raw<std::uint8_t>();
    raw<std::uint8_t>();  // whether it takes more
    read.registers = raw<std::uint8_t>();
    for (std::size_t left = count(); left > 0; --left) read.code.push_back({raw<std::uint32_t>()});
    for (std::size_t left = count(); left > 0; --left) read.constants.push_back(constant());
    for (std::size_t left = count(); left > 0; --left) {
      read.upvalues.push_back({raw<std::uint8_t>() != 0, raw<std::uint8_t>()});
      raw<std::uint8_t>();  // its kind
    }
    for (std::size_t left = count(); left > 0; --left) read.inner.push_back(function());
    take(4);  // the sizes of the lists that are stripped
    return read;
  }

 private:
  static constexpr std::size_t header_size = 32;

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_ = rest_.substr(size);
    return taken;
  }

  template <class Type>
  Type raw() {
    Type value;
    const std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  /// Seven bits to a byte, the highest first. The last byte has its top bit set.
  std::size_t count() {
    for (std::size_t value = 0;;) {
      const unsigned byte = raw<std::uint8_t>();
      value = value << 7U | (byte & 0x7FU);
      if (byte >= 0x80) return value;
    }
  }

  std::string_view text() {
    const std::size_t size = count();
    return take(size == 0 ? 0 : size - 1);
  }

  /// A tag has the type in its low four bits, and a variant above them.
  Prototype::Constant constant() {
    const unsigned tag = raw<std::uint8_t>();
    const unsigned type = tag & 0xFU;
    if (type == LUA_TBOOLEAN) return tag != type;
    if (type == LUA_TSTRING) return std::string(text());
    if (type != LUA_TNUMBER) return {};
    if (tag == type) return raw<std::int64_t>();
    return raw<double>();
  }

  std::string_view rest_;
};

int append_to_string(lua_State*, const void* bytes, std::size_t size, void* string) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return 0;
}

}  // namespace

std::string bytecode_of(lua_State* lua, bool is_stripped) {
  std::string bytes;
  lua_dump(lua, append_to_string, &bytes, static_cast<int>(is_stripped));
  return bytes;
}

Prototype Prototype::of_function(lua_State* lua) { return DumpReader(bytecode_of(lua, true)).function(); }

}  // namespace popsim::lua

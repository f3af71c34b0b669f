#include "sim/lua/script.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/base/files.h"
#include "sim/base/settings/reader.h"
#include "sim/base/unicode.h"
#include "sim/lua/sandbox.h"
#include "sim/lua/source.h"

namespace popsim::lua {
namespace {

constexpr std::uint64_t max_file_size = 1U << 20U;
constexpr int max_printed_lines = 1000;
constexpr std::size_t max_printed_length = 4000;

int append_to_string(lua_State*, const void* bytes, std::size_t size, void* string) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return 0;
}

}  // namespace

std::string as_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char code) { return code < ' '; }, ' ');
  return printable(line);
}

std::shared_ptr<const Script> Script::load(const std::string& path, SettingsReader& reader,
                                           std::string_view key) {
  std::shared_ptr<const Script> script;
  try {
    script = *reader.cache().get<std::shared_ptr<const Script>>("lua " + path, [&] {
      return std::make_shared<const Script>(path, reader.cache().files.read(path, max_file_size));
    });
  } catch (const InputError& error) {
    reader.peek(key)->origin().refuse(error.what());
  }
  reader.note_input(path, script->digest_);
  if (!script->encoding_remark_.empty()) reader.note(path + ": " + script->encoding_remark_);
  return script;
}

Script::Script(std::string path, const std::string& bytes) : path_(std::move(path)) {
  if (bytes.starts_with(LUA_SIGNATURE))
    throw InputError(
        fmt::format("{}: this is compiled Lua, which is not safe to run; give its source", path_));
  std::string text = decode_text(bytes, &encoding_remark_, path_);
  digest_ = Digest().add(text).hex();
  if (text.starts_with('#')) text.insert(0, "--");  // as the lua program allows
  refuse_foreign_characters(text, path_);
  may_read_settings_ = text.find("settings") != std::string::npos;
  local_functions_ = local_functions(text);

  try {
    Sandbox(path_).run([&](lua_State* lua) {
      if (luaL_loadbufferx(lua, text.data(), text.size(), Sandbox::chunk_name, "t") != LUA_OK) lua_error(lua);
      lua_dump(lua, append_to_string, &bytecode_, 0);
    });
  } catch (const RunError& error) {
    throw InputError(error.what());
  }
}

int Script::line_of_local_function(const std::string& name) const {
  const auto found = local_functions_.find(name);
  return found == local_functions_.end() ? 0 : found->second;
}

void Script::push(lua_State* lua) const {
  if (luaL_loadbufferx(lua, bytecode_.data(), bytecode_.size(), Sandbox::chunk_name, "b") != LUA_OK)
    lua_error(lua);
}

void Script::print(std::string_view line) const {
  const std::int64_t number = ++lines_printed_;
  if (number > max_printed_lines) return;
  std::size_t length = std::min(line.size(), max_printed_length);
  while (length > 0 && length < line.size() && (static_cast<unsigned char>(line[length]) & 0xC0U) == 0x80U)
    --length;  // mid-character
  fmt::print(stderr, "{}\n", as_one_line(line.substr(0, length)));
  if (number == max_printed_lines) fmt::print(stderr, "{}: the rest of what it prints is not shown\n", path_);
}

}  // namespace popsim::lua

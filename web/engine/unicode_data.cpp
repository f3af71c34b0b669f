// Unicode's tables from the browser, since ICU's would be larger than all the rest of the page.

#include "sim/base/unicode_data.h"

#include <stdexcept>

#include "web/engine/parcel.h"

// clang-format off: the bodies are JavaScript.
EM_JS(void, popsim_fold_parcel, (), { Module.parcel = Module.host.foldCase(Module.parcel); })
EM_JS(int, popsim_width_of, (int character), { return Module.host.widthOf(String.fromCodePoint(character)); })
EM_JS(bool, popsim_is_space, (int character), { return !String.fromCodePoint(character).trim(); })
// clang-format on

namespace popsim::unicode_data {

// A browser has no detector. The page asks the user for a file's encoding, and passes it on as UTF-8.
std::string detect_encoding(std::string_view) { return ""; }
std::string to_utf8(std::string_view, const char*) { throw std::logic_error("no encoding was detected"); }

std::string fold_case(std::string_view text) {
  web::leave_parcel(text);
  popsim_fold_parcel();
  return web::take_parcel();
}

int width_of(std::int32_t character) { return popsim_width_of(character); }
bool is_space(std::int32_t character) { return popsim_is_space(character); }
std::string name_of(std::int32_t character) {
  return is_space(character) ? "special space" : "special character";
}

}  // namespace popsim::unicode_data

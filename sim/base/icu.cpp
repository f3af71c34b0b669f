#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <memory>

#include "sim/base/errors.h"
#include "sim/base/unicode_data.h"

namespace popsim::unicode_data {

std::string detect_encoding(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<std::int32_t>(bytes.size());
  const char* const first = std::to_address(bytes.begin());
  if (const char* marked = ucnv_detectUnicodeSignature(first, size, nullptr, &status)) return marked;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), first, size, &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  // The detector knows a language by its prose, so on titles and settings it tells scripts apart, but not one
  // Latin code page from another. It rates anything that is merely possible at 10.
  constexpr std::array latin = {"ISO-8859-1", "ISO-8859-2", "ISO-8859-9", "windows-1250", "windows-1254"};
  const std::string name = match != nullptr && ucsdet_getConfidence(match, &status) > 10
                               ? ucsdet_getName(match, &status)
                               : latin[0];
  return std::ranges::count(latin, name) > 0 ? "windows-1252" : name;
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  std::string text;
  return icu::UnicodeString(std::to_address(bytes.begin()), static_cast<std::int32_t>(bytes.size()), encoding)
      .toUTF8String(text);
}

std::string fold_case(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (folder == nullptr) throw RunError(fmt::format("ICU can't fold case: {}", u_errorName(status)));
  const auto wide = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
  std::string folded;
  return folder->normalize(wide, status).toUTF8String(folded);
}

int width_of(std::int32_t character) {
  if (u_charType(character) == U_NON_SPACING_MARK || u_charType(character) == U_FORMAT_CHAR) return 0;
  const std::int32_t kind = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
}

bool is_space(std::int32_t character) { return u_isUWhiteSpace(character) != 0; }

std::string name_of(std::int32_t character) {
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(character, U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1, &status);
  return name.data();
}

}  // namespace popsim::unicode_data

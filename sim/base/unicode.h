#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace popsim {

[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Turns a file's bytes into UTF-8 with "\n" line ends and no byte-order mark. ICU detects any other
/// encoding.
class TextDecoder {
 public:
  explicit TextDecoder(std::string path) : path_(std::move(path)) {}

  /// The file's next whole lines. Throws InputError if the file is in two encodings.
  [[nodiscard]] std::string decode(std::string bytes);

  /// Empty for UTF-8.
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  /// A sentence that names the encoding, or nothing for UTF-8.
  [[nodiscard]] std::string remark() const;

 private:
  struct Lines {
    std::int64_t count = 0;
    std::int64_t first = 0;
  };

  void count_lines(std::string_view bytes);

  std::string path_;
  std::string encoding_;
  std::int64_t line_ = 1;
  // The lines that are not ASCII.
  Lines in_utf8_;
  Lines in_other_;
};

/// A whole file through a TextDecoder.
[[nodiscard]] std::string decode_text(std::string bytes, std::string* remark = nullptr,
                                      std::string path = "text");

/// Text with its control characters and invalid bytes spelled out, so that it can't garble a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// The same, with its line feeds and tabs kept.
[[nodiscard]] std::string printable_lines(std::string_view text);

/// A form in which texts that differ only in letter case, or in how accents are composed, are equal.
[[nodiscard]] std::string fold_case(std::string_view text);

[[nodiscard]] inline bool same_name(std::string_view a, std::string_view b) {
  return a == b || fold_case(a) == fold_case(b);
}

/// The columns that a text takes on a terminal.
[[nodiscard]] int display_width(std::string_view text);

}  // namespace popsim

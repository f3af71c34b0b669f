#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "sim/base/files.h"
#include "sim/base/unicode.h"

namespace popsim::csv {

/// A file of text, packed by gzip or not, as UTF-8 with "\n" line ends. Only a few megabytes of it are held
/// at a time. Every member throws InputError, naming the file.
class TextFile {
 public:
  /// How much of the text is at hand, unless less is left.
  static constexpr std::size_t look_ahead = std::size_t{1} << 20U;

  /// `limit` is in bytes, after unpacking.
  TextFile(std::string path, std::uint64_t limit, const InputFiles& files = {});
  TextFile(const TextFile&) = delete;
  TextFile& operator=(const TextFile&) = delete;
  ~TextFile();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// What is at hand of the text that has not been skipped.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(text_).substr(skipped_); }
  void skip(std::size_t bytes);
  [[nodiscard]] std::string read_rest();

  // These two are of the whole file only once it has been read.
  [[nodiscard]] std::string digest() const { return digest_.hex(); }
  [[nodiscard]] const TextDecoder& decoder() const { return decoder_; }

 private:
  class Source;

  void decode_more();

  std::string path_;
  std::unique_ptr<Source> source_;
  TextDecoder decoder_;
  bool has_more_ = true;
  std::string bytes_;  ///< The start of a line, not yet decoded.
  std::string text_;
  std::size_t skipped_ = 0;
  Digest digest_;
};

}  // namespace popsim::csv

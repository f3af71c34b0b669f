#include "sim/base/csv/text_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <utility>

#include "sim/base/errors.h"

namespace popsim::csv {
namespace {

constexpr unsigned piece_bytes = 4U << 20U;
/// UTF-16 is decoded in one piece.
constexpr std::uint64_t max_wide_bytes = 64U << 20U;
/// Real lists pack to about a fifth. This keeps the work in proportion to the file that was given.
constexpr std::uint64_t max_packing = 100;

/// Where to cut so that no character, and no CR LF, is split.
std::size_t end_of_last_line(std::string_view bytes) {
  const std::size_t feed = bytes.rfind('\n');
  const std::size_t end = feed != std::string_view::npos ? feed : bytes.rfind('\r', bytes.size() - 2);
  return end == std::string_view::npos ? bytes.size() : end + 1;
}

}  // namespace

/// A file's bytes, unpacked. It calls inflate, since gzread takes a damaged later member for the file's end.
class TextFile::Source {
 public:
  Source(std::string path, std::uint64_t limit, InputFiles files)
      : path_(std::move(path)), limit_(limit), files_(std::move(files)), file_(files_.open(path_)) {
    fill();
    is_packed_ = input_.starts_with("\x1F\x8B");
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() { inflateEnd(&stream_); }

  /// Appends the next piece. Returns whether there may be more.
  bool read(std::string& bytes) {
    const std::size_t start = bytes.size();
    while (bytes.size() < start + piece_bytes && !input_.empty()) {
      if (is_packed_)
        unpack(bytes);
      else
        bytes += input_;
      if (!is_packed_ || stream_.avail_in == 0) fill();
    }
    if (input_.empty() && is_in_member_) refuse("the file is cut short; fetch or copy it again");
    check_size(given_ += bytes.size() - start);
    if (given_ > 4 * std::uint64_t{piece_bytes} && given_ > max_packing * taken_)
      refuse(
          fmt::format("the file unpacks to over {} times its size, which is the limit; is it the right file?",
                      max_packing));
    return !input_.empty();
  }

  /// Unpacking is far quicker than reading rows, so a file that looks too large is first only measured.
  void limit_to(std::uint64_t limit) {
    limit_ = std::min(limit_, limit);
    const std::optional<std::uint64_t> stored = files_.size(path_);
    if (!stored || input_.empty()) return;
    if (!is_packed_) return check_size(*stored);
    if (*stored / (taken_ - stream_.avail_in) < limit_ / given_) return;
    Source again(path_, limit_, files_);
    for (std::string bytes; again.read(bytes);) bytes.clear();
  }

 private:
  static constexpr unsigned buffer_bytes = 1U << 16U;

  [[noreturn]] void refuse(const std::string& why) const { Origin::file(path_).refuse(why); }

  void fill() {
    input_.resize(buffer_bytes);
    if (file_->read(input_.data(), buffer_bytes).bad()) refuse_unreadable(path_);
    input_.resize(file_->gcount());
    taken_ += input_.size();
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = static_cast<unsigned>(input_.size());
  }

  void unpack(std::string& bytes) {
    // As gzip does, this allows zeros after a member, with which tapes and some tools pad a file.
    for (; !is_in_member_ && stream_.avail_in > 0 && *stream_.next_in == 0; --stream_.avail_in)
      ++stream_.next_in;
    if (stream_.avail_in == 0) return;
    bytes.resize(bytes.size() + buffer_bytes);
    stream_.next_out = reinterpret_cast<Bytef*>(&bytes[bytes.size() - buffer_bytes]);
    stream_.avail_out = buffer_bytes;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    bytes.resize(bytes.size() - stream_.avail_out);
    if (status != Z_OK && status != Z_STREAM_END) refuse("the file is damaged; fetch or copy it again");
    is_in_member_ = status == Z_OK;
    if (!is_in_member_) inflateReset(&stream_);
  }

  void check_size(std::uint64_t size) const {
    check_file_size(path_, size, limit_, is_packed_ ? "once unpacked, " : "");
  }

  std::string path_;
  std::uint64_t limit_;
  InputFiles files_;
  std::unique_ptr<std::istream> file_;
  std::string input_;  ///< Empty at the file's end.
  z_stream stream_{};
  bool is_packed_ = false;
  bool is_in_member_ = false;
  std::uint64_t taken_ = 0;
  std::uint64_t given_ = 0;
};

TextFile::TextFile(std::string path, std::uint64_t limit, const InputFiles& files)
    : path_(std::move(path)), source_(std::make_unique<Source>(path_, limit, files)), decoder_(path_) {
  has_more_ = source_->read(bytes_);
  const bool is_archive = bytes_.starts_with("PK\x03\x04") || bytes_.starts_with("\xD0\xCF\x11\xE0") ||
                          bytes_.starts_with("\x1F\x8B");
  const bool is_wide = bytes_.find('\0') != std::string::npos;
  if (is_archive || (is_wide && decode_text(bytes_).find('\0') != std::string::npos))
    throw InputError(path_ +
                     ": this is a workbook, an archive or another file that is not text; save it as CSV");
  source_->limit_to(is_wide ? max_wide_bytes : limit);
  while (is_wide && has_more_) has_more_ = source_->read(bytes_);
  decode_more();
  skip(0);
}

TextFile::~TextFile() = default;

void TextFile::decode_more() {
  std::string piece = bytes_.substr(0, has_more_ ? end_of_last_line(bytes_) : bytes_.size());
  bytes_.erase(0, piece.size());
  digest_.add(piece);
  text_.erase(0, std::exchange(skipped_, 0));
  text_ += decoder_.decode(std::move(piece));
  if (text_.find('\0') != std::string::npos)
    throw InputError(path_ + ": part of this file is not text; save it again as CSV");
}

void TextFile::skip(std::size_t bytes) {
  skipped_ += bytes;
  while (has_more_ && ahead().size() <= look_ahead) {
    has_more_ = source_->read(bytes_);
    decode_more();
  }
}

std::string TextFile::read_rest() {
  std::string rest;
  for (; !ahead().empty(); skip(ahead().size())) rest += ahead();
  return rest;
}

}  // namespace popsim::csv

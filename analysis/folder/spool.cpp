#include "analysis/folder/spool.h"

#include <charconv>
#include <fstream>
#include <map>

namespace popsim {
namespace {

namespace fs = std::filesystem;

/// An old spool may be linked to a published log, so it is removed, not overwritten.
fs::path cleared(const fs::path& path) {
  fs::remove(path);
  return path;
}

struct LoggedRow {
  std::int64_t game = 0;
  std::int64_t player = 0;
  std::int64_t score = 0;
  std::int64_t length = 0;
  std::size_t size = 0;
};

/// The next row of a games.csv, if it is one of this variant's.
std::optional<LoggedRow> read_row(std::istream& in, const std::string& variant, char separator,
                                  std::string& text) {
  text.resize(variant.size());
  if (!in.read(text.data(), std::ssize(text)) || text != variant || !std::getline(in, text))
    return std::nullopt;
  LoggedRow row{.size = variant.size() + text.size() + 1};
  std::int64_t unused = 0;
  std::size_t at = 0;
  for (std::int64_t* cell : {&row.game, &row.player, &unused, &row.score, &unused, &row.length}) {
    at = text.find(separator, at);
    if (at++ == std::string::npos) return std::nullopt;
    std::from_chars(text.data() + at, text.data() + text.size(), *cell);
  }
  return row;
}

/// The size of the next rows, if they are a tally's games in order, and add up to its sums.
std::optional<std::uint64_t> read_rows(std::istream& in, const std::string& variant, char separator,
                                       const Tally& tally) {
  const First<Player> players(tally.figures().players);
  ByPlayer<Int128> scores{};
  Int128 lengths = 0;
  std::uint64_t size = 0;
  std::string text;
  for (std::int64_t game = 1; std::cmp_less_equal(game, tally.games()); ++game) {
    for (const Player player : players) {
      const std::optional<LoggedRow> row = read_row(in, variant, separator, text);
      if (!row || row->game != game || row->player != index(player) + 1) return std::nullopt;
      scores[player] += row->score;
      lengths += row->length;
      size += row->size;
    }
  }
  for (const Player player : players) {
    if (scores[player] != tally.sum(tally.figures().score(player))) return std::nullopt;
  }
  return lengths == tally.figures().players * tally.sum(Figure::length) ? std::optional(size) : std::nullopt;
}

/// The size of a variant's next rows in an events.csv. That file is always in a manifest, which vouches for
/// them.
std::uint64_t read_events(std::istream& in, const std::string& start) {
  const std::streamoff first = in.tellg();
  std::streamoff size = 0;
  std::string row;
  for (std::string line; std::getline(in, line);) {
    row.append(line).push_back('\n');
    if (std::ranges::count(row, '"') % 2 == 1) continue;  // A name may hold a line break.
    if (!row.starts_with(start)) break;
    size += std::ssize(row);
    row.clear();
  }
  in.clear();
  in.seekg(first + size);
  return size;
}

}  // namespace

std::uint64_t EarlierLog::size() const {
  std::uint64_t bytes = 0;
  for (const LogSegment& segment : segments) bytes += segment.size;
  return bytes;
}

std::optional<std::vector<LogSegment>> segments_in(Log log, const fs::path& file, const CsvWriter& csv,
                                                   std::span<const Checkpoint::SavedTally* const> tallies) {
  std::ifstream in(file, std::ios::binary);
  std::string header;
  std::getline(in, header);
  std::vector<LogSegment> segments;
  for (std::int64_t at = 0; at < std::ssize(tallies); ++at) {
    if (tallies[at] == nullptr) continue;
    const std::string variant = csv.field(tallies[at]->name);
    const std::optional<std::uint64_t> size =
        log == Log::events ? read_events(in, variant + csv.separator())
                           : read_rows(in, variant, csv.separator(), tallies[at]->tally);
    if (!size) return std::nullopt;
    segments.push_back({at, *size});
  }
  return in.peek() == EOF ? std::optional(segments) : std::nullopt;
}

Spool::Spool(Folder& folder, Log log, const std::string& header, const std::optional<EarlierLog>& earlier)
    : folder_(folder),
      log_(log),
      path_(folder.path() / Folder::spool_names[log]),
      header_size_(header.size()),
      segments_(earlier ? earlier->segments : std::vector<LogSegment>{}),
      is_kept_(earlier && earlier->file == path_),
      file_(is_kept_ ? path_ : cleared(path_), earlier && is_kept_ ? header_size_ + earlier->size() : 0) {
  if (!earlier) {
    file_.write(header);
  } else if (!is_kept_) {
    file_.copy_from(earlier->file, 0, header_size_ + earlier->size());
  }
}

Spool::~Spool() {
  std::error_code ignored;
  if (!is_kept_) fs::remove(path_, ignored);
}

void Spool::write(std::size_t trial, std::string_view text) {
  const auto owner = static_cast<std::int64_t>(trial);
  if (segments_.empty() || segments_.back().trial != owner) segments_.push_back({owner, 0});
  segments_.back().size += text.size();
  file_.write(text);
}

const std::vector<LogSegment>& Spool::keep() {
  file_.sync();
  is_kept_ = true;
  return segments_;
}

void Spool::stage() {
  file_.sync();
  const fs::path staged = cleared(folder_.stage(Folder::log_names[log_]));
  if (std::ranges::is_sorted(segments_, {}, &LogSegment::trial) &&
      std::ranges::count(segments_, LogSegment::unwanted, &LogSegment::trial) == 0) {
    // A link costs no copy, and leaves the spool there in case the run dies before it is published.
    std::error_code error;
    fs::create_hard_link(path_, staged, error);
    if (!error) return;
  }

  std::multimap<std::int64_t, std::pair<std::uint64_t, std::uint64_t>> by_trial;
  std::uint64_t offset = header_size_;
  for (const LogSegment& segment : segments_) {
    if (segment.trial != LogSegment::unwanted)
      by_trial.emplace(segment.trial, std::pair(offset, segment.size));
    offset += segment.size;
  }
  FileWriter sorted(staged);
  sorted.copy_from(path_, 0, header_size_);
  for (const auto& [trial, place] : by_trial) sorted.copy_from(path_, place.first, place.second);
  sorted.sync();
}

}  // namespace popsim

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

/// Passes the next rows that begin with `start`, shows `visit` the rest of each, and returns their size.
std::uint64_t pass_rows(std::istream& in, const std::string& start, const auto& visit) {
  const std::streamoff first = in.tellg();
  std::streamoff size = 0;
  std::string row;
  bool is_in_quotes = false;  // A name may hold a line break.
  for (std::string line; std::getline(in, line);) {
    row.append(line).push_back('\n');
    is_in_quotes ^= std::ranges::count(line, '"') % 2 == 1;
    if (is_in_quotes) continue;
    if (!row.starts_with(start)) break;
    visit(std::string_view(row).substr(start.size()));
    size += std::ssize(row);
    row.clear();
  }
  in.clear();
  in.seekg(first + size);
  return size;
}

/// The same in a games.csv, if the rows are a tally's games in order, and add up to its sums. In a folder of
/// format 1, no digest vouches for them.
std::optional<std::uint64_t> pass_games(std::istream& in, const std::string& start, const Tally& tally) {
  const int players = tally.figures().players;
  ByPlayer<Int128> scores{};
  Int128 lengths = 0;
  std::int64_t rows = 0;
  bool is_whole = true;
  const std::uint64_t size = pass_rows(in, start, [&](std::string_view rest) {
    std::array<std::int64_t, 6> cells{};
    for (std::int64_t& cell : cells) {
      std::from_chars(rest.data(), rest.data() + rest.size(), cell);
      rest.remove_prefix(rest.find(start.back()) + 1);
    }
    const auto [game, player, seat, score, won, length] = cells;
    is_whole &= game == rows / players + 1 && player == rows % players + 1;
    scores[static_cast<Player>(rows++ % players)] += score;
    lengths += length;
  });
  for (const Player player : First<Player>(players))
    is_whole &= scores[player] == tally.sum(tally.figures().score(player));
  is_whole &= std::cmp_equal(rows, players * tally.games()) && lengths == players * tally.sum(Figure::length);
  return is_whole ? std::optional(size) : std::nullopt;
}

}  // namespace

std::uint64_t EarlierLog::size() const {
  std::uint64_t bytes = 0;
  for (const LogSegment& segment : segments) bytes += segment.size;
  return bytes;
}

std::optional<std::vector<LogSegment>> segments_in(Log log, const fs::path& file, const CsvWriter& csv,
                                                   const Checkpoint& checkpoint,
                                                   const std::set<std::string>& logged) {
  std::ifstream in(file, std::ios::binary);
  std::string header;
  std::getline(in, header);
  std::vector<LogSegment> segments;
  for (std::int64_t at = 0; at < std::ssize(checkpoint.tallies); ++at) {
    const auto& [name, attempt, tally] = checkpoint.tallies[at];
    if (!logged.contains(name)) continue;
    const std::string start = csv.field(name) + csv.separator();
    const std::optional<std::uint64_t> size =
        log == Log::games ? pass_games(in, start, tally) : pass_rows(in, start, [](std::string_view) {});
    if (!size) return std::nullopt;
    segments.push_back({at, *size});
  }
  const std::vector<LogSegment>& saved = checkpoint.logs[log].segments;  // Only format 1 has them here.
  return in.peek() == EOF && (saved.empty() || segments == saved) ? std::optional(segments) : std::nullopt;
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

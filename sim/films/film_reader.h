#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "sim/base/csv/cells.h"
#include "sim/films/list.h"

namespace popsim::films {

/// Turns the rows below a list's header into films. Its members throw InputError.
class FilmReader {
 public:
  /// The columns and the path must outlive it.
  FilmReader(const Columns& columns, const std::string& path, bool skips_adult_titles);

  void read(const csv::Row& row);

  /// Only now is it known how the list writes its titles and its numbers.
  [[nodiscard]] std::vector<Film> finish(std::vector<std::string>& warnings);

  /// Which kinds of title were taken for films, and which were not. Empty if the list tells none.
  [[nodiscard]] std::string describe_kinds() const;

  csv::SkipCounts skipped;

 private:
  /// Some cells of one column: how many there are, and the first.
  struct Cells {
    std::int64_t count = 0;
    std::int64_t line = 0;
    std::string first;

    void add(const csv::Row& row, const std::string& cell);
  };

  void count_memory(std::size_t bytes);
  [[nodiscard]] const char* reason_to_skip(const csv::Row& row, const std::string& title);
  [[nodiscard]] bool is_adult(const csv::Row& row, const std::vector<std::string>& genres) const;
  [[nodiscard]] std::optional<int> year_of(const csv::Row& row);
  [[nodiscard]] csv::Amount fame_of(const csv::Row& row);
  [[nodiscard]] bool uses_decimal_point(std::vector<std::string>& warnings) const;

  /// A few bad cells cost only themselves. More than that show that the column is not what it seems.
  void warn_or_refuse(const Cells& bad, Role role, const std::string& fault,
                      std::vector<std::string>& warnings) const;
  [[noreturn]] void refuse(const Cells& bad, Role role, const std::string& fault) const;
  [[nodiscard]] std::string complaint(const Cells& bad, Role role, const std::string& fault) const;

  const Columns& columns_;
  const std::string& path_;
  bool skips_adult_titles_;
  bool is_from_movielens_;
  Role fame_role_;
  bool counts_votes_;
  std::vector<Film> films_;
  std::deque<csv::Amount> fames_;
  std::size_t memory_ = 0;
  std::map<std::string, bool, std::less<>> is_film_;  ///< By kind of title, as the list spells it.
  ByRole<std::int64_t> filled_{};
  ByRole<Cells> unreadable_{};

  // The cells of fame that show, or fail to show, which mark is the decimal one.
  Cells for_point_;
  Cells for_comma_;
  Cells ambiguous_;
};

}  // namespace popsim::films

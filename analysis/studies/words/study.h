#pragma once

#include "analysis/studies/common/study.h"
#include "sim/films/list.h"

namespace popsim {

struct WordsRequest : StudyRequest {
  std::vector<std::string> list_and_words{};

  static WordsRequest read(OptionReader& options) {
    return {{ExperimentRequest::read(options, {.games = "matches to play on each word (default 1000)",
                                               .usual_games = 1000,
                                               .has_precision = false,
                                               .has_axes = false})},
            options.operands("FILE_AND_WORDS")};
  }
};

/// What hands on one WORD are like.
struct WordHands {
  /// By thirds of the largest pot.
  enum class Length : std::uint8_t { brief, middling, lengthy };

  std::string word;
  std::ptrdiff_t titles = 0;
  Estimate pot;
  double sudden_death_rate = 0;
  Length length = Length::brief;
};

struct WordsResult {
  bool suggests = false;  ///< Then the words are the commonest few for each length of hand.
  std::vector<WordHands> words{};
  std::vector<std::string> stalling{};
};

/// Plays Popcorn Poker on each of some WORDs of a film list. It knows that game only by the names of its
/// settings and metrics.
class WordsStudy final : public Study {
 public:
  using Request = WordsRequest;

  WordsStudy(const Catalog& catalog, const Request& asked);
  WordsResult run(Runner& runner);

 private:
  std::shared_ptr<const films::List> list_;
  double max_pot_ = 0;
  bool suggests_;
};

[[nodiscard]] Answer describe(const WordsResult& result);
[[nodiscard]] Schemas words_schemas();

}  // namespace popsim

#pragma once

#include <cmath>

#include "sim/base/work_meter.h"
#include "sim/engine/rollout.h"
#include "sim/play/roster.h"

namespace popsim {

/// Plays any game by trying each legal move. It draws the hidden parts anew, plays every move out on the
/// same luck with its base strategy in all seats, and takes the best. It has only the view to go on.
template <class G>
class Search final : public DeciderOf<G> {
 public:
  using Move = typename G::Move;

  struct Options {
    int rollouts = 0;
    /// The best of many noisy estimates is mostly noise, so a move must beat the base strategy's by this
    /// many standard errors. As the rollouts grow, that asks ever less of it.
    double caution = 0;
  };

  Search(const typename G::Rules& rules, const Maker<G>& make_base, Options options)
      : base_(make_base(rules)),
        stand_in_(make_base(rules)),
        seats_(rules.player_count()),
        options_(options) {
    stand_ins_.of.items.fill(stand_in_.get());
  }

  void new_game() override { base_->new_game(); }

  Move decide(const typename G::View& view, Random& random) override {
    return best_of(view.moves(), base_->decide(view, random), view, random);
  }

  int answer_offer(const typename G::View& view, const Offer& offer, Random& random) override {
    return best_of(moves_of(offer), {base_->answer_offer(view, offer, random)}, view, random).answer;
  }

 private:
  template <class AnyMove>
  AnyMove best_of(const MoveList<AnyMove>& moves, const AnyMove& usual, const typename G::View& view,
                  Random& random) {
    std::array<Record, MoveList<Move>::capacity> records{};
    for (int at = 0; at < moves.size(); ++at) records[at].is_out = moves[at] == usual;

    Random own = Chance::fresh(random).random(Stream::decisions);
    // Neighboring games of one seed, since those share the cost of making their luck.
    const std::uint64_t seed = own.long_word();
    const auto in_play = std::span(records).first(moves.size());
    for (int done = 1; done <= options_.rollouts && !std::ranges::all_of(in_play, &Record::is_out); ++done) {
      const typename G::Position position = imagine<G>(view, own);
      const Chance chance(seed, done - 1);
      const auto shares_after = [&](const AnyMove& move) {
        stand_in_->new_game();
        const Ending ending = play_out<G>(position, move, chance, stand_ins_);
        WorkMeter::charge(std::uint64_t{60} * ending.length);
        return ending.win_shares(view.seat(), seats_);
      };
      const int usual_shares = shares_after(usual);
      for (int at = 0; at < moves.size(); ++at) {
        if (!records[at].is_out) records[at].add(shares_after(moves[at]) - usual_shares);
      }
      if (done >= first_cut && std::has_single_bit(static_cast<unsigned>(done)) && done < options_.rollouts)
        drop_the_worse_half(in_play);
    }

    const auto best = std::ranges::max_element(
        in_play, {}, [&](const Record& record) { return record.sure_gain(options_.caution); });
    return best->sure_gain(options_.caution) > 0 ? moves[static_cast<int>(best - in_play.begin())] : usual;
  }

  /// From this many rollouts on, each doubling halves a wide field, so effort goes to the likely moves.
  static constexpr int first_cut = 16;
  static constexpr int narrow_field = 3;

  /// What a move has gained over the base strategy's, in win shares.
  struct Record {
    std::int64_t gain = 0;
    std::int64_t squares = 0;
    bool is_out = false;

    void add(std::int64_t shares) {
      gain += shares;
      squares += shares * shares;
    }
    [[nodiscard]] double sure_gain(double caution) const {
      return is_out ? 0 : static_cast<double>(gain) - caution * std::sqrt(static_cast<double>(squares));
    }
  };

  static void drop_the_worse_half(std::span<Record> records) {
    auto left = static_cast<int>(std::ranges::count(records, false, &Record::is_out));
    for (const int kept = std::max(narrow_field, left / 2); left > kept; --left) {
      std::ranges::min_element(records, {}, [](const Record& record) {
        return std::pair(record.is_out, record.gain);
      })->is_out = true;
    }
  }

  std::unique_ptr<DeciderOf<G>> base_;
  /// Plays the imagined games, so that base_ remembers only the real one.
  std::unique_ptr<DeciderOf<G>> stand_in_;
  DecidersOf<G> stand_ins_;
  int seats_;
  Options options_;
};

/// Adds `search` to a game's strategies.
template <class G>
void add_search(Roster<G>& roster) {
  roster.add(
      {"search", "plays each legal move out with a base strategy, and takes the best; slow",
       StrategyInfo::Role::on_request},
      [](SettingsReader& player, const Roster<G>& all) -> Maker<G> {
        std::vector<std::string> names;
        std::vector<std::size_t> positions;
        std::size_t strongest = 0;
        std::optional<std::size_t> best_by_hand;  // It plays out far faster than a learned one.
        for (std::size_t at = 0; at < all.infos().size(); ++at) {
          const StrategyInfo& info = all.infos()[at];
          if (info.role == StrategyInfo::Role::on_request) continue;
          if (info.role == StrategyInfo::Role::strongest) strongest = names.size();
          if (info.role == StrategyInfo::Role::best_by_hand) best_by_hand = names.size();
          names.push_back(info.name);
          positions.push_back(at);
        }
        const typename Search<G>::Options options = {
            player.integer("rollouts", 128, {1, 1'000'000},
                           {Source::user, "how often it plays each promising move out"}),
            player.number("caution", 1.5, {0, 10},
                          {Source::user, "standard errors by which a move must beat the base strategy's"}),
        };
        const std::size_t base =
            player.one_of("base", best_by_hand.value_or(strongest), names,
                          {Source::user, "the strategy that it tries to better, whose options it takes too"});
        return
            [options, make_base = all.read_options(positions[base], player)](const typename G::Rules& rules) {
              return std::make_unique<Search<G>>(rules, make_base, options);
            };
      });
}

}  // namespace popsim

#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/play/decider.h"
#include "sim/play/game.h"

namespace popsim {

template <class G>
class Encoder;

/// Whether a strategy is given as a Lua file.
[[nodiscard]] bool is_script_name(std::string_view strategy);

/// Makes one thread's instance of a strategy whose options have been read. The rules outlive it.
template <class G>
using Maker = std::function<std::unique_ptr<DeciderOf<G>>(const typename G::Rules&)>;

/// A Maker that shows its strategy's type to a shortcut. A script or a class that builds on that strategy has
/// another.
template <class G, class Strategy>
struct MakerOf {
  std::function<Strategy(const typename G::Rules&)> make;

  std::unique_ptr<DeciderOf<G>> operator()(const typename G::Rules& rules) const {
    return std::make_unique<Strategy>(make(rules));
  }
};

/// Whether a Maker is the MakerOf one of these strategies.
template <class G, class... Strategies>
bool is_among(const Maker<G>& maker) {
  return (... || (maker.template target<MakerOf<G, Strategies>>() != nullptr));
}

template <class G, class... Strategies>
bool all_are_among(const std::vector<Maker<G>>& makers) {
  return std::ranges::all_of(makers, is_among<G, Strategies...>);
}

// The parts of a roster that are the same for all games.
[[nodiscard]] About about_strategy();
/// The end of a player's `strategy`, from its last dot and in small letters: ".lua".
[[nodiscard]] std::string strategy_extension(const SettingsReader& player);
/// A strategy's file, as output names it.
[[nodiscard]] std::string name_of_strategy_file(const std::string& file);
void require_new_name(const std::string& name, const std::vector<std::string>& taken);

/// The strategies that can play a game.
template <class G>
class Roster {
 public:
  /// Declares and reads a strategy's options, which sit beside the player's traits.
  using Options = std::function<Maker<G>(SettingsReader& player, const Roster& roster)>;

  /// Offers an engine that is faster for this table of players than the general one, or null.
  /// It must play the same games.
  using Shortcut = std::function<std::unique_ptr<Engine>(
      const RunSettings& run, const std::shared_ptr<const typename G::Rules>& rules,
      const std::vector<Maker<G>>& makers, Simd simd)>;

  /// Reads the strategy in a script, and its options.
  using Scripts =
      std::function<Maker<G>(const std::string& path, SettingsReader& player, const Roster& roster)>;

  using EncoderMaker = std::function<std::unique_ptr<Encoder<G>>(const typename G::Rules&)>;

  /// Throws std::invalid_argument if the name is taken.
  void add(StrategyInfo info, Options options) {
    require_new_name(info.name, names());
    infos_.push_back(std::move(info));
    options_.push_back(std::move(options));
  }

  /// Adds a strategy that has no options. It is built from the rules, or from nothing.
  template <class Strategy>
  void add(StrategyInfo info) {
    add(std::move(info), [](SettingsReader&, const Roster&) -> Maker<G> {
      return [](const G::Rules& rules) {
        if constexpr (std::is_constructible_v<Strategy, const typename G::Rules&>) {
          return std::make_unique<Strategy>(rules);
        } else {
          return std::make_unique<Strategy>();
        }
      };
    });
  }

  /// Lets a player's `strategy` be the path of a script.
  void accept_scripts(Scripts scripts) { files_[".lua"] = std::move(scripts); }

  /// Lets players be learned, and a player's `strategy` be the path of one.
  void accept_learned(Scripts files, EncoderMaker make_encoder) {
    files_[".json"] = std::move(files);
    make_encoder_ = std::move(make_encoder);
  }

  [[nodiscard]] std::unique_ptr<Encoder<G>> encoder_for(const G::Rules& rules) const {
    return make_encoder_ ? make_encoder_(rules) : nullptr;
  }

  /// `takes` tells the strategies that it can play, so that a run can name a player who has another.
  void add_shortcut(Shortcut shortcut, std::function<bool(const Maker<G>&)> takes = nullptr) {
    shortcuts_.push_back(std::move(shortcut));
    if (takes) shortcut_takes_ = std::move(takes);
  }

  /// The key of the first player's strategy that the shortcut doesn't take, or else nothing.
  [[nodiscard]] std::string strategy_without_shortcut(const std::vector<Maker<G>>& makers) const {
    const auto other = shortcut_takes_ ? std::ranges::find_if_not(makers, shortcut_takes_) : makers.end();
    return other == makers.end() ? "" : "players." + std::to_string(other - makers.begin() + 1) + ".strategy";
  }

  [[nodiscard]] const std::vector<StrategyInfo>& infos() const { return infos_; }
  [[nodiscard]] const std::vector<Shortcut>& shortcuts() const { return shortcuts_; }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(infos_.size());
    for (const StrategyInfo& info : infos_) names.push_back(info.name);
    return names;
  }

  /// Reads the options of the strategy at this position of names().
  Maker<G> read_options(std::size_t position, SettingsReader& player) const {
    return options_.at(position)(player, *this);
  }

  /// Reads a player's `strategy` and its options. Returns its name, and how to make it.
  std::pair<std::string, Maker<G>> read(SettingsReader& player, const std::string& usual) const {
    if (const auto reader = files_.find(strategy_extension(player)); reader != files_.end()) {
      const std::string path = player.file("strategy", about_strategy());
      return {name_of_strategy_file(path), reader->second(path, player, *this)};
    }
    const std::vector<std::string> known = names();
    const std::size_t fallback = std::ranges::find(known, usual) - known.begin();
    const std::size_t chosen = player.one_of("strategy", fallback, known, about_strategy());
    return {known[chosen], read_options(chosen, player)};
  }

 private:
  std::vector<StrategyInfo> infos_;
  std::vector<Options> options_;
  std::vector<Shortcut> shortcuts_;
  std::function<bool(const Maker<G>&)> shortcut_takes_;
  std::map<std::string, Scripts> files_;  ///< By extension.
  EncoderMaker make_encoder_;
};

/// One thread's players.
template <class G>
class Lineup {
 public:
  Lineup(const std::vector<Maker<G>>& makers, const G::Rules& rules) {
    for (const Maker<G>& make : makers) {
      const auto player = static_cast<Player>(owned_.size());
      deciders_.of[player] = owned_.emplace_back(make(rules)).get();
    }
  }

  /// The players, ready for a new game.
  DecidersOf<G>& for_new_game() {
    for (const auto& decider : owned_) decider->new_game();
    return deciders_;
  }

 private:
  std::vector<std::unique_ptr<DeciderOf<G>>> owned_;
  DecidersOf<G> deciders_;
};

}  // namespace popsim

#pragma once

// A player written in Lua, for any game. Beyond what sim/play/contract.h asks, the game's View needs
//
//   static std::span<const std::string_view> decisions()   the script's functions, by view.decision()
//   void write(const Move&, Sink&) const                   a move's named entries

#include <concepts>
#include <variant>

#include "sim/house/house_rules_of.h"
#include "sim/lua/bot.h"
#include "sim/play/roster.h"

namespace popsim::lua {

/// In a game with hooks, these follow the view's own decisions and fields.
inline constexpr std::string_view offer_decision = "choose";
enum class HouseField : std::uint8_t { rule, choice, habit, memory, places, out };
inline constexpr auto house_fields =
    std::to_array<std::string_view>({"rule", "choice", "habit", "memory", "places", "out"});

/// One of the game's own decisions, or else an offer.
template <class G>
class QuestionOf final : public Question {
 public:
  QuestionOf(const G::View& view, int seats) : view_(view), seats_(seats), moves_(view.moves()) {}
  QuestionOf(const G::View& view, int seats, const Offer& offer)
      : view_(view), seats_(seats), offer_(&offer) {}

  [[nodiscard]] std::size_t decision() const override {
    return offer_ != nullptr ? G::View::decisions().size() : static_cast<std::size_t>(view_.decision());
  }
  [[nodiscard]] int move_count() const override {
    return offer_ != nullptr ? offer_->answers.size() : moves_.size();
  }
  void write_move(int move, Sink& sink) const override {
    if (offer_ != nullptr) return offer_->choice.write(offer_->value(offer_->answers[move]), "answer", sink);
    view_.write(moves_[move], sink);
  }
  [[nodiscard]] bool has_too_many_moves() const override { return moves_.full(); }
  void write_kinds_of_move(Sink& sink) const override {
    if (offer_ == nullptr) write_kinds(moves_[0], sink);
  }

  void write_field(std::size_t field, Sink& sink) const override {
    const auto own = G::View::fields();
    if (field < own.size()) return own[field].write(view_, sink);
    if constexpr (house::HasHooks<G>) {
      const auto which = static_cast<HouseField>(field - own.size());
      if (which == HouseField::memory) view_.house().write_memory(view_.seat(), sink);
      if (which == HouseField::places) view_.house().write_places(sink);
      if (which == HouseField::out) view_.house().write_out(seats_, sink);
      if (offer_ == nullptr) return;
      if (which == HouseField::rule) sink.text({}, offer_->choice.rule);
      if (which == HouseField::choice) sink.text({}, offer_->choice.name);
      if (which == HouseField::habit) offer_->choice.write(offer_->value(offer_->habit), {}, sink);
    }
  }

  [[nodiscard]] const G::Move& move(int position) const { return moves_[position]; }

 private:
  /// A view writes nothing for a move that answers another decision.
  template <std::default_initializable... Kinds>
  void write_kinds(const std::variant<Kinds...>&, Sink& sink) const {
    (view_.write(Kinds{}, sink), ...);
  }
  static void write_kinds(const auto&, Sink&) {}

  const G::View& view_;
  int seats_;
  const Offer* offer_ = nullptr;
  MoveList<typename G::Move> moves_;
};

template <class G>
class ScriptedPlayer final : public DeciderOf<G> {
 public:
  ScriptedPlayer(const Bot& bot, std::unique_ptr<DeciderOf<G>> base, int seats)
      : script_(bot()), base_(std::move(base)), seats_(seats) {}

  void new_game() override {
    script_->new_game();
    base_->new_game();
  }

  G::Move decide(const G::View& view, Random& random) override {
    if (script_->makes(static_cast<std::size_t>(view.decision()))) {
      const QuestionOf<G> question(view, seats_);
      if (const std::optional<int> move = script_->answer(question, random)) return question.move(*move);
    }
    return base_->decide(view, random);
  }

  int answer_offer(const G::View& view, const Offer& offer, Random& random) override {
    if (script_->makes(G::View::decisions().size())) {
      const QuestionOf<G> question(view, seats_, offer);
      if (const std::optional<int> move = script_->answer(question, random)) return offer.answers[*move];
    }
    return base_->answer_offer(view, offer, random);
  }

 private:
  std::unique_ptr<ScriptInstance> script_;
  std::unique_ptr<DeciderOf<G>> base_;
  int seats_;
};

/// For Roster::accept_scripts.
template <class G>
Maker<G> read_player(const std::string& path, SettingsReader& player, const Roster<G>& roster) {
  BotVocabulary vocabulary{G::info().name, {}, {}, roster.infos()};
  for (const std::string_view name : G::View::decisions()) vocabulary.decisions.emplace_back(name);
  for (const auto& field : G::View::fields()) vocabulary.fields.emplace_back(field.name);
  if constexpr (house::HasHooks<G>) {
    vocabulary.decisions.emplace_back(offer_decision);
    vocabulary.fields.insert(vocabulary.fields.end(), house_fields.begin(), house_fields.end());
  }

  Maker<G> make_base;
  const Bot bot = read_bot(path, player, vocabulary,
                           [&](std::size_t base) { make_base = roster.read_options(base, player); });
  return [bot, make_base](const G::Rules& rules) {
    return std::make_unique<ScriptedPlayer<G>>(bot, make_base(rules), rules.player_count());
  };
}

}  // namespace popsim::lua

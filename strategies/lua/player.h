#pragma once

// A player written in Lua, for any game. Beyond what sim/play/game_of.h asks, the game's View needs
//
//   static std::span<const std::string_view> decisions()   the script's functions, by view.decision()
//   void write(const Move&, Sink&) const                   a move's named entries

#include "sim/play/roster.h"
#include "strategies/lua/bot.h"

namespace popsim::lua {

template <class G>
class QuestionOf final : public Question {
 public:
  explicit QuestionOf(const G::View& view) : view_(view), moves_(view.moves()) {}

  [[nodiscard]] std::size_t decision() const override { return static_cast<std::size_t>(view_.decision()); }
  [[nodiscard]] int move_count() const override { return moves_.size(); }
  void write_move(int move, Sink& sink) const override { view_.write(moves_[move], sink); }
  void write_field(std::size_t field, Sink& sink) const override {
    G::View::fields()[field].write(view_, sink);
  }

  [[nodiscard]] const G::Move& move(int position) const { return moves_[position]; }

 private:
  const G::View& view_;
  MoveList<typename G::Move> moves_;
};

template <class G>
class ScriptedPlayer final : public DeciderOf<G> {
 public:
  ScriptedPlayer(const Bot& bot, std::unique_ptr<DeciderOf<G>> base) : mind_(bot()), base_(std::move(base)) {}

  void new_game() override {
    mind_->new_game();
    base_->new_game();
  }

  G::Move decide(const G::View& view, Random& random) override {
    if (mind_->makes(static_cast<std::size_t>(view.decision()))) {
      const QuestionOf<G> question(view);
      if (const std::optional<int> move = mind_->answer(question, random)) return question.move(*move);
    }
    return base_->decide(view, random);
  }

 private:
  std::unique_ptr<Mind> mind_;
  std::unique_ptr<DeciderOf<G>> base_;
};

/// For Roster::accept_scripts.
template <class G>
Maker<G> read_player(const std::string& path, SettingsReader& player, const Roster<G>& roster) {
  Vocabulary vocabulary{G::info().name, {}, {}, roster.infos()};
  for (const std::string_view name : G::View::decisions()) vocabulary.decisions.emplace_back(name);
  for (const auto& field : G::View::fields()) vocabulary.fields.emplace_back(field.name);

  Maker<G> make_base;
  const Bot bot = read_bot(path, player, vocabulary,
                           [&](std::size_t base) { make_base = roster.read_options(base, player); });
  return [bot, make_base](const G::Rules& rules) {
    return std::make_unique<ScriptedPlayer<G>>(bot, make_base(rules));
  };
}

}  // namespace popsim::lua

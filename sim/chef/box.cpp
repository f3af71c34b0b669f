#include "sim/chef/box.h"

#include <fmt/core.h>

#include "sim/lua/script.h"

namespace popsim::chef {
namespace {

constexpr int action_die = max_dice;

/// The position of the name that the call gives, which is added if it is new.
int find_or_add(std::vector<std::string>& names, int most, std::string_view kind, house::Call& call) {
  const std::string name = call.text();
  const auto position = static_cast<int>(std::ranges::find(names, name) - names.begin());
  if (position < std::ssize(names)) return position;
  if (!lua::is_plain_name(name) || name == "blank")
    call.refuse(fmt::format(R"(give a new {} a name of letters, digits and _, other than "blank")", kind));
  if (position == most) call.refuse(fmt::format("a game has at most {} {}s; use one of them", most, kind));
  names.push_back(name);
  return position;
}

void add_cards(Settings& settings, house::Call& call) {
  const auto flavor = static_cast<Flavor>(find_or_add(settings.flavors, max_flavors, "flavor", call));
  const std::vector<int> counts = call.wholes(0, max_cards);
  if (counts.size() > max_kernels)
    call.refuse(fmt::format("a card has at most {0} kernels; give up to {0} counts", max_kernels));
  for (int kernels = 0; const int count : counts) settings.deck[flavor] += Cards::of(++kernels, count);
  if (settings.whole_deck().size() > max_cards)
    call.refuse(fmt::format("a deck has at most {} cards; add fewer", max_cards));
}

void add_face(Settings& settings, house::Call& call) {
  ++settings.action_faces[static_cast<Action>(find_or_add(settings.icons, max_icons, "icon", call))];
  if (!call.has_more()) return;
  int& covered = settings.action_faces[static_cast<Action>(call.one_of(settings.icons, "icon"))];
  covered = std::max(0, covered - 1);
}

/// Each face once, with a blank last. A noun has room for all but that one.
std::vector<Totals> distinct_faces(const Rules& rules) {
  std::vector<Totals> faces;
  for (const Die& die : rules.dice) {
    for (const Totals face : die) {
      if (std::ranges::find(faces, face) == faces.end()) faces.push_back(face);
    }
  }
  std::ranges::sort(faces, {}, [](Totals face) { return face.bytes - 1; });
  faces.resize(std::min<std::size_t>(faces.size(), Answers::capacity));
  return faces;
}

std::string face_name(const Rules& rules, Totals face) {
  if (face == Totals{}) return "blank";
  const auto flavor = static_cast<Flavor>(std::countr_zero(face.bytes) / 8);
  return rules.name(flavor, face[flavor]);
}

Faces faces_shown(const Tableau& state) {
  const Rulings& rulings = state.rulings;
  if (rulings.faces) return *rulings.faces;
  return state.rules->faces_that_make(rulings.shown,
                                      Chance(rulings.dice_seed, state.shakes).random(Stream{}));
}

bool is_kept(const Tableau& state, int die) { return (state.rulings.kept >> die & 1U) != 0; }

/// The first die that shows a face and is not set aside.
std::optional<int> loose_die(const Tableau& state, const Faces& faces, Totals face) {
  for (int die = 0; die < std::ssize(state.rules->dice); ++die) {
    if (!is_kept(state, die) && state.rules->dice[die][faces[die]] == face) return die;
  }
  return std::nullopt;
}

}  // namespace

std::span<const house::Verb<Settings>> box_declarations() {
  static constexpr auto all = std::to_array<house::Verb<Settings>>({
      {"add_cards", "flavor: string, counts: integer[]",
       "adds so many cards of 1, 2, 3... kernels, of any flavor or a new one", add_cards},
      {"add_face", "icon: string[, covered: action]",
       "adds a face to the action die, over a face with the covered icon if it has one", add_face},
  });
  return all;
}

std::vector<std::string> face_words(const Rules& rules) {
  std::vector<std::string> words;
  for (const Totals face : distinct_faces(rules)) words.push_back(face_name(rules, face));
  return words;
}

Answers loose_faces(const Tableau& state) {
  Answers loose;
  if (state.shakes == 0) return loose;
  const Faces faces = faces_shown(state);
  for (int word = 0; const Totals face : distinct_faces(*state.rules)) {
    if (loose_die(state, faces, face)) loose.add(word);
    ++word;
  }
  return loose;
}

void write_dice(const Tableau& state, Sink& sink) {
  if (state.shakes == 0) return;
  const Faces faces = faces_shown(state);
  sink.list({}, First<int>(static_cast<int>(state.rules->dice.size())),
            [&](int die) { sink.text({}, face_name(*state.rules, state.rules->dice[die][faces[die]])); });
}

void keep_die(Tableau& state, house::Call& call) {
  std::optional<Totals> face;
  if (call.has_more()) {
    const int word = call.word("die");
    face = distinct_faces(*state.rules)[word];
  }
  const std::optional<int> die = face ? loose_die(state, faces_shown(state), *face) : action_die;
  if (!die || is_kept(state, *die)) return;
  state.rulings.kept |= 1U << *die;
  call.did([&] {
    return fmt::format("{} sets aside {}.", call.name(state.shaker),
                       face ? "a die that shows " + face_name(*state.rules, *face) : "the action die");
  });
}

void shake_again(Tableau& state, house::Call& call) {
  const Rules& rules = *state.rules;
  Faces faces = state.rulings.kept == 0 ? Faces{} : faces_shown(state);
  if (!is_kept(state, action_die)) state.action = call.luck().pick(rules.action_die);
  state.totals = {};
  for (int die = 0; die < std::ssize(rules.dice); ++die) {
    if (!is_kept(state, die))
      faces[die] = static_cast<std::uint8_t>(
          scale_below(call.luck().word(), static_cast<int>(rules.dice[die].size())));
    state.totals = state.totals + rules.dice[die][faces[die]];
  }
  state.rulings.faces = faces;
  state.rulings.kept = 0;
  call.uses_pieces();
  call.did([&] {
    return fmt::format("{} shakes again, and the action die shows {}.", call.name(state.shaker),
                       rules.name(state.action));
  });
}

}  // namespace popsim::chef

// The table `game` that a rule's functions get: its fields, its verbs and their arguments.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/words.h"
#include "sim/base/work_meter.h"
#include "sim/house/prices.h"
#include "sim/house/rule_instance.h"
#include "sim/house/scripts.h"
#include "sim/play/outcomes.h"

namespace popsim::house {
namespace {

constexpr std::int64_t max_recorded = 250'000;
static_assert(max_recorded * Rule::metric_parts < figure_limit);

int refuse_change_to_game(lua_State* lua) {
  return luaL_error(lua,
                    "the fields of game are read-only; change the game with a verb, such as game.add_points");
}

}  // namespace

std::string gain_or_loss(const std::string& name, int change, std::string_view thing) {
  return fmt::format("{} {} {}.", name, change > 0 ? "gains" : "loses", counted(std::abs(change), thing));
}

std::span<const RuleInstance::CommonVerb> RuleInstance::common_verb_table() {
  constexpr auto can_stop = [](const Vocabulary& game) { return game.can_stop; };
  constexpr auto has_places = [](const Vocabulary& game) { return !game.places.empty(); };
  constexpr auto has_proposals = [](const Vocabulary& game) { return game.has_proposals; };
  static constexpr auto all = std::to_array<CommonVerb>({
      {{"binds", "seat", "whether this rule binds the player"}, &RuleInstance::binds, true},
      {{"get", "name: string[, seat] -> integer", "a value of the rule's memory: the table's, or a seat's"},
       &RuleInstance::get,
       true},
      {{"set", "name: string, value[, seat]", "remembers a whole number"}, &RuleInstance::set},
      {{"record", "name: string, value: number|boolean",
        "gives this game's figure for one of the rule's metrics"},
       &RuleInstance::record},
      {{"offer", "name: string, seat, habit: any[, answers: table|integer[, high]]",
        "puts one of the rule's choices to a player; a number's answers run from there to high"},
       &RuleInstance::offer},
      {{"knock_out", "seat", "puts a player out. The last player or team that is left wins"},
       &RuleInstance::knock_out,
       false,
       can_stop},
      {{"finish", "winners: seat[]",
        "ends the game at once. The list of seats may be empty, or hold everyone"},
       &RuleInstance::finish,
       false,
       can_stop},
      {{"move", "from: string[, seat], to: string[, seat][, piece] -> piece|false",
        "moves a piece between two places, and returns it. A seat's place is followed by the seat"},
       &RuleInstance::move_piece,
       false,
       has_places},
      {{"pieces", "place: string[, seat] -> piece[]", "a list of the pieces in a place"},
       &RuleInstance::list_pieces,
       true,
       has_places},
      {{"cancel", "", "at a moment before a move, or in a choice offered there: stops that move"},
       &RuleInstance::cancel,
       false,
       has_proposals},
  });
  return all;
}

void add_common_verbs(Vocabulary& vocabulary) {
  for (std::size_t at = 0; const auto& verb : RuleInstance::common_verb_table()) {
    if (verb.is_in == nullptr || verb.is_in(vocabulary))
      vocabulary.verbs.push_back({verb.entry, verb.only_reads, at});
    ++at;
  }
}

/// `game` is empty. Its __index holds the verbs, and that table's __index writes a field when it is read.
void RuleInstance::prepare_game(lua_State* lua) {
  lua::StackSink::prepare_strict_tables(lua);
  lua_newtable(lua);  // game
  lua_newtable(lua);  // its metatable
  lua_pushcfunction(lua, refuse_change_to_game);
  lua_setfield(lua, -2, "__newindex");

  std::vector<std::string> names;
  names.reserve(vocabulary_.fields.size() + vocabulary_.verbs.size());
  for (const Vocabulary::Entry& field : vocabulary_.fields) names.emplace_back(field.name);
  lua_newtable(lua);
  for (std::size_t position = 0; const Vocabulary::Verb& verb : vocabulary_.verbs)
    set_method<&RuleInstance::use_verb>(lua, this, names.emplace_back(verb.name).c_str(), position++);
  lua_newtable(lua);
  show_fields(lua, std::move(names), vocabulary_.fields.size(), "game has no field or verb");
  lua_getfield(lua, -1, "__content");
  lua_setfield(lua, -4, "__content");
  lua_setmetatable(lua, -2);

  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  game_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void RuleInstance::write_field(lua_State*, std::size_t field, Sink& sink) {
  WorkMeter::charge(prices::interpreted_field);
  context_->write_field(field, sink);
}

/// The tag is the verb's position.
int RuleInstance::use_verb(lua_State* lua) {
  const std::size_t position = tag_of(lua);
  lua::StackSink returned(lua);
  arguments_ = {
      .lua = lua, .result = &returned, .verb = &vocabulary_.verbs[position], .count = lua_gettop(lua)};
  lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
  if (arguments_.count > 0 && lua_rawequal(lua, 1, -1) != 0)
    refuse("write a dot after game, and not a colon");
  lua_pop(lua, 1);
  run_verb(position);
  if (returned.pushed() == 0) returned.boolean({}, arguments_.did_something);
  return returned.pushed();
}

void RuleInstance::run_verb(std::size_t position) {
  const Vocabulary::Verb& verb = vocabulary_.verbs[position];
  arguments_.verb = &verb;
  WorkMeter::charge(arguments_.lua != nullptr ? prices::interpreted_verb : prices::traced_verb);
  if (frame_.is_question && !verb.only_reads) refuse("a question only reads; move this to a moment");
  if (verb.common) {
    (this->*common_verb_table()[*verb.common].use)();
  } else {
    context_->use_verb(position, *this);
  }
  refuse_spare_arguments();
  if (arguments_.did_something && (!arguments_.first_seat || !is_bound(*arguments_.first_seat)))
    frame_.has_acted_on_others = true;
}

bool RuleInstance::is_verb(std::size_t position, void (RuleInstance::*function)()) const {
  const std::optional<std::size_t> common = vocabulary_.verbs[position].common;
  return common && common_verb_table()[*common].use == function;
}

bool RuleInstance::changes_no_field(std::size_t verb) const {
  return is_verb(verb, &RuleInstance::set) || is_verb(verb, &RuleInstance::record) ||
         is_verb(verb, &RuleInstance::offer);
}

/// From 1.
[[gnu::always_inline]] inline lua::Datum RuleInstance::argument(int at) const {
  if (at > arguments_.count) return {};
  if (arguments_.lua != nullptr) return lua::datum_at(arguments_.lua, at);
  return tracer_.datum(arguments_.item != nullptr ? *arguments_.item : arguments_.traced[at - 1]);
}

void RuleInstance::binds() {
  frame_.has_asked_binds = true;
  result().boolean({}, is_bound(seat()));
}

void RuleInstance::get() {
  const int which = one_of(declared_.memory, "memory");
  const std::optional<Seat> owner = has_more() ? std::optional(seat()) : std::nullopt;
  if (declared_.secrets[which]) {
    frame_.has_read_a_secret = true;
    frame_.hidden_from =
        frame_.hidden_from | (context_->seating.everyone() - (owner ? Seats(*owner) : Seats{}));
  }
  result().integer({}, figure(rule_.memory_at(which, owner)));
}

void RuleInstance::set() {
  const int which = one_of(declared_.memory, "memory");
  const Range range = declared_.secrets[which].value_or(Range{-max_remembered, max_remembered});
  const int value = whole(range.low, range.high);
  const std::optional<Seat> owner = has_more() ? std::optional(seat()) : std::nullopt;
  figure(rule_.memory_at(which, owner)) = value;
  if (declared_.secrets[which] && context_->story != nullptr)
    say(fmt::format("The secret {} of {} is now {}.", declared_.memory[which],
                    owner ? name(*owner) : "the table", value));
}

void RuleInstance::record() {
  const int metric = one_of(declared_.metrics, "metric");
  const lua::Datum given = argument(++arguments_.taken);
  const double value = given.kind == lua::Kind::yes ? 1 : given.number;
  if ((!given.is_numeric() && !given.is_boolean()) || !(std::abs(value) <= max_recorded))
    refuse_argument(fmt::format("true, false or a number within {} of 0", with_commas(max_recorded)));
  figure(rule_.metric_at(metric)) = static_cast<int>(std::lround(value * Rule::metric_parts));
}

void RuleInstance::knock_out() {
  const Seat loser = seat();
  if (context_->house.out.has(loser)) return;
  context_->house.out.add(loser);
  context_->knock_out(loser);
  did([&] { return name(loser) + " is out."; });
}

void RuleInstance::finish() {
  const Seats winners = seats();
  if (context_->house.winners) return;
  context_->house.winners = winners;
  did([] { return "The game is over."; });
}

void RuleInstance::cancel() {
  State& house = context_->house;
  if (!house.proposal)
    refuse("no move is about to be made; call this at a moment before one, or in a choice offered there");
  if (!std::exchange(house.is_cancelled, true)) did([] { return "The move is cancelled."; });
}

void RuleInstance::refuse_spare_arguments() const {
  for (int at = arguments_.taken + 1; at <= arguments_.count; ++at) {
    if (argument(at).kind != lua::Kind::nil)
      refuse(fmt::format("argument {} is one too many, or follows a nil; remove it", at));
  }
}

/// The next argument is a list. Each item in turn stands in its place while `take` runs.
void RuleInstance::take_each(std::string_view wanted, const std::function<void()>& take) {
  lua_State* lua = arguments_.lua;
  const int at = ++arguments_.taken;
  if (argument(at).kind != lua::Kind::list) refuse_argument(wanted);
  if (lua == nullptr) {
    for (const lua::Operand& item : tracer_.items(arguments_.traced[at - 1])) {
      arguments_.item = &item;
      arguments_.taken = at - 1;
      take();
    }
    arguments_.item = nullptr;
    return;
  }
  lua_pushvalue(lua, at);
  for (int item = 1; lua_geti(lua, -1, item) != LUA_TNIL; ++item) {
    sandbox().charge(1);
    lua_replace(lua, at);
    arguments_.taken = at - 1;
    take();
  }
  lua_pop(lua, 2);
}

Seats RuleInstance::seats() {
  Seats taken;
  take_each("a list of seats, such as { 1 }", [&] { taken.add(seat()); });
  return taken;
}

std::vector<int> RuleInstance::wholes(int low, int high) {
  std::vector<int> taken;
  take_each("a list of whole numbers", [&] { taken.push_back(whole(low, high)); });
  return taken;
}

std::string RuleInstance::text() {
  if (argument(++arguments_.taken).kind != lua::Kind::text) refuse_argument("a text in quotes");
  lua::require_traceable(arguments_.lua != nullptr);
  return lua::as_one_line(sandbox().copy_text(arguments_.taken));
}

int RuleInstance::one_of(const std::vector<std::string>& known, std::string_view what) {
  const auto [kind, number, name] = argument(++arguments_.taken);
  if (kind != lua::Kind::text)
    refuse_argument(known.empty() ? "a name in quotes"
                                  : fmt::format(R"(a text such as "{}")", known.front()));
  const auto address = [](const void* of) { return std::bit_cast<std::uintptr_t>(of); };
  std::uint8_t& guess = guesses_[(address(name.data()) + address(known.data()) / 8) % guesses_.size()];
  if (guess < known.size() && lua::is_same_text(known[guess], name)) return guess;
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) refuse_name(name, known, what);
  guess = static_cast<std::uint8_t>(found - known.begin());
  return static_cast<int>(found - known.begin());
}

void RuleInstance::refuse_name(std::string_view name, const std::vector<std::string>& known,
                               std::string_view what) const {
  // Some things have verbs of their own, as Chef's burnt cards do.
  const std::string ending = "_" + std::string(name.substr(0, name.find_first_of("_ ")));
  std::vector<std::string> verbs;
  for (const Vocabulary::Verb& verb : vocabulary_.verbs) {
    if (verb.name.ends_with(ending)) verbs.push_back("game." + std::string(verb.name));
  }
  if (!verbs.empty() &&
      (what == "place" || (!vocabulary_.nouns.empty() && what == vocabulary_.nouns.front().name)))
    refuse(fmt::format("there is no {} called {}; try {}", what, excerpt(name), listed(verbs, "or")));
  refuse(fmt::format("there is no {} called {}; {}", what, excerpt(name),
                     known.empty() ? fmt::format("declare it at the top of the script, with {}", what)
                                   : suggestion(name, known)));
}

bool RuleInstance::has_more() const { return argument(arguments_.taken + 1).kind != lua::Kind::nil; }

int RuleInstance::take_whole(int low, int high, std::string_view kind) {
  const lua::Datum given = argument(++arguments_.taken);
  if (!given.is_whole() || given.number < low || given.number > high)
    refuse_argument(fmt::format("{} from {} to {}", kind, low, high));
  return static_cast<int>(given.number);
}

Seat RuleInstance::seat() {
  const auto taken = static_cast<Seat>(take_whole(1, context_->seating.size, "a seat") - 1);
  if (!arguments_.first_seat) arguments_.first_seat = taken;
  return taken;
}

int RuleInstance::word(std::string_view noun) {
  const auto found = std::ranges::find(vocabulary_.nouns, noun, &Vocabulary::Noun::name);
  return one_of(lexicon_.at(found - vocabulary_.nouns.begin()), noun);
}

void RuleInstance::refuse(std::string_view cause) const {
  throw RunError(
      fmt::format("{}{}: {}", context_ != nullptr ? "game." : "", arguments_.verb->signature(), cause));
}

void RuleInstance::refuse_argument(std::string_view wanted) const {
  const int at = arguments_.taken;
  lua::require_traceable(arguments_.lua != nullptr);
  if (at > arguments_.count) refuse(fmt::format("argument {} is missing; give {}", at, wanted));
  refuse(fmt::format("argument {} can't be {}; give {}", at, quoted(arguments_.lua, at), wanted));
}

}  // namespace popsim::house

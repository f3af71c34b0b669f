#include "sim/play/briefing.h"

#include <fmt/core.h>

#include "sim/base/settings/setting.h"

namespace popsim {

Briefing<OfferAnswer> brief_on(const Offer& offer, Seat seat) {
  constexpr std::size_t most_named_answers = 8;
  const Choice& choice = offer.choice;
  const MoveList<OfferAnswer> moves = moves_of(offer);
  Briefing<OfferAnswer> briefing{
      choice.name,
      as_words(fmt::format("The {} rule lets you choose{}", choice.rule,
                           choice.name == choice.rule ? "" : " (" + choice.name + ")")),
      {}};

  if (choice.is_of_seats()) {
    const auto score_of = [&](OfferAnswer move) { return offer.scores[static_cast<Seat>(move.answer)]; };
    const auto [last, leader] = std::ranges::minmax_element(moves, {}, score_of);
    briefing.options = {{"keep to the habit", {offer.habit}},
                        {"pick the highest score", *leader},
                        {"pick the lowest score", *last}};
    if (offer.answers.has(index(seat))) briefing.options.push_back({"pick yourself", {index(seat)}});
  } else if (choice.is_of_numbers()) {
    const OfferAnswer highest = moves[moves.size() - 1];
    briefing.options = {{"keep to the habit", {offer.habit}},
                        {"go one above the habit", {std::min(offer.habit + 1, highest.answer)}},
                        {"go one below the habit", {std::max(offer.habit - 1, 0)}},
                        {"pick the highest", highest},
                        {"pick the lowest", moves[0]}};
  } else if (!choice.noun.empty() && choice.words.size() > most_named_answers) {
    briefing.options = {{"keep to the habit", {offer.habit}},
                        {"pick the highest", moves[0]},
                        {"pick the lowest", moves[moves.size() - 1]}};
  } else {
    briefing.situation += ", where most would say " + choice.words[offer.habit];
    briefing.options = {{"say " + choice.words[offer.habit], {offer.habit}}};
    for (const OfferAnswer move : moves) {
      if (move.answer != offer.habit) briefing.options.push_back({"say " + choice.words[move.answer], move});
    }
  }
  return briefing;
}

}  // namespace popsim

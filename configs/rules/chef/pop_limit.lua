says = "A POP winner collects only their {cards} highest card[s]."
local cards = option("cards", 2, { min = 1, max = 12, whole = true, help = "the most cards that a POP winner collects" })

function pop_cards(game, seat, usual)
  return math.min(usual, cards)
end

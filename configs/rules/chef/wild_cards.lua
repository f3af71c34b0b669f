says = "Add {cards} wild card[s]. A wild card counts as one kernel of any flavor."
local cards = option("cards", 4, { min = 1, max = 40, whole = true, help = "wild cards added" })
add_cards("wild", { cards })

function counts_as(game, seat, card, flavor, usual)
  return usual or card == "1 wild"
end

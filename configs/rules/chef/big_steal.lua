says = "A thief who is alone in last place takes {cards} card[s]."
local cards = option("cards", 2, { min = 2, max = 12, whole = true, help = "cards that the last player steals" })

function steal_cards(game, seat, usual)
  local scores = game.scores
  for _, other in ipairs(game.still_in) do
    if other ~= seat and scores[other] <= scores[seat] then return usual end
  end
  return cards
end

says = "A player who is alone in last place draws up to {cards} more than the usual row."
local cards = option("cards", 1, { min = 1, max = 8, whole = true, help = "extra cards in the last player's row" })

function row_size(game, seat, usual)
  local scores = game.scores
  for _, other in ipairs(game.still_in) do
    if other ~= seat and scores[other] <= scores[seat] then return usual end
  end
  return usual + cards
end

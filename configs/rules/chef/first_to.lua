says = "The first to {cards} unburnt card[s] wins, at the end of that round."
local cards = option("cards", 15, { min = 1, max = 1000, whole = true, help = "the cards in a score pile that win" })
local function has_enough(game, seat)
  return game.binds(seat) and #game.piles[seat] >= cards and not game.out[seat]
end

function is_over(game, usual)
  for seat = 1, game.seats do
    if has_enough(game, seat) then return true end
  end
  return usual
end

function wins(game, seat, usual)
  for other = 1, game.seats do
    if has_enough(game, other) then return has_enough(game, seat) end
  end
  return usual
end

function tie_break(game, seat, usual) -- or the best score of a player who is not bound would share the win
  for other = 1, game.seats do if not game.binds(other) and has_enough(game, seat) then return usual + 1000 end end
  return usual
end

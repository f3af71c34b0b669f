says = "Each chip of the last hand's pot is worth {points} point[s]."
local points = option("points", 2, { min = 0, max = 100, whole = true, help = "what a chip counts in the last hand" })

function pot_value(game, seat, usual)
  return game.hands_left == 0 and usual * points or usual
end

says = "While the teams end within {margin} point[s] of each other, they play one more hand."
local margin = option("margin", 0, { min = 0, max = 1000, whole = true, help = "the largest lead that is too small to win" })

function is_over(game, usual)
  return usual and math.abs(game.scores[1] - game.scores[2]) > margin
end

says = "Only {clues} of a card's clues may be read."
local clues = option("clues", 2, { min = 1, max = 4, whole = true, help = "the most clues read from one card" })

function most_clues(game, usual)
  return math.min(usual, clues)
end

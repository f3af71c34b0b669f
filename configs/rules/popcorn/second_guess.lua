says = "A player has {guesses} guess[es] on a card, one a clue."
local guesses = option("guesses", 2, { min = 1, max = 4, whole = true, help = "guesses on one card" })

function guesses_allowed(game, seat, usual)
  return guesses
end

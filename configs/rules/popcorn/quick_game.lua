says = "Stop at {minutes} minute[s]. Among equal scores, the fewest face-up tiles wins."
local minutes = option("minutes", 20, { min = 0, max = 100000, help = "the game ends with the card in which these run out" })

function is_over(game, usual)
  return usual or game.minutes >= minutes
end

function tie_break(game, seat, usual)
  return usual - game.tiles_left[seat]
end

says = "Players of one team share one set of tiles, and one guess a movie."

function shares_with(game, seat, usual)
  return game.teams[seat]
end

-- For partners who sit opposite, give four players the teams a, b, a, b, and set seating = "fixed".
says = "Partners may combine their cards to make a total."

function shares_row(game, seat, owner, usual)
  return usual or game.teams[owner] == game.teams[seat]
end

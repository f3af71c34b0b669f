says = "Each team has a secret lucky hand. If it wins that hand, it shows it, and scores double."
secret("lucky", 1, 6)

function pot_value(game, seat, usual)
  return game.get("lucky", seat) == game.hand and 2 * usual or usual
end

says = "Both teams win with 60 chips between them. A team's fifth CORN BURN puts it out."
cooperative = true
memory("burns")

function after_burn(game, seat)
  game.set("burns", game.get("burns", seat) + 1, seat)
  if game.get("burns", seat) == 5 then game.knock_out(seat) end
end

function after_hand(game)
  if game.scores[1] + game.scores[2] >= 60 then game.finish({ 1, 2 }) end
end

-- Give it to the young ones with house.little_chef.players.
says = "A little chef may match the total or one less, and their burnt cards go in the box."

function sum_matches(game, seat, flavor, sum, total, usual)
  return usual or sum == total - 1
end

function after_burnt(game, seat)
  game.discard_burnt(seat)
end

says = "Before each hand, both teams secretly bid up to 3 points. They go into the pot."

sealed_choice("bid", "number", function(game, bids)
  for seat = 1, 2 do
    game.add_points(seat, -bids[seat])
    game.add_chips(bids[seat])
  end
end)

function after_topic(game)
  for seat = 1, 2 do game.offer("bid", seat, 1, 0, 3) end
end

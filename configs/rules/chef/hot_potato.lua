says = "In place of stealing, the shaker may give a burnt card to an opponent."

choice("share", { "steal", "give" }, function(game, seat, answer)
  if answer == "steal" then return end
  local opponents, leader, scores = {}, nil, game.scores
  for _, other in ipairs(game.still_in) do
    if game.teams[other] ~= game.teams[seat] then
      opponents[#opponents + 1] = other
      if not leader or scores[other] > scores[leader] then leader = other end
    end
  end
  game.skip_action()
  game.offer("to_whom", seat, leader, opponents)
end)

choice("to_whom", "seat", function(game, seat, opponent)
  game.give_burnt(seat, opponent)
end)

function after_shake(game)
  local seat = game.shaker
  if game.action == "steal" and game.binds(seat) and game.burnt[seat] > 0 then game.offer("share", seat, "give") end
end

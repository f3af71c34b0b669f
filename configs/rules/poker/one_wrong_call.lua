says = "A team whose call boomerangs may call no more in that hand, until the other team's call does too."
memory("barred_in")

-- One team must stay free to call, or both could bluff forever.
function after_call(game, seat, right)
  if right then return end
  game.set("barred_in", game.hand, seat)
  game.set("barred_in", 0, 3 - seat)
end

function may_call(game, seat, usual)
  return usual and game.get("barred_in", seat) ~= game.hand
end

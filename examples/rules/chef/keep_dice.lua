says = "The shaker may shake twice more, keeping any flavor dice."
memory("shakes")

local function offer(game, seat) -- The habit is to shake again on a burnt icon, and keep nothing.
  game.offer("dice", seat, game.action == "burnt" and "shake" or "stop")
end

choice("dice", { "stop", "shake", of = "die" }, function(game, seat, answer)
  if answer == "stop" then return end
  if answer == "shake" then game.shake_again() else game.keep_die(answer) end
  game.set("shakes", game.get("shakes") + (answer == "shake" and 1 or 0))
  if game.get("shakes") < 2 then offer(game, seat) end
end)

function after_shake(game)
  if not game.binds(game.shaker) then return end
  game.set("shakes", 0)
  offer(game, game.shaker)
end

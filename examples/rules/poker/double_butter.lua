says = "Once a hand, a team that is called may say Double Butter. The callers then withdraw, "
  .. "and two chips go in the pot, or else whoever is wrong takes two CORN BURNS."
memory("used", "doubled")

choice("reply", { "withdraw", "go ahead" }, function(game, seat, answer)
  if answer == "go ahead" then return game.set("doubled", 1) end
  game.cancel()
  game.add_chips(1) -- The accepted title adds the other.
end)
choice("butter", { "say it", "keep quiet" }, function(game, seat, answer)
  if answer == "keep quiet" then return end
  game.set("used", game.hand, seat)
  game.offer("reply", 3 - seat, "go ahead")
end)
function before_check(game, seat, claim)
  if game.get("used", 3 - seat) == game.hand then return end
  game.offer("butter", 3 - seat, claim == "sure" and "say it" or "keep quiet")
end
function burn_count(game, seat, fault, usual) return game.get("doubled") == 1 and 2 or usual end
function after_call(game) game.set("doubled", 0) end

says = "A team whose bluff is accepted may reveal it, to take {chips} chip[s] from the pot."
local chips = option("chips", 2, { min = 1, max = 1000, whole = true, help = "the chips that a revealed bluff takes" })

choice("reveal", { "keep quiet", "reveal" }, function(game, seat, answer)
  if answer == "reveal" then game.take_chips(seat, chips) end
end)

function after_answer(game, seat, answer)
  if answer.bluff and answer.accepted and not game.add_on then game.offer("reveal", seat, "reveal") end
end

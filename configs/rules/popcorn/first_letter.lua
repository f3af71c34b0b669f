says = "Once a round, one who is behind may ask for the first letter, and has five seconds alone."
local help = option("help", 1.5, { min = 0, max = 20, help = "what the letter adds, in log-odds" })
memory("round", "card", "wait") -- in which a seat last asked; whose letter was last told
local function is_told(game) return game.get("card") == game.cards end
choice("letter", { "no", "ask" }, function(game, seat, answer)
  if answer == "no" or is_told(game) then return end
  game.set("round", game.rounds + 1, seat)
  game.set("card", game.cards)
  for other = 1, game.seats do game.set("wait", other == seat and 0 or 5000, other) end
end)
function after_clue(game)
  local top, habit = math.max(table.unpack(game.team_scores)), game.clues_read > 1 and "ask" or "no"
  for seat, score in ipairs(game.team_scores) do
    game.set("wait", 0, seat)
    local may = game.may_guess[seat] and game.get("round", seat) <= game.rounds
    if may and score < top and not is_told(game) then game.offer("letter", seat, habit) end
  end
end
function hint_help(game, seat, usual) return is_told(game) and usual + help or usual end
function shout_delay(game, seat, ms) return is_told(game) and ms + game.get("wait", seat) or ms end

says = "Once a round, one who is behind may ask for the first letter, and has five seconds alone."
local help = option("help", 1.5, { min = 0, max = 20, help = "what the letter adds, in log-odds" })
memory("used", "card", "waits") -- the table's card is the last one whose letter was told
local function is_told(game) return game.get("card") == game.cards end
choice("letter", { "no", "ask" }, function(game, seat, answer)
  if answer == "no" or is_told(game) then return end
  game.set("used", 1, seat); game.set("card", game.cards)
  for other = 1, game.seats do game.set("waits", other == seat and 0 or 5000, other) end
end)
function after_deal(game) for seat = 1, game.seats do game.set("used", 0, seat) end end
function after_clue(game)
  local top, habit = math.max(table.unpack(game.team_scores)), game.clues_read > 1 and "ask" or "no"
  for seat, score in ipairs(game.team_scores) do
    game.set("waits", 0, seat)
    local may = game.may_guess[seat] and game.get("used", seat) == 0 and not is_told(game)
    if may and score < top then game.offer("letter", seat, habit) end
  end
end
function hint_help(game, seat, usual) return is_told(game) and usual + help or usual end
function shout_delay(game, seat, usual) return usual + game.get("waits", seat) end

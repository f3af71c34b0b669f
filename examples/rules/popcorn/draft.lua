says = "Tiles are drafted face up in snake order, starting with whoever is furthest behind."
place("pool")
function tiles_dealt() return 0 end
local function offer(game)
  local order, score, due = { table.unpack(game.still_in) }, game.team_scores, game.tiles_due
  table.sort(order, function(a, b) return score[a] < score[b] or score[a] == score[b] and a < b end)
  for lap = 1, math.max(table.unpack(due)) do
    for nth = 1, #order do
      local seat = order[lap % 2 == 1 and nth or #order + 1 - nth]
      local lacks = game.tiles_left[seat] < math.min(lap, due[seat])
      if lacks then return game.offer("pick", seat, game.best_tile(seat, "pool")) end
    end
  end
  while game.move("pool", "box") do end -- any that kept or shared tiles have left over
end
choice("pick", "pool", function(game, s, t) game.move("pool", "face_up", s, t); offer(game) end)
function after_deal(game)
  for _, due in ipairs(game.tiles_due) do for _ = 1, due do game.move("box", "pool") end end
  offer(game)
end

says = "Breaking rule 5 costs {tiles} tile[s]."
local tiles = option("tiles", 2, { min = 0, max = 24, whole = true, help = "tiles that a rule breaker turns back up" })

function penalty_tiles(game, seat, usual)
  return tiles
end

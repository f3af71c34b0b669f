says = "Four tiles, one of each kind, are wild until turned down: one lets its holder guess at any clue."
local kinds = { "cast", "characters", "story", "quote" }
memory(table.unpack(kinds)) -- who holds each wild tile. They part with the plain ones of its kind first
local function wild_of(game, seat)
  for _, kind in ipairs(kinds) do if game.get(kind) == seat and game.face_up[seat][kind] > 0 then return kind end end
end
local function follow(game, kind, from, to)
  if game.get(kind) == from and game.face_up[from][kind] == 0 then game.set(kind, to) end
end
function after_deal(game) -- a wild tile has a random place among its kind, and the box has the last places
  for _, kind in ipairs(kinds) do
    local place, seat, up = math.random(math.max(1, settings.rules.tiles[kind])), 1, game.face_up
    while up[seat] and place > up[seat][kind] do place, seat = place - up[seat][kind], seat + 1 end
    game.set(kind, seat)
  end
end
function after_swap(game, seat, swap)
  follow(game, swap.give, seat, swap.with)
  follow(game, swap.take, swap.with, seat)
end
function after_guess(game, seat) for _, kind in ipairs(kinds) do follow(game, kind, seat, 0) end end
function may_guess(game, seat, clue, usual) return usual or (wild_of(game, seat) ~= nil and not game.guessed[seat]) end
function may_turn_down(game, seat, tile, usual)
  return usual and (game.face_up[seat][game.clue] > 0 or tile == (wild_of(game, seat) or tile))
end

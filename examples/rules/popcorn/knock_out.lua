says = "Whoever has the most tiles up when a round ends is out, and reads from then on."
memory("reader")

function after_round(game)
  local most, worst = math.max(table.unpack(game.tiles_left)), {}
  for _, seat in ipairs(game.still_in) do
    if game.tiles_left[seat] == most then worst[#worst + 1] = seat end
  end
  game.set("reader", worst[math.random(#worst)]) -- among equals, by lot
  game.knock_out(game.get("reader"))
end

function card_reader(game, usual)
  return game.get("reader") > 0 and game.get("reader") or usual
end

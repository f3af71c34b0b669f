says = "One blank face gets a sticker. On it, everyone passes their row left before the count."
add_face("sticker", "blank")

function after_action(game)
  if game.action ~= "sticker" then return end
  for seat, row in ipairs(game.row_cards) do
    for _, card in ipairs(row) do game.move("row", seat, "row", game.left_of(seat), card) end
  end
end

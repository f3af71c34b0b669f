says = "Tiles are hidden, and a swap takes a tile blind."

function hides_tiles() return true end

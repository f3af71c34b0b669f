says = "Four wild tiles let you guess at any clue, and can be swapped like any tile."
add_wild_tiles(4)

wildmere_add_program(Terrains Wildmere::Applications)
wildmere_add_effects(Terrains Highlands.fx)

wildmere_add_program(Water Wildmere::Applications)
wildmere_add_effects(Water Water.fx)

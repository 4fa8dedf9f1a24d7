wildmere_add_program(Materials Wildmere::Applications)
wildmere_add_effects(Materials Iridescence.fx)

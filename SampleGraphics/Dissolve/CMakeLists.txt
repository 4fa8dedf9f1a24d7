wildmere_add_program(Dissolve Wildmere::Applications)
wildmere_add_effects(Dissolve Dissolve.fx)

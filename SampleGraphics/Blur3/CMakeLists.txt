wildmere_add_program(Blur3 Wildmere::Applications)
wildmere_add_effects(Blur3 Cutaway.fx)

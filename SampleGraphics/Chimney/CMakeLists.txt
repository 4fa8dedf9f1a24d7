wildmere_add_program(Chimney Wildmere::Applications Wildmere::Physics)
wildmere_add_effects(Chimney Plume.fx)

wildmere_add_program(Volumes Wildmere::Applications)
wildmere_add_effects(Volumes FoggyHills.fx Slices.fx)

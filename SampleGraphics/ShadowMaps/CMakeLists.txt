wildmere_add_program(ShadowMaps Wildmere::Applications)
wildmere_add_effects(ShadowMaps Slide.fx)

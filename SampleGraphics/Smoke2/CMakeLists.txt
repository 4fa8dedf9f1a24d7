wildmere_add_program(Smoke2 Wildmere::Applications)
wildmere_add_effects(Smoke2 ../Common/Fluid.fx EMBED)
wildmere_add_effects(Smoke2 FlatSmoke.fx)

wildmere_add_program(Smoke3 Wildmere::Applications)
wildmere_add_effects(Smoke3 ../Common/Fluid.fx EMBED)
wildmere_add_effects(Smoke3 VolumeSmoke.fx)

wildmere_add_program(Reflections Wildmere::Applications)
wildmere_add_effects(Reflections CubeMap.fx SphereMap.fx)

wildmere_add_tests(PhysicsVisuals LABEL Physics LINK Wildmere::Physics Wildmere::Graphics)

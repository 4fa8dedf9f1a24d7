wildmere_add_tests(PhysicsBullet LABEL Physics LINK Wildmere::Physics Wildmere::Graphics WildmereBullet)

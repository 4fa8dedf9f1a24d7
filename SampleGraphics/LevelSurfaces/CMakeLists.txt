wildmere_add_program(LevelSurfaces Wildmere::Applications Wildmere::Imagics)

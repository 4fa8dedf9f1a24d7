wildmere_add_program(SurfaceMaps Wildmere::Applications)

wildmere_add_program(Planar Wildmere::Applications)

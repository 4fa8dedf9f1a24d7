wildmere_add_program(Portals Wildmere::Applications)

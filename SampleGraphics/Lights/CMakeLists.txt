wildmere_add_program(Lights Wildmere::Applications)

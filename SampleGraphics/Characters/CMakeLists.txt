wildmere_add_program(Characters Wildmere::Applications)

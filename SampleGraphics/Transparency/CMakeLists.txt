wildmere_add_program(Transparency Wildmere::Applications)

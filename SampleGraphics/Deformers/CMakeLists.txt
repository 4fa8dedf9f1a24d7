wildmere_add_program(Deformers Wildmere::Applications)

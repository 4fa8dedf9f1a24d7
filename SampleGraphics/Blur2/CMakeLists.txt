wildmere_add_program(Blur2 Wildmere::Applications)

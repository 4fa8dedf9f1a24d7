wildmere_add_program(Detail Wildmere::Applications)

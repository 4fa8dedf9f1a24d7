wildmere_add_program(Showcase Wildmere::Applications)

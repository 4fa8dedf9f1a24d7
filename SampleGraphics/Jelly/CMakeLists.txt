wildmere_add_program(Jelly Wildmere::Applications Wildmere::Physics)

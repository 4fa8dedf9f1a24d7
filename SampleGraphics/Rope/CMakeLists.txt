wildmere_add_program(Rope Wildmere::Applications Wildmere::Physics)

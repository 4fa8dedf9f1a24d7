wildmere_add_program(Collisions Wildmere::Applications Wildmere::Physics)

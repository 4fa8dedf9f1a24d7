wildmere_add_program(Cloth Wildmere::Applications Wildmere::Physics)

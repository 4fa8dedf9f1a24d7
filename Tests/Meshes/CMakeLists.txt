wildmere_add_tests(Meshes LABEL Mathematics LINK Wildmere::Mathematics)

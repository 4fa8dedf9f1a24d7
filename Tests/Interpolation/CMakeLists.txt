wildmere_add_tests(Interpolation LABEL Mathematics LINK Wildmere::Mathematics)

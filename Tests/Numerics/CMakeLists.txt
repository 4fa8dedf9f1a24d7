wildmere_add_tests(Numerics LABEL Mathematics LINK Wildmere::Mathematics)

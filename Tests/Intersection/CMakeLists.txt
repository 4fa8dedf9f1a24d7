wildmere_add_tests(Intersection LABEL Mathematics LINK Wildmere::Mathematics)

wildmere_add_tests(Fitting LABEL Mathematics LINK Wildmere::Mathematics)

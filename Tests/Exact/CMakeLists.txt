wildmere_add_tests(Exact LABEL Mathematics LINK Wildmere::Mathematics)

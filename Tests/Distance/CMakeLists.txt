wildmere_add_tests(Distance LABEL Mathematics LINK Wildmere::Mathematics)

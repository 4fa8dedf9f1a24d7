wildmere_add_tests(Curves LABEL Mathematics LINK Wildmere::Mathematics)

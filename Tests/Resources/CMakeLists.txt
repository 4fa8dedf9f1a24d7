wildmere_add_tests(Resources LABEL Graphics LINK Wildmere::Graphics)

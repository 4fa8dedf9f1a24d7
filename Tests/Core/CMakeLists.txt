wildmere_add_tests(Core LABEL Core)

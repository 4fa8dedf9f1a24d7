wildmere_add_tests(Physics LABEL Physics LINK Wildmere::Physics)
add_subdirectory(Visuals)

wildmere_add_tests(SceneGraph LABEL Graphics LINK Wildmere::Graphics)

wildmere_add_program(wmtfviewer Wildmere::Applications)
wildmere_add_effects(wmtfviewer Inspect.fx EMBED)

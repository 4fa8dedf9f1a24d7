wildmere_add_program(wmbench Wildmere::Console Wildmere::Graphics)
wildmere_add_effects(wmbench Lambert.fx EMBED)

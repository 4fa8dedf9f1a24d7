wildmere_add_program(wmbench Wildmere::Console Wildmere::Graphics Wildmere::Imagics)
wildmere_add_effects(wmbench Lambert.fx EMBED)

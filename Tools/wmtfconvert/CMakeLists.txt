wildmere_add_program(wmtfconvert Wildmere::Console Wildmere::Graphics)

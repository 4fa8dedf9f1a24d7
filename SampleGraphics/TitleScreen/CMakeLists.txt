wildmere_add_program(TitleScreen Wildmere::Applications)

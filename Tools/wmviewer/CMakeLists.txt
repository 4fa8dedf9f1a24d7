wildmere_add_program(wmviewer Wildmere::Applications Wildmere::FxCompiler)

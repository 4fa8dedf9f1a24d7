wildmere_add_tests(Applications LABEL Applications LINK WildmereRenderTestSupport Wildmere::Applications Wildmere::FxCompiler)

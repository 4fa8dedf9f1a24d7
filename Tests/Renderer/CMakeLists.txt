wildmere_add_tests(Renderer LABEL Graphics LINK WildmereRenderTestSupport Wildmere::FxCompiler)

wildmere_add_tests(FxDrawing LABEL Fx LINK Wildmere::FxCompiler WildmereRenderTestSupport)

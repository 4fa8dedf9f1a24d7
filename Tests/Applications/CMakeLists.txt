wildmere_add_tests(Applications LABEL Applications LINK WildmereRenderTestSupport Wildmere::Applications Wildmere::FxCompiler)
target_compile_definitions(ApplicationsTests PRIVATE $<$<BOOL:${WILDMERE_INSPECTOR}>:WILDMERE_WITH_INSPECTOR>)

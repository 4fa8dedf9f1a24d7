find_package(X11 REQUIRED)

wildmere_add_tests(Applications LABEL Applications LINK WildmereRenderTestSupport Wildmere::Applications X11::X11)
if(WILDMERE_PROGRAMS)
    add_dependencies(ApplicationsTests wmviewer Showcase)
    target_compile_definitions(ApplicationsTests PRIVATE WILDMERE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:wmviewer>")
endif()

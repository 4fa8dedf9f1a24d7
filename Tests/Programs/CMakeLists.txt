if(TARGET WildmereDesktopTestSupport AND WILDMERE_PROGRAMS)
    wildmere_add_tests(Programs LABEL Applications LINK WildmereRenderTestSupport WildmereDesktopTestSupport)
    add_dependencies(ProgramsTests wmofconvert wmtfconvert wmtfviewer wmnewproject wmviewer Showcase)
    target_compile_definitions(ProgramsTests PRIVATE WILDMERE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:wmviewer>"
        $<$<BOOL:${WILDMERE_INSPECTOR}>:WILDMERE_WITH_INSPECTOR>)
endif()

wildmere_add_tests(Fx LABEL Fx LINK Wildmere::FxCompiler)
add_subdirectory(Drawing)

find_package(glslang CONFIG REQUIRED)
target_link_libraries(FxTests PRIVATE glslang::glslang glslang::glslang-default-resource-limits)
target_compile_options(FxTests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-sanitize=vptr>) # as in LibFx
add_dependencies(FxTests wmfxcompiler)
target_compile_definitions(FxTests PRIVATE WILDMERE_FXCOMPILER="$<TARGET_FILE:wmfxcompiler>"
    WILDMERE_EFFECT_LIBRARY="${Wildmere_SOURCE_DIR}/Data/Effects/Include")
wildmere_add_effects(FxTests Effects/Tinted.fx INCLUDE_DIRECTORIES Effects/Include DEFINES LEVEL=2)
wildmere_add_effects(FxTests Effects/Tinted.fx EMBED INCLUDE_DIRECTORIES Effects/Include DEFINES LEVEL=3)

foreach(generator IN ITEMS Ninja "Ninja Multi-Config" "Unix Makefiles")
    string(MAKE_C_IDENTIFIER ${generator} name)
    add_test(NAME AddEffects.${name} COMMAND ${CMAKE_COMMAND} -DGENERATOR=${generator}
        -DCOMPILER=$<TARGET_FILE:wmfxcompiler> -DCXX=${CMAKE_CXX_COMPILER} "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} work"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/AddEffectsTest.cmake)
    set_tests_properties(AddEffects.${name} PROPERTIES LABELS Fx SKIP_REGULAR_EXPRESSION "unable to find a build program")
endforeach()

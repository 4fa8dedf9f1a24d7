wildmere_add_tests(Streaming LABEL Graphics LINK WildmereRenderTestSupport)
wildmere_add_effects(StreamingTests Painted.fx EMBED)

# Pitfall 33.
add_executable(TinyLoader Tiny/TinyLoader.cpp)
target_link_libraries(TinyLoader PRIVATE Wildmere::Graphics)
wildmere_set_build_options(TinyLoader)
if(MSVC)
    target_link_options(TinyLoader PRIVATE /OPT:REF)
elseif(APPLE)
    target_link_options(TinyLoader PRIVATE LINKER:-dead_strip)
else()
    target_link_options(TinyLoader PRIVATE LINKER:--gc-sections)
endif()
add_test(NAME Linking.Pitfall33ATinyProgramLoadsWhatItNeverNames
    COMMAND TinyLoader ${CMAKE_CURRENT_SOURCE_DIR}/Version1/Everything.wmof)
set_tests_properties(Linking.Pitfall33ATinyProgramLoadsWhatItNeverNames PROPERTIES LABELS Graphics)

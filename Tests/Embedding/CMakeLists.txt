if(TARGET EmbeddingWindow AND (WIN32 OR TARGET WildmereDesktopTestSupport))
    # On Windows they share the screen.
    wildmere_add_tests(Embedding LABEL Graphics LINK WildmereRenderTestSupport EmbeddingWindow
        $<TARGET_NAME_IF_EXISTS:WildmereDesktopTestSupport> PROPERTIES RESOURCE_LOCK screen)
    # Only on OpenGL does the game share the API's state with the renderer.
    file(GLOB more CONFIGURE_DEPENDS ${WILDMERE_RENDERER}/*.cpp)
    target_sources(EmbeddingTests PRIVATE ${more})
endif()

find_package(SDL2 2.26 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "The sample Embedding is left out: it needs SDL 2.26, which was not found")
    return()
endif()

# The tests use the game's window too.
add_library(EmbeddingWindow STATIC GameWindow.cpp ${WILDMERE_RENDERER}/GameSurface.cpp)
target_include_directories(EmbeddingWindow PUBLIC .)
target_compile_definitions(EmbeddingWindow PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(EmbeddingWindow PUBLIC Wildmere::Graphics SDL2::SDL2)
wildmere_set_build_options(EmbeddingWindow)

wildmere_add_program(Embedding EmbeddingWindow Wildmere::Console SOURCES Embedding.cpp)

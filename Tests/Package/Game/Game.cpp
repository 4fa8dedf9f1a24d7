// Draws with the engine, and reads the picture back with the engine's stb_image and with its own.
#include <Wildmere/Graphics.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <cstdio>

int main()
{
    using namespace wm;

    const auto upperHalf = StandardMesh::Rectangle({9.0f, 1.0f});
    upperHalf->SetTranslate({0.0f, 1.0f, -1.0f});
    upperHalf->SetEffectInstance(LoadEffect("Orange.wmfx")->CreateInstance());

    Renderer renderer({.width = 8, .height = 8});
    renderer.SetCamera(Make<Camera>());
    renderer.SetClearColor({0.0f, 0.0f, 0.0f, 1.0f});
    renderer.ClearBuffers();
    renderer.Draw(*upperHalf);
    SaveTexture(*renderer.ReadColor(), "Game.png");

    // The game's setting must not reach the engine's copy.
    stbi_set_flip_vertically_on_load(1);
    int width = 0;
    int height = 0;
    stbi_uc* const flipped = stbi_load("Game.png", &width, &height, nullptr, 1);
    const bool ownIsRight = flipped != nullptr && width == 8 && height == 8 && flipped[0] == 0 && flipped[63] > 150;
    stbi_image_free(flipped);

    const Float4 top = LoadTexture("Game.png")->GetTexel(0, 0);
    const bool engineIsRight = Length(top - Float4{1.0f, 0.5f, 0.0f, 1.0f}) < 0.01f;
    std::puts(Format("the game's reader is right: {}; the engine's: {}", ownIsRight, engineIsRight).c_str());
    return ownIsRight && engineIsRight ? 0 : 1;
}

// Loads a saved scene, an OBJ and a BMP. It names none of their classes, and its unused sections are dropped.
#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <algorithm>
#include <cstdio>

int main(int argc, char** argv)
{
    using namespace std::string_view_literals;
    if (argc != 2)
        return 2;

    wm::ImportReport report;
    const auto scene = wm::LoadScene(argv[1], {.report = &report});
    // What is not a scene is left out, and that is all that may be said.
    const bool sceneIsWhole =
        scene->FindObjectByName("Mesh") && std::ranges::all_of(report.warnings, [](auto& warning) {
            return warning.text.find("not part of a scene") != std::string::npos;
        });

    constexpr auto obj = "v -3 0 0\nv 3 0 0\nv 0 1 0\nf 1 2 3\n"sv;
    const bool objIsRight = wm::LoadScene(std::as_bytes(std::span(obj)), "A.obj")->GetWorldBound().GetRadius() >= 3.0f;

    constexpr auto bmp = "BM\x3A\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x18\0"
                         "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\0"sv;
    const bool bmpIsRed =
        wm::LoadTexture(std::as_bytes(std::span(bmp)), "A.bmp")->GetTexel(0) == wm::Float4{1.0f, 0.0f, 0.0f, 1.0f};

    std::printf("scene %d, OBJ %d, BMP %d\n", int{sceneIsWhole}, int{objIsRight}, int{bmpIsRed});
    return sceneIsWhole && objIsRight && bmpIsRed ? 0 : 1;
}

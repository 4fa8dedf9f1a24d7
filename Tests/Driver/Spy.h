#pragma once

#include "Support/RenderTest.h"

#include <set>

namespace wm::test
{
/// Stands between the renderer and its driver. It sees what a capture tool would, and can make the driver seem poorer.
struct Spy
{
    bool oldVersion = false;
    bool noCompressedFormats = false;
    /// So many more searches for the device do not find it.
    int absences = 0;

    std::set<std::string> names;
    std::vector<std::string> markers;
    int openMarkers = 0;
    /// The times that compiling began from nothing. OpenGL's drivers keep their own cache, so there it stays 0.
    int coldStarts = 0;
};

inline Spy gSpy;

/// The version that the renderer needs, as its errors put it.
std::string_view GetNeededVersion();

class SpiedTest : public testing::Test
{
protected:
    SpiedTest() { gSpy = {}; }

    /// Draws a red texture named "map" over all of the renderer's target.
    static void DrawPane(Renderer& renderer);
};
} // namespace wm::test

/// Declares Real<Name>, and Spied<Name>, which the engine's calls to `function` reach instead.
#define WM_WRAP(function, Name)                                                                                        \
    extern "C" decltype(function) Real##Name __asm__("__real_" #function), Spied##Name __asm__("__wrap_" #function)

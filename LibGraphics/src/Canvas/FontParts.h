#pragma once

#include "Canvas/GlyphAtlas.h"
#include "Canvas/TextLayout.h"

namespace wm
{
struct Font::Parts
{
    explicit Parts(std::span<const std::byte> file) : face(file) {}

    Typeface face;
    GlyphAtlas atlas;
    TextLayout layout;
};
} // namespace wm

#pragma once

#include "Canvas/Typeface.h"
#include <Wildmere/Graphics/Resources/Texture.h>

#include <map>

namespace wm
{
/// The glyphs that have been drawn, on shelves in pages of coverage. When its pages are full it starts afresh.
class GlyphAtlas
{
public:
    struct Picture
    {
        TexturePtr page; ///< Null for a glyph with no ink.
        Int2 place;      ///< On the page.
        Typeface::Box box;
    };

    /// The result lasts until the next call.
    [[nodiscard]] const Picture& Find(const Typeface& face, const Typeface::Setting& setting);

private:
    void StartPage(int leastSide);

    std::map<std::tuple<int, float, float>, Picture> mPictures;
    TexturePtr mPage;
    std::size_t mBytes = 0; ///< Of all the pages.
    Int2 mNext;
    int mShelfHeight = 0;
};
} // namespace wm

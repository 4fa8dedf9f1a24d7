#include "Canvas/GlyphAtlas.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <utility>

namespace wm
{
namespace
{
constexpr int gGlyphPageSide = 1024;
constexpr int gLargestGlyphSide = 4096;
/// Text that changes its size in every frame would otherwise grow it without end.
constexpr std::size_t gMostAtlasBytes = std::size_t{16} << 20U;
} // namespace

const GlyphAtlas::Picture& GlyphAtlas::Find(const Typeface& face, const Typeface::Setting& setting)
{
    const std::tuple key(setting.glyph, setting.size, setting.shift);
    if (const auto found = mPictures.find(key); found != mPictures.end())
        return found->second;
    const Typeface::Box box = face.GetBox(setting);
    if (box.size.x <= 0 || box.size.y <= 0)
        return mPictures[key];
    if (std::max(box.size.x, box.size.y) > gLargestGlyphSide)
        throw Error("a glyph of {}x{} pixels is too large", box.size.x, box.size.y);

    const auto side = [&] { return mPage ? static_cast<int>(mPage->GetWidth()) : 0; };
    if (mNext.x + box.size.x > side())
        mNext = {0, mNext.y + std::exchange(mShelfHeight, 0)};
    if (box.size.x > side() || mNext.y + box.size.y > side())
        StartPage(std::max(box.size.x, box.size.y));

    const std::size_t stride = mPage->GetRowBytes();
    const std::span rows =
        mPage->Edit({stride * static_cast<std::size_t>(mNext.y), stride * static_cast<std::size_t>(box.size.y)});
    face.Rasterize(setting, rows.subspan(static_cast<std::size_t>(mNext.x)), side());
    const Picture& picture = mPictures[key] = {mPage, mNext, box};
    mNext.x += box.size.x + 1; // a multisampled edge may read just beyond it
    mShelfHeight = std::max(mShelfHeight, box.size.y + 1);
    return picture;
}

void GlyphAtlas::StartPage(int leastSide)
{
    if (mBytes >= gMostAtlasBytes)
    {
        mPictures.clear();
        mBytes = 0;
    }
    const auto side = static_cast<std::uint32_t>(std::max(leastSide, gGlyphPageSide));
    mPage = Make<Texture2D>(TextureFormat::R8, side, side);
    mPage->SetName("glyphs");
    mBytes += mPage->GetByteCount();
    mNext = {};
    mShelfHeight = 0;
}
} // namespace wm

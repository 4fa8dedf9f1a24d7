#include <Wildmere/Graphics/Terrain/HeightSource.h>

#include "Import/WildMagic/Heights.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <algorithm>
#include <list>
#include <mutex>

namespace wm
{
namespace
{
/// A page and its rim touch nine images at most, and the game asks about a few more.
constexpr std::size_t gHeightImagesKept = 16;

/// Brings a sample within 0 to `cells`.
std::int32_t Confine(std::int32_t sample, std::int32_t cells, HeightEdges edges) noexcept
{
    if (edges == HeightEdges::End)
        return std::clamp(sample, 0, cells);
    const std::int32_t rest = sample % cells;
    return rest < 0 ? rest + cells : rest;
}

std::string FillIn(std::string pattern, std::string_view field, std::int32_t number)
{
    for (std::size_t place = pattern.find(field); place != std::string::npos; place = pattern.find(field))
        pattern.replace(place, field.size(), std::to_string(number));
    return pattern;
}

TexturePtr LoadHeightImage(const std::filesystem::path& file)
{
    if (wm5::IsTerrainName(file))
        return wm5::LoadHeights(file);
    return LoadTexture(file, {.colorSpace = ColorSpace::Linear, .mipmaps = false});
}
} // namespace

std::optional<HeightSize> HeightSource::GetSize() const
{
    return std::nullopt;
}

HeightMap::HeightMap(const Texture& image, HeightEdges edges)
    : mSize{static_cast<std::int32_t>(image.GetWidth()), static_cast<std::int32_t>(image.GetHeight())}, mEdges(edges)
{
    const TextureFormatInfo& format = GetInfo(image.GetFormat());
    if (format.srgb || format.blockSide > 1 || !image.HasData() || mSize.columns < 2 || mSize.rows < 2)
        throw Error("the height image '{}' must be linear, uncompressed, in system memory, and at least 2 by 2",
                    image.GetName());
    SetName(image.GetName());
    mHeights.resize(std::size_t{image.GetWidth()} * image.GetHeight());
    for (std::uint32_t row = 0; row < image.GetHeight(); ++row)
    {
        for (std::uint32_t column = 0; column < image.GetWidth(); ++column)
            mHeights[std::size_t{row} * image.GetWidth() + column] = image.GetTexel(column, row).x;
    }
}

HeightMap::HeightMap(const std::filesystem::path& file, HeightEdges edges) : HeightMap(*LoadHeightImage(file), edges) {}

float HeightMap::GetHeight(std::int32_t column, std::int32_t row) const
{
    const std::int64_t first = std::int64_t{Confine(row, mSize.rows - 1, mEdges)} * mSize.columns;
    return mHeights[static_cast<std::size_t>(first + Confine(column, mSize.columns - 1, mEdges))];
}

std::optional<HeightSize> HeightMap::GetSize() const
{
    return mEdges == HeightEdges::End ? std::optional(mSize) : std::nullopt;
}

void HeightMap::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mSize, mEdges, mHeights);
    if (archive.IsLoading() && (mSize.columns < 2 || mSize.rows < 2 || mEdges > HeightEdges::Repeat ||
                                std::int64_t{mSize.columns} * mSize.rows != std::ssize(mHeights)))
        throw Error("a height map of {} by {} has {} heights", mSize.columns, mSize.rows, mHeights.size());
}

class HeightImages::Cache
{
public:
    /// No lock is held while a file is read, so that the game's own queries do not wait for the loader's.
    std::shared_ptr<const HeightMap> Get(const HeightImageOptions& options, HeightSize place)
    {
        std::unique_lock lock(mMutex);
        if (const auto found = std::ranges::find(mRecent, place, &Entry::first); found != mRecent.end())
        {
            mRecent.splice(mRecent.begin(), mRecent, found);
            return found->second;
        }
        lock.unlock();
        const std::string name = FillIn(FillIn(options.pattern, "{column}", place.columns), "{row}", place.rows);
        auto image = Make<HeightMap>(PathFromUtf8(name));
        if (const HeightSize size = image->GetSize().value_or(HeightSize());
            size != HeightSize{options.side, options.side})
            throw Error("{}: it is {} by {}, and the height images' side is {}", name, size.columns, size.rows,
                        options.side);
        lock.lock();
        mRecent.emplace_front(place, image);
        if (mRecent.size() > gHeightImagesKept)
            mRecent.pop_back();
        return image;
    }

private:
    using Entry = std::pair<HeightSize, std::shared_ptr<const HeightMap>>;

    std::mutex mMutex;
    std::list<Entry> mRecent;
};

HeightImages::HeightImages(HeightImageOptions options) : mOptions(std::move(options)), mCache(std::make_unique<Cache>())
{
    CheckOptions();
}

HeightImages::~HeightImages() = default;

float HeightImages::GetHeight(std::int32_t column, std::int32_t row) const
{
    const std::int32_t cells = mOptions.side - 1;
    const auto [columns, rows] = mOptions.images;
    column = Confine(column, columns * cells, mOptions.edges);
    row = Confine(row, rows * cells, mOptions.edges);
    const HeightSize place{std::min(column / cells, columns - 1), std::min(row / cells, rows - 1)};
    return mCache->Get(mOptions, place)->GetHeight(column - place.columns * cells, row - place.rows * cells);
}

std::optional<HeightSize> HeightImages::GetSize() const
{
    if (mOptions.edges == HeightEdges::Repeat)
        return std::nullopt;
    return HeightSize{mOptions.images.columns * (mOptions.side - 1) + 1,
                      mOptions.images.rows * (mOptions.side - 1) + 1};
}

void HeightImages::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mOptions);
    if (archive.IsLoading())
        CheckOptions();
}

void HeightImages::CheckOptions() const
{
    const auto [columns, rows] = mOptions.images;
    if (columns < 1 || rows < 1 || mOptions.side < 2 || mOptions.edges > HeightEdges::Repeat ||
        std::int64_t{std::max(columns, rows)} * mOptions.side > INT32_MAX)
        throw Error("{}: there cannot be {} by {} height images of side {}", mOptions.pattern, columns, rows,
                    mOptions.side);
}
} // namespace wm

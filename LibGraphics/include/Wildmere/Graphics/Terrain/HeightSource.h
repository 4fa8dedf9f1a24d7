#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <filesystem>
#include <optional>

namespace wm
{
/// Samples along x and along z.
struct HeightSize
{
    std::int32_t columns = 0, rows = 0;

    void Fields(auto& visit) { visit(columns, rows); }
    bool operator==(const HeightSize&) const = default;
};

/// What lies beyond a height image's edges.
enum class HeightEdges : std::uint8_t
{
    End,
    Repeat ///< Its last column and row stand for its first ones, so it tiles if they are equal.
};

/// A terrain's heights, on a grid. A program that computes its own derives from this.
class HeightSource : public Object
{
    WM_OBJECT(HeightSource, Object)

    /// Called on several threads at once. It must always give the same answer, or throw.
    [[nodiscard]] virtual float GetHeight(std::int32_t column, std::int32_t row) const = 0;
    /// It is asked only for samples from 0 up to these. By default it has no end in any direction.
    [[nodiscard]] virtual std::optional<HeightSize> GetSize() const;

protected:
    HeightSource() = default;
};

using HeightSourcePtr = std::shared_ptr<const HeightSource>;

/// The red channel of one image, whose top row is row 0.
class HeightMap final : public HeightSource
{
    WM_OBJECT(HeightMap, HeightSource)
    HeightMap() = default;
    /// Copies it. Throws Error if it is sRGB, compressed, or less than two texels either way.
    explicit HeightMap(const Texture& image, HeightEdges edges = HeightEdges::End);
    /// From an image file, with all of its 16 bits if it has them; or the elevations of Wild Magic's .wmhf.
    explicit HeightMap(const std::filesystem::path& file, HeightEdges edges = HeightEdges::End);

    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override;
    [[nodiscard]] std::optional<HeightSize> GetSize() const override;

    void Serialize(Archive& archive) override;

private:
    HeightSize mSize{2, 2};
    HeightEdges mEdges = HeightEdges::End;
    std::vector<float> mHeights = std::vector<float>(4);
};

struct HeightImageOptions
{
    /// Such as "Heights/{column}.{row}.png", which ResolveFile looks for. Both count from 0.
    std::string pattern{};
    HeightSize images{1, 1};
    std::int32_t side = 129; ///< Of each, in texels. Neighbours have their edge in common.
    HeightEdges edges = HeightEdges::End;

    void Fields(auto& visit) { visit(pattern, images, side, edges); }
};

/// A grid of image files, each of which is read when it is needed. Only the last few are kept.
class HeightImages final : public HeightSource
{
    WM_OBJECT(HeightImages, HeightSource)
    /// Throws Error for impossible numbers. A file that is missing, or of another size, is an Error once it is read.
    explicit HeightImages(HeightImageOptions options = {});
    ~HeightImages() override;

    [[nodiscard]] const HeightImageOptions& GetOptions() const noexcept { return mOptions; }
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override;
    [[nodiscard]] std::optional<HeightSize> GetSize() const override;

    void Serialize(Archive& archive) override;

private:
    class Cache;

    void CheckOptions() const;

    HeightImageOptions mOptions;
    std::unique_ptr<Cache> mCache;
};
} // namespace wm

#include "Import/WildMagic/Heights.h"

#include "Import/Model/Text.h"
#include "Import/WildMagic/LoadWildMagic.h"
#include "Import/WildMagic/StoredMesh.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Mathematics/Base/Angle.h>

namespace wm::wm5
{
namespace
{
constexpr std::size_t gHeaderBytes = 22;
/// Beyond this the header is false, and looking for its pages would take minutes.
constexpr std::size_t gMostMissingPages = 256;
/// The most that a Terrain keeps in each direction.
constexpr float gMostPagesInReach = 64.0f;

HeightGrid ReadHeader(Cursor cursor)
{
    if (cursor.GetRest().size() > gHeaderBytes)
        cursor.Fail(gHeaderBytes, "a terrain's header ends here; if this is a page, load NAME.wmhf in its place");
    HeightGrid grid;
    grid.rows = cursor.ReadNumber("count of rows", 1);
    grid.columns = cursor.ReadNumber("count of columns", 1);
    grid.side = cursor.Read<std::uint16_t>("size of a page");
    if (!grid.HasUsualSide())
        cursor.Fail(
            cursor.GetOffset() - 2,
            Format("the size of a page is {}, where a power of two plus 1, from 3 to 129, is expected", grid.side));
    grid.ReadScales(cursor);
    return grid;
}

/// Owns what its grid borrows.
class TerrainFiles
{
public:
    TerrainFiles(const Cursor& header, ImportContext& context) : mGrid(ReadHeader(header))
    {
        std::size_t missing = 0;
        for (std::uint32_t row = 0; row < mGrid.rows; ++row)
        {
            for (std::uint32_t column = 0; column < mGrid.columns; ++column)
            {
                if (!ReadPage(row, column, context) && ++missing > gMostMissingPages)
                    header.Fail(0, Format("more than {} of its {} by {} pages are missing", gMostMissingPages,
                                          mGrid.rows, mGrid.columns));
            }
        }
    }

    [[nodiscard]] const HeightGrid& GetGrid() const noexcept { return mGrid; }

private:
    bool ReadPage(std::uint32_t row, std::uint32_t column, ImportContext& context)
    {
        const std::filesystem::path& header = context.GetFile();
        const std::string name = Format("{}.{}.{}{}", header.stem(), row, column, header.extension());
        OpenedFile file;
        try
        {
            file = context.Open(header, name);
        }
        catch (const Error&)
        {
            context.Warn(ImportAction::Guessed, Format("{}: {}", context.GetName(), name),
                         "the page cannot be read, so it is flat, at the lowest elevation");
            return false;
        }
        context.SpendBytes(file.bytes.size());
        const std::string path = Format("{}", file.path);
        Cursor cursor(mFiles.emplace_back(std::move(file.bytes)), "terrain page", path);
        mGrid.pages.push_back({row, column, cursor.Take("heights", std::size_t{mGrid.side} * mGrid.side, 2)});
        if (!cursor.GetRest().empty())
            cursor.Fail(cursor.GetOffset(), Format("it is longer than a page of size {}", mGrid.side));
        return true;
    }

    HeightGrid mGrid;
    std::vector<std::vector<std::byte>> mFiles;
};
} // namespace

void HeightGrid::ReadScales(Cursor& cursor)
{
    lowest = cursor.ReadFinite("lowest elevation");
    highest = cursor.ReadFinite("highest elevation");
    spacing = cursor.ReadFinite("spacing");
    if (!(spacing > 0.0f))
        cursor.Fail(cursor.GetOffset() - sizeof spacing, Format("the spacing is {}, and must be positive", spacing));
}

bool HeightGrid::HasUsualSide() const noexcept
{
    return side >= 3 && side <= 129 && std::has_single_bit(side - 1);
}

TexturePtr HeightGrid::ToImage(ImportContext& context) const
{
    const std::size_t cells = side - 1;
    const std::size_t width = columns * cells + 1;
    const std::size_t height = rows * cells + 1;
    context.SpendBytes(height, width * sizeof(float));
    std::vector<float> elevations(width * height, lowest);
    for (const auto& [row, column, samples] : pages)
    {
        for (std::size_t i = 0; i < samples.size() / 2; ++i)
            elevations[(height - 1 - row * cells - i / side) * width + column * cells + i % side] =
                std::lerp(lowest, highest, static_cast<float>(GetElement<std::uint16_t>(samples, i)) / UINT16_MAX);
    }
    auto image =
        Make<Texture2D>(TextureFormat::R32F, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height));
    std::memcpy(image->Edit().data(), elevations.data(), image->GetByteCount());
    image->SetName(Format("{}", context.GetFile().filename()));
    return image;
}

TerrainPtr HeightGrid::ToTerrain(VisualEffectInstancePtr effect, ImportContext& context) const
{
    constexpr std::size_t bytesOfSample = 48;
    const std::uint32_t cells = side - 1;
    context.SpendSpatials(std::size_t{rows} * columns);
    context.SpendBytes(std::size_t{rows} * columns, bytesOfSample * side * side);
    const float across = std::hypot(static_cast<float>(rows), static_cast<float>(columns));
    if (across > gMostPagesInReach)
        context.Warn(ImportAction::Dropped, context.GetName(),
                     "the terrain is too large to show whole; give it cameras, and its pages will follow them");

    const float pageLength = spacing * static_cast<float>(cells);
    auto terrain = Make<Terrain>(Make<HeightMap>(*ToImage(context)), std::move(effect),
                                 TerrainOptions{.spacing = spacing,
                                                .textureSize = pageLength,
                                                .range = std::min(across, gMostPagesInReach) * pageLength,
                                                .pageCells = cells});
    // This also gives each cell the diagonal that Wild Magic drew.
    terrain->SetRotate(HQuaternion::FromAxisAngle({1.0f, 0.0f, 0.0f}, 0.5f * gPi));
    terrain->SetTranslate({0.0f, static_cast<float>(rows) * pageLength, 0.0f});
    terrain->WaitForPages();
    return terrain;
}

bool IsTerrainName(const std::filesystem::path& file)
{
    return GetExtension(file) == ".wmhf";
}

TexturePtr LoadHeights(const std::filesystem::path& file)
{
    const SceneLoadOptions options;
    const std::filesystem::path found = ResolveFile(file);
    const std::vector<std::byte> bytes = ReadFile(found);
    ImportContext context(found, bytes.size(), options);
    const Cursor header(bytes, "terrain", context.GetName());
    const TerrainFiles files(header, context);
    TexturePtr image = header.Blame(0, [&] { return files.GetGrid().ToImage(context); });
    context.Finish();
    return image;
}

NodePtr LoadTerrain(std::span<const std::byte> bytes, ImportContext& context)
{
    const Cursor header(bytes, "terrain", context.GetName());
    const TerrainFiles files(header, context);
    auto scene = Make<Node>();
    scene->AttachChild(header.Blame(0, [&] { return files.GetGrid().ToTerrain(MakePlainMaterial(), context); }));
    return scene;
}
} // namespace wm::wm5

#pragma once

#include "Import/Model/ImportContext.h"
#include "Import/WildMagic/Cursor.h"
#include <Wildmere/Graphics/Terrain/Terrain.h>

namespace wm::wm5
{
/// A terrain's pages, whose bytes it borrows.
struct HeightGrid
{
    struct Page
    {
        std::uint32_t row = 0, column = 0;
        std::span<const std::byte> samples;
    };

    /// Reads the three floats that a header and a Terrain's record have alike.
    void ReadScales(Cursor& cursor);
    /// Whether our terrains can have pages of that size.
    [[nodiscard]] bool HasUsualSide() const noexcept;

    /// Elevations, with the greatest y in the top row, as a map has north.
    [[nodiscard]] TexturePtr ToImage(ImportContext& context) const;
    /// Turned so that +Z is up, and with all of its pages.
    [[nodiscard]] TerrainPtr ToTerrain(VisualEffectInstancePtr effect, ImportContext& context) const;

    std::uint32_t rows = 0, columns = 0;
    std::uint32_t side = 0; ///< Of a page, in samples.
    float lowest = 0.0f, highest = 0.0f, spacing = 0.0f;
    std::vector<Page> pages{}; ///< Where there is none, the ground is at its lowest.
};

/// A terrain's files have no signature.
[[nodiscard]] bool IsTerrainName(const std::filesystem::path& file);
/// HeightGrid::ToImage of a header, which ResolveFile looks for, and the pages beside it. Warnings go to the log.
[[nodiscard]] TexturePtr LoadHeights(const std::filesystem::path& file);
} // namespace wm::wm5

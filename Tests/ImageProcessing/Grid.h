#pragma once

#include "Support/Drawing.h"

namespace wm::test
{
/// One channel on the CPU, with the boundaries and the mask as the manual words them.
struct Grid
{
    Int3 size;
    ImageField field{.format = TextureFormat::R32F};
    std::vector<float> values{};
    std::vector<bool> masked{}; ///< Empty for none.

    [[nodiscard]] bool IsVolume() const { return size.z > 1; }
    [[nodiscard]] std::size_t Index(const Int3& cell) const;
    [[nodiscard]] std::vector<Int3> ListCells() const;
    [[nodiscard]] float Near(const Int3& cell, const Int3& offset) const;
    /// The values within a box about a cell, x first.
    [[nodiscard]] std::vector<float> Around(const Int3& cell, const Int3& radius) const;
    /// Replaces each free cell's value at once.
    void Step(const std::function<float(const Int3& cell)>& rule);

    /// Seeded, from 0 to 1.
    Grid& Scatter();
    Grid& MaskSome();
    /// Null if there is no mask.
    [[nodiscard]] TexturePtr MakeMask() const;
    /// As the first field, before `fields`.
    [[nodiscard]] std::unique_ptr<ImageProcessing> Upload(Renderer& renderer,
                                                          std::vector<ImageField> fields = {}) const;
    [[nodiscard]] testing::AssertionResult Equals(std::span<const float> found, float slack = 1e-5f) const;
};

/// Neither has a side that is a power of two, and the volume's last row of tiles is not full.
inline constexpr std::array<Int3, 2> gGridSizes{{{13, 9, 1}, {6, 5, 7}}};

/// An effect whose pixel shader has these outputs and this body.
[[nodiscard]] VisualEffectInstancePtr MakeStep(std::string_view declarations, std::string_view outputs,
                                               std::string_view body);
} // namespace wm::test

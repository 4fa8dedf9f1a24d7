#pragma once

#include <Wildmere/Graphics/SceneGraph/Visual.h>
#include <Wildmere/Mathematics/Shapes/Faceted.h>

namespace wm
{
template <class Real>
class BSplineVolume;

/// Bends a visual as a B-spline volume bends a box. It keeps the geometry that the visual has at first, and never
/// changes that: the visual gets one more vertex stream, of positions and of any normals, tangents and binormals, and
/// loses its coarser levels.
class FreeFormDeformation
{
public:
    /// The box is in model space; by default it is that of the vertices, thickened if they are flat. Throws Error
    /// unless the visual has positions in system memory, and the box has volume.
    explicit FreeFormDeformation(VisualPtr visual, const std::optional<AxisAlignedBox3<float>>& box = std::nullopt);

    /// BSplineVolume::FromBox makes of this a volume that changes nothing.
    [[nodiscard]] const AxisAlignedBox3<float>& GetBox() const noexcept { return mBox; }

    /// Takes the box's x, y and z for the volume's u, v and w. A vertex outside it moves as its nearest point does.
    void Apply(const BSplineVolume<float>& volume) const;

private:
    VisualPtr mVisual;
    GeometryPtr mRest;
    AxisAlignedBox3<float> mBox;
};
} // namespace wm

#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/SceneGraph/Geometry.h>
#include <Wildmere/Graphics/SceneGraph/Spatial.h>

namespace wm
{
/// A leaf of the scene graph: geometry, and the effect instance that draws it. Clones share both.
class Visual : public Spatial
{
    WM_OBJECT(Visual, Spatial)
    Visual() noexcept;
    explicit Visual(GeometryPtr geometry, VisualEffectInstancePtr effect = nullptr) noexcept;

    void SetGeometry(GeometryPtr geometry) noexcept;
    [[nodiscard]] const GeometryPtr& GetGeometry() const noexcept { return mGeometry; }

    /// A visual with geometry and no effect instance is an Error when drawn.
    void SetEffectInstance(VisualEffectInstancePtr effect) noexcept { mEffect = std::move(effect); }
    [[nodiscard]] const VisualEffectInstancePtr& GetEffectInstance() const noexcept { return mEffect; }

    /// An opaque visual does unless it is told not to.
    void SetCastsShadows(bool casts) noexcept { mCastsShadows = casts; }
    [[nodiscard]] bool CastsShadows() const noexcept { return mCastsShadows; }

    // These four change only this visual, and need it to have geometry.
    /// Drops its coarser levels. Throws Error if the range is beyond the buffer.
    void SetDrawRange(DrawRange range);
    /// See GeometryOptions::pixelWidth.
    void SetPixelWidth(float pixels);
    /// In place of the vertices' own bound, as for a shader that moves them.
    void SetModelBound(const Bound& bound);
    /// Computes the bound from the vertices again. Call it after moving them.
    void UpdateModelBound();
    /// Of the pose, if a skin or morphs deform it.
    [[nodiscard]] Bound GetModelBound() const noexcept;
    /// The vertices in model space, morphed and skinned as of the last Update. Throws Error unless they are in system
    /// memory.
    [[nodiscard]] std::vector<Float3> ComputePositions() const;
    /// As its geometry's; with none, there are no triangles.
    [[nodiscard]] std::uint32_t GetTriangleCount() const noexcept;
    [[nodiscard]] std::array<std::uint32_t, 3> GetTriangle(std::uint32_t triangle) const;

    /// Overrides a constant of the effect instance for this visual alone; null ends the override. With an `object`
    /// constant the visual stays instanced. Throws Error if its effect declares no such constant, or the value does not
    /// fit. Overrides outlast a change of effect, and apply wherever the name is declared.
    void SetConstant(std::string_view name, ShaderFloatPtr constant);
    template <ShaderValue T>
    void SetConstant(std::string_view name, const T& value)
    {
        if (ShaderFloat* own = FindPlainConstant(name, detail::CountValueBytes(value)))
            own->Set(value);
        else
            SetConstant(name, Make<ShaderFloat>(value));
    }
    /// The override, or null.
    [[nodiscard]] ShaderFloatPtr FindConstant(std::string_view name) const;

    void Serialize(Archive& archive) override;

protected:
    /// For a class that makes its geometry again when it is loaded.
    void SerializeWithoutGeometry(Archive& archive);

private:
    void NoteGeometry() noexcept;
    void Select(Selection& selection) const override;
    Geometry& EditGeometry();
    [[nodiscard]] ShaderFloat* FindPlainConstant(std::string_view name, std::size_t bytes) const;

    GeometryPtr mGeometry;
    VisualEffectInstancePtr mEffect;
};

using VisualPtr = std::shared_ptr<Visual>;
} // namespace wm

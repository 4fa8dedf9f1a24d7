#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include "Controllers/Deform.h"
#include "Effects/Declarations.h"
#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
const ShaderFloatPtr* FindOverride(const Visual& visual, std::string_view name) noexcept
{
    const auto overrides = SceneStorage::GetOverrides(visual);
    const auto found = std::ranges::find(overrides, name, &ConstantOverride::name);
    return found == overrides.end() ? nullptr : &found->constant;
}
} // namespace

Visual::Visual() noexcept : Spatial(IsVisual) {}

Visual::Visual(GeometryPtr geometry, VisualEffectInstancePtr effect) noexcept
    : Spatial(IsVisual), mGeometry(std::move(geometry)), mEffect(std::move(effect))
{
    NoteGeometry();
}

void Visual::SetGeometry(GeometryPtr geometry) noexcept
{
    mGeometry = std::move(geometry);
    Set(Posed, false);
    NoteGeometry();
    MarkChanged();
}

void Visual::SetDrawRange(DrawRange range)
{
    Geometry& geometry = EditGeometry();
    // A range inside the bounded one has been checked, and is bounded, already.
    const std::optional<DrawRange> bounded = geometry.mBoundedRange;
    if (!bounded || range.first < bounded->first ||
        std::uint64_t{range.first} + range.count > bounded->first + bounded->count)
    {
        geometry.CheckRange(range);
        if (bounded)
        {
            geometry.mBound = geometry.ComputeBound(range);
            geometry.mBoundedRange = range;
        }
    }
    geometry.mRange = range;
    geometry.mLevels.clear();
}

void Visual::SetPixelWidth(float pixels)
{
    Geometry& geometry = EditGeometry();
    geometry.CheckPixelWidth(pixels);
    geometry.mPixelWidth = pixels;
}

void Visual::SetModelBound(const Bound& bound)
{
    Geometry& geometry = EditGeometry();
    geometry.mBound = bound;
    geometry.mBoundedRange.reset();
}

void Visual::UpdateModelBound()
{
    Geometry& geometry = EditGeometry();
    geometry.CheckRange(geometry.mRange);
    geometry.mBound = geometry.ComputeBound(geometry.mRange);
    geometry.mBoundedRange = geometry.mRange;
}

Bound Visual::GetModelBound() const noexcept
{
    const Bound* bound = SceneStorage::FindModelBound(*this);
    return bound != nullptr ? *bound : Bound();
}

std::vector<Float3> Visual::ComputePositions() const
{
    return Deformer::ComputePositions(*this);
}

std::uint32_t Visual::GetTriangleCount() const noexcept
{
    return mGeometry ? mGeometry->GetTriangleCount() : 0;
}

std::array<std::uint32_t, 3> Visual::GetTriangle(std::uint32_t triangle) const
{
    WM_ASSERT(mGeometry != nullptr, "triangle {} of a visual with no geometry", triangle);
    return mGeometry->GetTriangle(triangle);
}

void Visual::SetConstant(std::string_view name, ShaderFloatPtr constant)
{
    if (constant && mEffect && mEffect->GetEffect())
    {
        const fx::EffectDescription& effect = mEffect->GetEffect()->GetDescription();
        CheckFit(effect, effect.constants[wm::FindConstant(effect, name)], *constant);
    }
    std::vector<ConstantOverride>& overrides = GetExtras().overrides;
    if (!constant)
        std::erase_if(overrides, [&](const ConstantOverride& entry) { return entry.name == name; });
    else if (const auto found = std::ranges::find(overrides, name, &ConstantOverride::name); found != overrides.end())
        found->constant = std::move(constant);
    else
        overrides.push_back({std::string(name), std::move(constant)});
    mFlags |= Overrides;
}

ShaderFloatPtr Visual::FindConstant(std::string_view name) const
{
    const ShaderFloatPtr* found = FindOverride(*this, name);
    return found != nullptr ? *found : nullptr;
}

void Visual::Serialize(Archive& archive)
{
    SerializeWithoutGeometry(archive);
    archive(mGeometry);
    if (archive.IsLoading())
        NoteGeometry();
}

void Visual::SerializeWithoutGeometry(Archive& archive)
{
    Spatial::Serialize(archive);
    std::vector<ConstantOverride> none;
    std::vector<ConstantOverride>& overrides = Has(Overrides) ? mExtras->overrides : none;
    archive(mEffect, overrides, mCastsShadows);
    if (!archive.IsLoading())
        return;
    std::erase_if(overrides, [](const ConstantOverride& entry) { return !entry.constant; });
    if (!none.empty())
    {
        GetExtras().overrides = std::move(none);
        mFlags |= Overrides;
    }
}

void Visual::NoteGeometry() noexcept
{
    if (mGeometry && !mGeometry->GetLevels().empty())
        Set(Selects, true);
}

void Visual::Select(Selection& selection) const
{
    const float allowed = selection.GetAllowedError(*this);
    for (const DetailLevel& level : mGeometry ? mGeometry->GetLevels() : std::span<const DetailLevel>())
    {
        if (level.error < allowed)
            selection.geometry = level.geometry.get();
    }
}

Geometry& Visual::EditGeometry()
{
    WM_ASSERT(mGeometry, "the visual '{}' has no geometry", GetName());
    if (mGeometry.use_count() > 1)
        mGeometry = Clone(mGeometry);
    MarkChanged();
    return const_cast<Geometry&>(*mGeometry); // no one else can see it
}

ShaderFloat* Visual::FindPlainConstant(std::string_view name, std::size_t bytes) const
{
    const ShaderFloatPtr* found = FindOverride(*this, name);
    return found != nullptr && IsOverwritable(*found, bytes) ? found->get() : nullptr;
}
} // namespace wm

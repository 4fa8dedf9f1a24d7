#include "ImageProcessing/FieldSet.h"

#include "GlobalEffects/Borrowing.h"
#include "ImageProcessing/TextureSize.h"
#include "LocalEffects/StockEffects.h"

#include <algorithm>
#include <limits>

namespace wm
{
namespace
{
FieldSet::Layout LayOut(const ImageField& field, const ImageTiling& tiling)
{
    using Limits = std::numeric_limits<std::int32_t>;
    FieldSet::Layout layout{.size = tiling.GetSize(), .tilesAcross = tiling.GetTileCount().x};
    const std::array sides{field.left, field.right, field.top, field.bottom, field.front, field.back};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        const ImageBoundary low = sides[2 * axis].value_or(field.boundary);
        const ImageBoundary high = sides[2 * axis + 1].value_or(field.boundary);
        layout.lowest[axis] = low.kind == BoundaryKind::Dirichlet ? 0 : Limits::min();
        layout.highest[axis] = high.kind == BoundaryKind::Dirichlet ? layout.size[axis] - 1 : Limits::max();
        layout.sides[2 * axis] = low.value;
        layout.sides[2 * axis + 1] = high.value;
    }
    return layout;
}

TexturePtr MakeFieldTexture(const ImageField& field, const ImageTiling& tiling)
{
    const TextureFormatInfo& info = GetInfo(field.format);
    if (info.depth || info.blockSide > 1 || info.blockBytes == 3)
        throw Error("the field '{}' cannot have the format {}, which is not a colour target's", field.name, info.name);
    const Texture2DPtr texture = MakeTexture(field.format, tiling.GetTextureSize(), {.renderable = true});
    texture->SetName(field.name);
    return texture;
}
} // namespace

FieldSet::FieldSet(Renderer& renderer, const ImageTiling& tiling, std::span<const ImageField> fields,
                   TexturePtr offsets)
    : mRenderer(renderer), mOffsets(std::move(offsets)), mImport(CreateStockInstance(StockEffect::ImageFilters))
{
    for (const ImageField& field : fields)
    {
        if (field.name.empty() || TryFind(field.name) != nullptr)
            throw Error("each field needs a name of its own, and '{}' is not", field.name);
        mFields.push_back({field.name, LayOut(field, tiling), field.masked, MakeFieldTexture(field, tiling),
                           MakeFieldTexture(field, tiling)});
    }
    // A device that lacks the memory says so now.
    for (Field& field : mFields)
    {
        for (int turn = 0; turn < 2; ++turn)
        {
            renderer.Bind(*FindTarget(std::array{&field}, Cells::All));
            std::swap(field.current, field.next);
        }
    }
}

FieldSet::Field* FieldSet::TryFind(std::string_view name) noexcept
{
    const auto found = std::ranges::find(mFields, name, &Field::name);
    return found != mFields.end() ? &*found : nullptr;
}

FieldSet::Field& FieldSet::Find(std::string_view name)
{
    if (Field* found = name.empty() ? &mFields.front() : TryFind(name))
        return *found;
    std::string names;
    for (const Field& field : mFields)
        names += Format("{}'{}'", names.empty() ? "" : ", ", field.name);
    throw Error("there is no field '{}'; the image has {}", name, names);
}

void FieldSet::Fill(Field& field, const TexturePtr& texels)
{
    if (texels != field.next)
        CopyToNext(field, texels);
    std::swap(field.current, field.next);
    if (mIsMasked)
        CopyToNext(field, field.current);
}

FieldSet::Field& FieldSet::Duplicate(Field& field)
{
    if (!field.duplicate)
    {
        const auto make = [&like = *field.current] {
            return Make<Texture2D>(like.GetFormat(), like.GetWidth(), like.GetHeight(),
                                   TextureOptions{.renderable = true});
        };
        field.duplicate = std::make_unique<Field>(Field{field.name, field.layout, field.masked, make(), make()});
    }
    Fill(*field.duplicate, field.current);
    return *field.duplicate;
}

void FieldSet::SetMask(const TexturePtr& texels)
{
    if (!texels)
    {
        mIsMasked = false;
        mMaskData = nullptr;
        return;
    }
    if (!mMask)
    {
        mMask = Make<RenderTarget>(RenderTargetOptions{
            .width = texels->GetWidth(), .height = texels->GetHeight(), .colors = {TextureFormat::R8}});
        mMask->SetName("image mask");
    }
    if (texels != mMask->GetColorTexture())
    {
        Import("Mask", texels, mMask);
        mMaskData = texels->HasData() ? texels : nullptr;
        mMaskLosses = mRenderer.GetDeviceLossCount();
    }
    mIsMasked = true;
    for (Field& field : mFields)
        CopyToNext(field, field.current);
}

void FieldSet::Advance(std::span<Field* const> fields, const VisualEffectInstancePtr& effect)
{
    if (mIsMasked && mMaskLosses != mRenderer.GetDeviceLossCount())
        RestoreMask();
    const OverrideStates states{.alpha = AlphaState{},
                                .depth = DepthState{mIsMasked ? DepthTest::NearerOrEqual : DepthTest::Pass, false}};
    DrawTo(mRenderer, FindTarget(fields, mIsMasked ? Cells::Free : Cells::All),
           [&] { mScreen.Cover(mRenderer, effect, states); });
    for (Field* field : fields)
        std::swap(field->current, field->next);
}

const RenderTargetPtr& FieldSet::FindTarget(std::span<Field* const> fields, Cells cells)
{
    const TexturePtr depth = cells == Cells::Free ? mMask->GetDepthTexture() : nullptr;
    for (const RenderTargetPtr& target : mTargets)
    {
        if (target->GetDepthTexture() == depth &&
            std::ranges::equal(target->GetColorAttachments(), fields, {}, &Attachment::texture, &Field::next))
            return target;
    }
    std::vector<Attachment> colors;
    for (const Field* field : fields)
        colors.push_back({field->next});
    mTargets.push_back(Make<RenderTarget>(std::move(colors), Attachment{depth}));
    mTargets.back()->SetName(fields.front()->name);
    return mTargets.back();
}

void FieldSet::RestoreMask()
{
    if (!mMaskData)
        throw Error("an image's mask was lost with the device, and has no copy in system memory; call SetMask again");
    SetMask(TexturePtr(mMaskData));
}

void FieldSet::CopyToNext(Field& field, const TexturePtr& texels)
{
    Import("Copy", texels, FindTarget(std::array{&field}, Cells::All));
}

void FieldSet::Import(std::string_view technique, const TexturePtr& texels, const RenderTargetPtr& target)
{
    mImport->SetTechnique(technique);
    mImport->SetTexture("source", texels);
    const ScopeExit release([&] { mImport->SetTexture("source", nullptr); });
    DrawTo(mRenderer, target, [&] { mScreen.Cover(mRenderer, mImport, {.depth = DepthState{DepthTest::Pass, true}}); });
}
} // namespace wm

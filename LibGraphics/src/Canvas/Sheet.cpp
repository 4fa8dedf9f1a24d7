#include "Canvas/Sheet.h"

#include "GlobalEffects/Borrowing.h"
#include "LocalEffects/StockEffects.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>

namespace wm
{
Canvas::Sheet::Sheet() : mClips{{-1e9f, -1e9f, 1e9f, 1e9f}} {}

void Canvas::Sheet::Add(std::span<const CanvasVertex> vertices, std::span<const std::uint32_t> indices, float zoom,
                        const Paint& paint)
{
    WM_ASSERT(!paint.texture || paint.texture->GetTextureType() == TextureType::Texture2D,
              "a canvas cannot show the texture '{}', which is not 2D", paint.texture->GetName());
    const Float4 clip = mClips.back();
    const auto allAre = [&](const auto& test) {
        return std::ranges::all_of(vertices, [&](const CanvasVertex& vertex) { return test(vertex.position * zoom); });
    };
    if (indices.empty() || allAre([&](const Float2& at) { return at.y < clip.y; }) ||
        allAre([&](const Float2& at) { return at.y > clip.w; })) // most of a list that scrolls
        return;

    Run& run = FindRun(paint);
    const auto first = static_cast<std::uint32_t>(mVertices.size());
    for (const auto& [position, texCoord, color] : vertices)
        mVertices.push_back({{position * zoom, texCoord, color}, clip, static_cast<float>(paint.filling)});
    for (const std::uint32_t index : indices)
        mIndices.push_back(first + index);
    run.range.count = static_cast<std::uint32_t>(mIndices.size()) - run.range.first;
    mIsUploaded = false;
}

void Canvas::Sheet::AddQuad(const CanvasRect& place, const CanvasRect& part, const Float4& color, float zoom,
                            const Paint& paint)
{
    const auto corner = [&](float right, float down) {
        return CanvasVertex{{place.x + right * place.width, place.y + down * place.height},
                            {part.x + right * part.width, part.y + down * part.height},
                            color};
    };
    Add(std::array{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)}, std::array{0U, 1U, 2U, 2U, 1U, 3U}, zoom,
        paint);
}

void Canvas::Sheet::PushClip(const Float4& limits)
{
    const Float4 outer = mClips.back();
    mClips.push_back({std::max(outer.x, limits.x), std::max(outer.y, limits.y), std::min(outer.z, limits.z),
                      std::min(outer.w, limits.w)});
}

void Canvas::Sheet::PopClip()
{
    WM_ASSERT(mClips.size() > 1, "PopClip was called without PushClip");
    mClips.pop_back();
}

void Canvas::Sheet::Draw(Renderer& renderer)
{
    if (mRuns.empty())
        return;
    if (!mIsUploaded)
        Upload();
    const auto camera = BorrowCamera(renderer, mCamera);
    const auto states = BorrowStates(renderer, {.depth = DepthState{DepthTest::Pass, false}});
    VisualEffectInstance& effect = *mVisual.GetEffectInstance();
    for (const Run& run : mRuns)
    {
        effect.SetTexture("image", run.image.texture);
        effect.SetSampler(
            "image",
            {.magnify = run.image.filter, .minify = run.image.filter, .wrap = {Wrap::Clamp, Wrap::Clamp, Wrap::Clamp}});
        effect.SetTexture("glyphs", run.glyphs.texture);
        mVisual.SetDrawRange(run.range);
        renderer.Draw(mVisual);
    }
    effect.SetTexture("image", nullptr);
    effect.SetTexture("glyphs", nullptr);
}

void Canvas::Sheet::Clear() noexcept
{
    mVertices.clear();
    mIndices.clear();
    mRuns.clear();
    mClips.resize(1);
}

Canvas::Sheet::Run& Canvas::Sheet::FindRun(const Paint& paint)
{
    const auto slot = paint.filling == Filling::Glyph ? &Run::glyphs : &Run::image;
    const auto clashes = [&](const Paint& held) {
        return paint.texture && held.texture && (held.texture != paint.texture || held.filter != paint.filter);
    };
    if (mRuns.empty() || clashes(mRuns.back().*slot))
        mRuns.push_back({{static_cast<std::uint32_t>(mIndices.size()), 0}});
    if (paint.texture && !(mRuns.back().*slot).texture)
        mRuns.back().*slot = paint;
    return mRuns.back();
}

void Canvas::Sheet::Upload()
{
    if (!mVisual.GetEffectInstance())
        mVisual.SetEffectInstance(CreateStockInstance(StockEffect::Canvas));
    if (!mVertexBuffer || mVertexBuffer->GetCount() < mVertices.size() || mIndexBuffer->GetCount() < mIndices.size())
    {
        using enum AttributeType;
        const VertexFormat format{{VertexSemantic::Position, Float32x2},
                                  {VertexSemantic::TexCoord0, Float32x2},
                                  {VertexSemantic::Color0, Float32x4},
                                  {VertexSemantic::Custom0, Float32x4},
                                  {VertexSemantic::Custom1, Float32}};
        mIndexBuffer = Make<IndexBuffer>(IndexType::UInt32, mIndices.capacity(), Usage::Streaming);
        mVertexBuffer = Make<VertexBuffer>(format, mVertices.capacity(), Usage::Streaming);
        mVisual.SetGeometry(Make<Geometry>(GeometryOptions{
            .vertices = {mVertexBuffer}, .indices = mIndexBuffer, .range = DrawRange(), .bound = Bound()}));
    }
    const auto copy = [](std::span<const std::byte> bytes, Resource& buffer) {
        detail::CopyBytes(bytes, buffer.Edit({0, bytes.size()}).data());
    };
    copy(std::as_bytes(std::span(mVertices)), *mVertexBuffer);
    copy(std::as_bytes(std::span(mIndices)), *mIndexBuffer);
    mIsUploaded = true;
}
} // namespace wm

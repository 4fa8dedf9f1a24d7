#include "GlobalEffects/Forward/AmbientOcclusion.h"

#include "GlobalEffects/Borrowing.h"
#include "LocalEffects/StockEffects.h"

namespace wm
{
AmbientOcclusion::AmbientOcclusion()
    : mGather(CreateStockInstance(StockEffect::Occlusion, "Gather")),
      mBlur(CreateStockInstance(StockEffect::Occlusion, "Blur"))
{
}

PixelSize AmbientOcclusion::GetSize(PixelSize view) noexcept
{
    constexpr std::uint32_t mostRows = 400;
    return view / (view / mostRows).height;
}

const TexturePtr& AmbientOcclusion::Draw(Renderer& renderer, const VisibleSet& visibleSet, PixelSize view,
                                         const OcclusionSettings& settings, float depthUnit)
{
    const PixelSize size = GetSize(view);
    DrawTo(renderer, FitTarget(mDepth, "occlusion's depth", size, TextureFormat::Depth32F), [&] {
        renderer.ClearDepthBuffer();
        renderer.Draw(visibleSet, {.mode = DrawMode::Depth});
    });

    mGather->SetTexture("sceneDepth", mDepth->GetDepthTexture());
    mGather->SetConstant("viewFromClip", Inverse(renderer.GetCamera()->GetProjectionMatrix()).value_or(HMatrix()));
    mGather->SetConstant("radius", settings.radius);
    mGather->SetConstant("depthUnit", depthUnit);
    DrawTo(renderer, FitTarget(mResult, "occlusion", size), [&] { mScreen.Cover(renderer, mGather); });

    FitTarget(mHalfBlurred, "half-blurred occlusion", size);
    for (const bool last : {false, true})
    {
        mBlur->SetTexture("source", (last ? mHalfBlurred : mResult)->GetColorTexture());
        mBlur->SetConstant("direction", last ? Float2{0.0f, 1.0f} : Float2{1.0f, 0.0f});
        mBlur->SetOption("isLastBlur", last ? 1.0 : 0.0);
        DrawTo(renderer, last ? mResult : mHalfBlurred, [&] { mScreen.Cover(renderer, mBlur); });
    }
    return mResult->GetColorTexture();
}
} // namespace wm

#include "GlobalEffects/Forward/PostChain.h"

#include "GlobalEffects/Borrowing.h"
#include "LocalEffects/StockEffects.h"

#include <algorithm>

namespace wm
{
PostChain::PostChain()
    : mDevelop(CreateStockInstance(StockEffect::Develop)),
      mFxaa(CreateStockInstance(StockEffect::Fxaa)),
      mBloom(CreateStockInstance(StockEffect::Bloom))
{
}

void PostChain::Draw(Renderer& renderer, const TexturePtr& radiance, const ForwardSettings& settings)
{
    mSteps.assign(settings.radianceEffects.begin(), settings.radianceEffects.end());
    mSteps.push_back(mDevelop);
    if (settings.fxaa)
        mSteps.push_back(mFxaa);
    mSteps.insert(mSteps.end(), settings.displayEffects.begin(), settings.displayEffects.end());
    if (mSteps.size() == 1)
        mPictures = {};
    if (settings.bloom == 0.0f)
        mBloomLevels.clear();

    TexturePtr picture = radiance;
    for (std::size_t step = 0; step < mSteps.size(); ++step)
    {
        if (mSteps[step] == mDevelop)
        {
            mDevelop->SetTexture("radiance", picture);
            mDevelop->SetTexture("bloom", settings.bloom > 0.0f ? DrawBloom(renderer, picture) : nullptr);
            mDevelop->SetOption("hasBloom", settings.bloom > 0.0f ? 1.0 : 0.0);
            mDevelop->SetConstant("backdrop", renderer.GetClearColor());
            mDevelop->SetConstant("bloomShare", settings.bloom);
        }
        const auto source = BorrowViewTexture(renderer, "SceneColor", picture);
        const auto cover = [&] { mScreen.Cover(renderer, mSteps[step], {.alpha = AlphaState{}}); };
        if (step + 1 == mSteps.size())
        {
            cover();
            break;
        }
        const RenderTargetPtr& target =
            FitTarget(mPictures[step % 2], "picture", {radiance->GetWidth(), radiance->GetHeight()});
        DrawTo(renderer, target, cover);
        picture = target->GetColorTexture();
    }
}

const TexturePtr& PostChain::DrawBloom(Renderer& renderer, const TexturePtr& radiance)
{
    // The smallest level has 4 to 8 rows, so the glow is the same share of the picture at any size.
    PixelSize size{radiance->GetWidth(), radiance->GetHeight()};
    mBloomLevels.resize(std::max<std::size_t>(std::bit_width(size.height), 4) - 3);
    const auto draw = [&](std::string_view technique, const TexturePtr& from, const RenderTargetPtr& to) {
        mBloom->SetTechnique(technique);
        mBloom->SetTexture("source", from);
        DrawTo(renderer, to, [&] { mScreen.Cover(renderer, mBloom); });
    };
    for (std::size_t level = 0; level < mBloomLevels.size(); ++level)
    {
        size = size / 2;
        FitTarget(mBloomLevels[level], "bloom", size);
        draw(level == 0 ? "Clean" : "Halve", level == 0 ? radiance : mBloomLevels[level - 1]->GetColorTexture(),
             mBloomLevels[level]);
    }
    for (std::size_t level = mBloomLevels.size() - 1; level > 0; --level)
        draw("Double", mBloomLevels[level]->GetColorTexture(), mBloomLevels[level - 1]);
    return mBloomLevels.front()->GetColorTexture();
}
} // namespace wm

#include "GlobalEffects/Forward/ScenePasses.h"

#include "GlobalEffects/Borrowing.h"
#include "LocalEffects/StockEffects.h"

namespace wm
{
namespace
{
Attachment MakeSceneAttachment(std::string_view name, PixelSize size, TextureFormat format)
{
    const auto texture = Make<Texture2D>(format, size.width, size.height, TextureOptions{.renderable = true});
    texture->SetName(name);
    return {texture};
}
} // namespace

ScenePasses::ScenePasses()
    : mSky(CreateStockInstance(StockEffect::Sky)),
      mCopy(CreateStockInstance(StockEffect::Compose, "Copy")),
      mAverage(CreateStockInstance(StockEffect::Compose, "Average"))
{
}

const RenderTarget& ScenePasses::Draw(Renderer& renderer, const Request& request)
{
    FitTargets(request);
    const Survey& survey = request.survey;
    const bool copies = survey.readsColor || survey.readsDepth;
    const bool weighs = survey.Has(RenderQueue::Blended) && request.settings.transparency == Transparency::Weighted;
    const auto drawQueue = [&](RenderQueue queue, DrawMode mode = DrawMode::Color) {
        if (survey.Has(queue))
            renderer.Draw(request.visibleSet, {queue, queue, mode});
    };
    const auto drawBlended = [&] {
        drawQueue(RenderQueue::Blended, weighs ? DrawMode::Unweighted : DrawMode::Color);
        request.afterStage(ForwardStage::Blended);
    };
    const auto drawClear = [&] {
        drawQueue(RenderQueue::Refractive);
        if (!weighs)
            drawBlended();
    };

    // Leaving the target resolves it, so it is left only for a stage that must read it.
    DrawTo(renderer, mScene, [&] {
        DrawOpaque(renderer, request);
        if (!copies)
            drawClear();
    });
    if (copies)
        CopyScene(renderer, request);
    const auto color =
        BorrowViewTexture(renderer, "SceneColor", survey.readsColor ? mColorCopy->GetColorTexture() : nullptr);
    const auto depth =
        BorrowViewTexture(renderer, "SceneDepth", survey.readsDepth ? mDepthCopy->GetColorTexture() : nullptr);
    const auto hasColor = BorrowViewConstant(renderer, "HasSceneColor", survey.readsColor ? mYes : nullptr);
    if (copies)
        DrawTo(renderer, mScene, drawClear);
    if (weighs)
    {
        DrawWeighted(renderer, request);
        DrawTo(renderer, mScene, [&] {
            mScreen.Cover(renderer, mAverage);
            drawBlended();
        });
    }
    return *mScene;
}

void ScenePasses::FitTargets(const Request& request)
{
    if (request.settings.transparency != Transparency::Weighted && mWeighted)
    {
        mWeighted.reset();
        mAverage = CreateStockInstance(StockEffect::Compose, "Average"); // the old one holds its textures
    }
    // Once anything has needed the depth resolved it stays so, as what is in view changes from frame to frame.
    const bool resolvesDepth = request.keepsDepth || request.survey.readsDepth;
    if (HasSize(mScene, request.size) && mScene->GetSamples() == request.settings.samples &&
        (mScene->GetDepthAttachment().resolved || !resolvesDepth))
        return;
    Attachment depth = MakeSceneAttachment("scene depth", request.size, TextureFormat::Depth32FStencil8);
    depth.resolved = resolvesDepth;
    mScene =
        Make<RenderTarget>(std::vector{MakeSceneAttachment("scene radiance", request.size, TextureFormat::RGBA16F)},
                           depth, request.settings.samples);
    mScene->SetName("scene");
    mWeighted.reset();
}

void ScenePasses::DrawOpaque(Renderer& renderer, const Request& request)
{
    const ForwardSettings& settings = request.settings;
    renderer.ClearBuffers();
    if ((settings.sky && settings.environment) || settings.toneMapping != ToneMapping::Off ||
        settings.fog.density > 0.0f)
    {
        mSky->SetConstant("backdrop", renderer.GetClearColor());
        mScreen.Cover(renderer, mSky);
    }
    request.afterStage(ForwardStage::Background);
    {
        const auto texture = BorrowViewTexture(renderer, "Occlusion", request.occlusion);
        const auto occluded = BorrowViewConstant(renderer, "HasOcclusion", request.occlusion ? mYes : nullptr);
        renderer.Draw(request.visibleSet, {.lastQueue = RenderQueue::Opaque});
    }
    request.afterStage(ForwardStage::Opaque);
}

void ScenePasses::CopyScene(Renderer& renderer, const Request& request)
{
    const auto copy = [&](const TexturePtr& from, const RenderTargetPtr& to) {
        mCopy->SetTexture("source", from);
        DrawTo(renderer, to, [&] { mScreen.Cover(renderer, mCopy); });
    };
    if (request.survey.readsColor)
        copy(mScene->GetColorTexture(),
             FitTarget(mColorCopy, "opaque radiance", request.size, TextureFormat::RGBA16F, gAllLevels));
    if (request.survey.readsDepth)
        copy(mScene->GetDepthTexture(), FitTarget(mDepthCopy, "opaque depth", request.size, TextureFormat::R32F));
}

void ScenePasses::DrawWeighted(Renderer& renderer, const Request& request)
{
    if (!mWeighted)
    {
        mWeighted = Make<RenderTarget>(
            std::vector{MakeSceneAttachment("weighted radiance", request.size, TextureFormat::RGBA16F),
                        MakeSceneAttachment("weights", request.size, TextureFormat::R16F)},
            Attachment{.texture = mScene->GetDepthTexture(), .resolved = false}, mScene->GetSamples());
        mWeighted->SetName("weighted transparency");
        mAverage->SetTexture("source", mWeighted->GetColorTexture(0));
        mAverage->SetTexture("weights", mWeighted->GetColorTexture(1));
    }
    DrawTo(renderer, mWeighted, [&] {
        const auto nothing = BorrowClearColor(renderer, {0.0f, 0.0f, 0.0f, 1.0f});
        renderer.ClearColorBuffer();
        renderer.Draw(request.visibleSet, {RenderQueue::Blended, RenderQueue::Blended, DrawMode::Weighted});
    });
}
} // namespace wm

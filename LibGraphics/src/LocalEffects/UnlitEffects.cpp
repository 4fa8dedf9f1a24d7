#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>

#include "LocalEffects/StockEffects.h"

#include <Wildmere/Graphics/ShaderFloats/MaterialConstants.h>

namespace wm
{
namespace
{
/// TwoTextures.fx's option.
enum class Combination : std::uint8_t
{
    Add,
    Multiply,
    Screen
};

VisualEffectInstancePtr CreateMapped(StockEffect effect, TexturePtr texture)
{
    VisualEffectInstancePtr instance = CreateStockInstance(effect);
    instance->SetTexture("map", std::move(texture));
    return instance;
}

VisualEffectInstancePtr CreateCombined(Combination combination, TexturePtr first, TexturePtr second)
{
    VisualEffectInstancePtr instance = CreateStockInstance(StockEffect::TwoTextures);
    instance->SetOption("combination", static_cast<int>(combination));
    instance->SetTexture("map0", std::move(first));
    instance->SetTexture("map1", std::move(second));
    return instance;
}

VisualEffectInstancePtr AddDiffuse(VisualEffectInstancePtr instance, MaterialPtr material)
{
    instance->SetConstant("diffuse", Make<MaterialDiffuseConstant>(std::move(material)));
    return instance;
}
} // namespace

VisualEffectInstancePtr DefaultEffect::CreateInstance(std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateStockInstance(StockEffect::Flat);
}

VisualEffectInstancePtr VertexColor3Effect::CreateInstance(std::source_location where)
{
    const detail::CallerScope caller(where);
    VisualEffectInstancePtr instance = CreateStockInstance(StockEffect::VertexColor);
    instance->SetOption("opaque", 1);
    return instance;
}

VisualEffectInstancePtr VertexColor4Effect::CreateInstance(std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateStockInstance(StockEffect::VertexColor);
}

VisualEffectInstancePtr VertexColor4TextureEffect::CreateInstance(TexturePtr texture, std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateMapped(StockEffect::VertexColorTexture, std::move(texture));
}

VisualEffectInstancePtr MaterialEffect::CreateInstance(MaterialPtr material, std::source_location where)
{
    const detail::CallerScope caller(where);
    return AddDiffuse(CreateStockInstance(StockEffect::Flat), std::move(material));
}

VisualEffectInstancePtr MaterialTextureEffect::CreateInstance(MaterialPtr material, TexturePtr texture,
                                                              std::source_location where)
{
    const detail::CallerScope caller(where);
    return AddDiffuse(CreateMapped(StockEffect::MaterialTexture, std::move(texture)), std::move(material));
}

VisualEffectInstancePtr Texture1DEffect::CreateInstance(TexturePtr texture, std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateMapped(StockEffect::Texture1D, std::move(texture));
}

VisualEffectInstancePtr Texture2DEffect::CreateInstance(TexturePtr texture, std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateMapped(StockEffect::Texture2D, std::move(texture));
}

VisualEffectInstancePtr Texture3DEffect::CreateInstance(TexturePtr texture, std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateMapped(StockEffect::Texture3D, std::move(texture));
}

VisualEffectInstancePtr Texture2AddEffect::CreateInstance(TexturePtr first, TexturePtr second,
                                                          std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateCombined(Combination::Add, std::move(first), std::move(second));
}

VisualEffectInstancePtr Texture2MulEffect::CreateInstance(TexturePtr first, TexturePtr second,
                                                          std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateCombined(Combination::Multiply, std::move(first), std::move(second));
}

VisualEffectInstancePtr Texture2ColorBlendEffect::CreateInstance(TexturePtr first, TexturePtr second,
                                                                 std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateCombined(Combination::Screen, std::move(first), std::move(second));
}
} // namespace wm

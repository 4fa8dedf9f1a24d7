#include "Import/WildMagic/Effects.h"

#include "Import/WildMagic/States.h"
#include "Import/WildMagic/StoredMesh.h"
#include <Wildmere/Graphics/LocalEffects/LightEffects.h>
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/LocalEffects/ParticleEffect.h>
#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>

#include <algorithm>

namespace wm::wm5
{
/// Finds the parts of the first pass of a VisualEffectInstance's record.
class Effects::Source
{
public:
    Source(const Record& instance, Assets& assets, ImportContext& context)
        : mInstance(&instance),
          mEffect(&instance.RequireLink("effect")),
          mPass(&mEffect->RequireLink("techniques", instance.GetNumber("technique")).RequireLink("passes")),
          mAssets(&assets),
          mContext(&context)
    {
    }

    [[nodiscard]] const Record& GetPass() const noexcept { return *mPass; }
    [[nodiscard]] std::string_view GetClass() const noexcept { return mEffect->GetClass(); }

    /// What the first constant that has such a link leads to, or null. The values beside it are only a cache.
    [[nodiscard]] const Record* FindLinked(std::string_view field) const
    {
        for (const std::string_view stage : {"vertex parameters", "pixel parameters"})
        {
            const Record* parameters = mInstance->GetLink(stage);
            for (const Record* constant : parameters ? parameters->GetLinks("constants") : std::vector<const Record*>())
            {
                if (constant != nullptr && constant->Has(field) && constant->GetLink(field) != nullptr)
                    return constant->GetLink(field);
            }
        }
        return nullptr;
    }

    /// Null unless it has one of that type there.
    [[nodiscard]] TexturePtr FindTexture(std::size_t index, TextureType type) const
    {
        const Record* parameters = mInstance->GetLink("pixel parameters");
        const Record* record = parameters ? parameters->GetLink("textures", index) : nullptr;
        const TexturePtr texture = record ? mAssets->GetTexture(*record) : nullptr;
        return texture && texture->GetTextureType() == type ? texture : nullptr;
    }

    [[nodiscard]] SamplerState GetSampler(std::size_t index) const
    {
        return ConvertSampler(mPass->RequireLink("PixelShader"), index, *mContext);
    }

    /// The alpha above which a pixel is drawn, if it is tested so.
    [[nodiscard]] std::optional<float> FindCutoff() const
    {
        constexpr std::uint32_t greater = 4;
        constexpr std::uint32_t greaterOrEqual = 6;
        if (!TestsAlpha())
            return std::nullopt;
        const Record& alpha = mPass->RequireLink("AlphaState");
        if (alpha.GetNumber("comparison") == greater)
            return alpha.GetFloat("reference") + 0.5f / 255.0f;
        return alpha.GetNumber("comparison") == greaterOrEqual ? std::optional(alpha.GetFloat("reference"))
                                                               : std::nullopt;
    }

    [[nodiscard]] bool TestsAlpha() const
    {
        const Record* alpha = mPass->GetLink("AlphaState");
        return alpha != nullptr && alpha->GetFlag("tests");
    }

    /// Of the stock effect with its class's name; with no instance if there is none, or it has shaders of its own.
    [[nodiscard]] Look MakeStockLook() const
    {
        using enum VertexSemantic;
        using enum TextureType;
        const auto is = [&](std::string_view name) { return GetClass() == name; };
        if (mPass->RequireLink("VertexShader").GetFlag("has programs") ||
            mPass->RequireLink("PixelShader").GetFlag("has programs"))
            return {};
        if (GetClass().starts_with("Light"))
            return {MakeLit(), {Normal}};
        if (is("DefaultEffect"))
            return {DefaultEffect::CreateInstance()};
        if (is("MaterialEffect"))
            return {MaterialEffect::CreateInstance(GetMaterial())};
        if (is("VertexColor3Effect"))
            return {VertexColor3Effect::CreateInstance(), {Color0}};
        if (is("VertexColor4Effect"))
            return {VertexColor4Effect::CreateInstance(), {Color0}};
        if (is("VertexColor4TextureEffect"))
            return {AddMaps(VertexColor4TextureEffect::CreateInstance(nullptr)), {Color0, TexCoord0}};
        if (is("MaterialTextureEffect"))
            return {AddMaps(MaterialTextureEffect::CreateInstance(GetMaterial(), nullptr)), {TexCoord0}};
        if (is("Texture1DEffect"))
            return {AddMaps(Texture1DEffect::CreateInstance(nullptr), {"map"}, Texture1D), {TexCoord0}};
        if (is("Texture2DEffect"))
            return {AddMaps(Texture2DEffect::CreateInstance(nullptr)), {TexCoord0}};
        if (is("Texture3DEffect"))
            return {AddMaps(Texture3DEffect::CreateInstance(nullptr), {"map"}, Texture3D), {TexCoord0}};
        const auto combine = [&](VisualEffectInstancePtr instance) {
            return Look{AddMaps(std::move(instance), {"map0", "map1"}), {TexCoord0, TexCoord1}};
        };
        if (is("Texture2AddEffect"))
            return combine(Texture2AddEffect::CreateInstance(nullptr, nullptr));
        if (is("Texture2MulEffect"))
            return combine(Texture2MulEffect::CreateInstance(nullptr, nullptr));
        if (is("Texture2ColorBlendEffect"))
            return combine(Texture2ColorBlendEffect::CreateInstance(nullptr, nullptr));
        return {};
    }

    /// Its diffuse colour and first picture, if it has them.
    [[nodiscard]] MetallicRoughnessMaterial DescribeAsMaterial() const
    {
        MetallicRoughnessMaterial material{.roughness = 0.7f};
        if (const Record* classic = FindLinked("material"))
            material.baseColor = mAssets->GetMaterial(*classic)->diffuse;
        if (const TexturePtr texture = FindTexture(0, TextureType::Texture2D))
            material.baseColorMap = {texture, GetSampler(0)};
        return material;
    }

private:
    [[nodiscard]] MaterialPtr GetMaterial() const
    {
        if (const Record* material = FindLinked("material"))
            return mAssets->GetMaterial(*material);
        Warn(*mContext, ImportAction::Guessed, *mInstance, "it has no material, and gets a white one");
        return Make<Material>();
    }

    [[nodiscard]] VisualEffectInstancePtr MakeLit() const
    {
        using Create = VisualEffectInstancePtr (*)(const LightPtr&, const MaterialPtr&, std::source_location);
        static const std::map<std::string_view, Create> classes{
            {"LightAmbEffect", LightAmbEffect::CreateInstance},
            {"LightDirPerVerEffect", LightDirPerVerEffect::CreateInstance},
            {"LightDirPerPixEffect", LightDirPerPixEffect::CreateInstance},
            {"LightPntPerVerEffect", LightPntPerVerEffect::CreateInstance},
            {"LightPntPerPixEffect", LightPntPerPixEffect::CreateInstance},
            {"LightSptPerVerEffect", LightSptPerVerEffect::CreateInstance},
            {"LightSptPerPixEffect", LightSptPerPixEffect::CreateInstance}};
        const Record* light = FindLinked("light");
        if (light == nullptr)
            Warn(*mContext, ImportAction::Guessed, *mInstance, "it has no light, and gets a white one");
        return classes.at(GetClass())(light ? mAssets->GetLight(*light) : Make<Light>(), GetMaterial(),
                                      std::source_location::current());
    }

    [[nodiscard]] VisualEffectInstancePtr AddMaps(VisualEffectInstancePtr instance,
                                                  std::initializer_list<std::string_view> names = {"map"},
                                                  TextureType type = TextureType::Texture2D) const
    {
        for (std::size_t index = 0; const std::string_view name : names)
        {
            instance->SetTexture(name, FindTexture(index, type));
            instance->SetSampler(name, GetSampler(index++));
            if (!instance->GetTexture(name))
                Warn(*mContext, ImportAction::Guessed, *mInstance,
                     "it lacks a texture of the right type, and reads white");
        }
        return instance;
    }

    const Record* mInstance;
    const Record* mEffect;
    const Record* mPass;
    Assets* mAssets;
    ImportContext* mContext;
};

bool Look::Needs(VertexSemantic semantic) const noexcept
{
    return std::ranges::count(inputs, semantic) != 0;
}

const Look& Effects::GetLook(const Record& visual)
{
    const Record* instance = visual.GetLink("effect instance");
    if (instance == nullptr)
    {
        Warn(*mContext, ImportAction::Guessed, visual, "it has no effect, and gets a plain material");
        return GetPlainLook();
    }
    Look& look = mLooks[instance];
    if (!look.instance)
        look = instance->Blame([&] { return Convert(*instance); });
    return look;
}

const Look& Effects::GetPlainLook()
{
    Look& look = mLooks[nullptr];
    if (!look.instance)
        look.instance = MakePlainMaterial();
    return look;
}

VisualEffectInstancePtr Effects::GetParticleEffect(const Record& particles)
{
    using enum ParticleEffect::Blending;
    const Record* instance = particles.GetLink("effect instance");
    Warn(*mContext, ImportAction::Guessed, particles,
         "it gets the stock particle effect, with any texture that it has");
    if (instance == nullptr)
        return ParticleEffect::CreateInstance();
    const Source source(*instance, *mAssets, *mContext);
    const bool adds = ConvertStates(source.GetPass(), *mContext).alpha.color.target == BlendFactor::One;
    return ParticleEffect::CreateInstance(adds ? Additive : Alpha, source.FindTexture(0, TextureType::Texture2D));
}

Look Effects::Convert(const Record& instance)
{
    const Source source(instance, *mAssets, *mContext);
    const RenderStates states = ConvertStates(source.GetPass(), *mContext);
    Look look = source.MakeStockLook();
    const bool isStock = look.instance != nullptr;
    if (!isStock)
        Warn(*mContext, ImportAction::Dropped, instance,
             "its shaders are Cg assembly, so it gets the stock material; port the effect from its .fx source");
    else if (instance.GetNumber("count of passes") > 1)
        Warn(*mContext, ImportAction::Dropped, instance, "only its first pass is kept");

    // Only the stock material can cut pixels out, and unlit it is no more than a texture.
    const std::optional<float> cutoff = states.alpha.blend ? std::nullopt : source.FindCutoff();
    const bool cuts = cutoff && (!isStock || source.GetClass() == "Texture2DEffect");
    if (source.TestsAlpha() && !cuts)
        Warn(*mContext, ImportAction::Dropped, instance, "its alpha test is dropped");
    if (!isStock || cuts)
    {
        MetallicRoughnessMaterial material = source.DescribeAsMaterial();
        material.unlit = isStock;
        material.alphaMode = cuts ? AlphaMode::Mask : (states.alpha.blend ? AlphaMode::Blend : AlphaMode::Opaque);
        material.alphaCutoff = cutoff.value_or(material.alphaCutoff);
        material.doubleSided = states.cull.face == CullFace::Neither;
        look = {MetallicRoughnessEffect::CreateInstance(material)};
    }
    else
        look.instance->SetTechnique(Format("{}{}", states.alpha.blend ? "Blend" : "Opaque",
                                           states.cull.face == CullFace::Neither ? "DoubleSided" : ""));
    SetStates(*look.instance, states);
    look.instance->SetName(instance.name);
    return look;
}

void Effects::SetStates(VisualEffectInstance& instance, const RenderStates& states)
{
    constexpr std::size_t mostBytesOfEffect = 1U << 20U;
    const VisualTechnique& technique = instance.GetTechnique();
    if (technique.passes.front().states == states)
        return;
    const VisualEffectPtr stock = instance.GetEffect();
    auto variant = std::ranges::find_if(mVariants, [&](const Variant& each) {
        return each.stock == stock && each.technique == technique.name && each.states == states;
    });
    if (variant == mVariants.end())
    {
        mContext->SpendBytes(mostBytesOfEffect);
        const auto copy = Make<VisualEffect>(stock->GetDescription());
        copy->GetStates(static_cast<std::size_t>(&technique - stock->GetTechniques().data())) = states;
        variant = mVariants.insert(variant, {stock, technique.name, states, copy});
    }
    instance.SetEffect(variant->effect);
}
} // namespace wm::wm5

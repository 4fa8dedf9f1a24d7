#include "Import/Gltf/Materials.h"

#include "Import/Gltf/Uri.h"
#include "Import/Model/Text.h"
#include "LocalEffects/LayerMaps.h"

#include <algorithm>

namespace wm::gltf
{
namespace
{
template <class Meaning>
struct SamplerCode
{
    std::size_t code = 0;
    Meaning meaning{};
};

struct Minification
{
    Filter filter = Filter::Linear;
    MipFilter mip = MipFilter::Linear;
};

// OpenGL's numbers. The first of each list is the default.
constexpr std::array<SamplerCode<Wrap>, 3> gWrapCodes{
    {{10497, Wrap::Repeat}, {33071, Wrap::Clamp}, {33648, Wrap::Mirror}}};
constexpr std::array<SamplerCode<Filter>, 2> gMagnifyCodes{{{9729, Filter::Linear}, {9728, Filter::Nearest}}};
constexpr std::array<SamplerCode<Minification>, 6> gMinifyCodes{{{9987, {Filter::Linear, MipFilter::Linear}},
                                                                 {9986, {Filter::Nearest, MipFilter::Linear}},
                                                                 {9985, {Filter::Linear, MipFilter::Nearest}},
                                                                 {9984, {Filter::Nearest, MipFilter::Nearest}},
                                                                 {9729, {Filter::Linear, MipFilter::Off}},
                                                                 {9728, {Filter::Nearest, MipFilter::Off}}}};

template <class Meaning, std::size_t Count>
Meaning ReadSamplerCode(const Json& value, const std::array<SamplerCode<Meaning>, Count>& codes)
{
    const std::size_t given = value.AsSize(codes.front().code);
    for (const auto& [code, meaning] : codes)
        if (code == given)
            return meaning;
    value.Warn(ImportAction::Repaired, Format("{} is not a valid sampler setting; the default is used", given));
    return codes.front().meaning;
}

void ReadSampler(const Json& sampler, SamplerState& state)
{
    const Minification minification = ReadSamplerCode(sampler["minFilter"], gMinifyCodes);
    state.minify = minification.filter;
    state.mip = minification.mip;
    state.magnify = ReadSamplerCode(sampler["magFilter"], gMagnifyCodes);
    state.wrap[0] = ReadSamplerCode(sampler["wrapS"], gWrapCodes);
    state.wrap[1] = ReadSamplerCode(sampler["wrapT"], gWrapCodes);
    // Anisotropic filtering overrides the other settings on most devices.
    if (state.magnify != Filter::Linear || state.minify != Filter::Linear || state.mip != MipFilter::Linear)
        state.anisotropy = 1;
}

AlphaMode ReadAlphaMode(const Json& mode)
{
    const std::string_view name = mode.AsText("OPAQUE");
    if (name == "MASK")
        return AlphaMode::Mask;
    if (name == "BLEND")
        return AlphaMode::Blend;
    if (name != "OPAQUE")
        mode.Warn(ImportAction::Repaired, Format("{} is not an alpha mode; OPAQUE is used", Quote(name)));
    return AlphaMode::Opaque;
}

float ReadUnitFactor(const Json& factor, float fallback = 1.0f)
{
    const float value = factor.AsFloat(fallback);
    if (value < 0.0f || value > 1.0f)
        factor.Warn(ImportAction::Repaired, "a factor outside 0 to 1 is clamped");
    return std::clamp(value, 0.0f, 1.0f);
}

Float4 ReadBaseColor(const Json& factor)
{
    if (factor)
        factor.RequireSize(4);
    Float4 color;
    for (std::size_t i = 0; i < 4; ++i)
        color[i] = ReadUnitFactor(factor.At(i));
    return color;
}
} // namespace

Materials::Entry& Materials::Get(const Json& reference, bool forceUnlit)
{
    const Json materials = (*mDocument)["materials"];
    const std::size_t index = reference ? reference.AsIndex(materials) : materials.GetSize();
    const auto [known, isNew] = mEntries.try_emplace({index, forceUnlit});
    Entry& entry = known->second;
    if (isNew)
    {
        // The default material is one that states nothing, as does the element past the end.
        const Json material = materials.At(index);
        entry.name = material["name"].AsText("");
        entry.place = material.GetPlace();
        entry.description.unlit = forceUnlit || material.GetExtension("KHR_materials_unlit");
        Read(material, entry);
    }
    return entry;
}

void Materials::Read(const Json& material, Entry& entry)
{
    const auto readMap = [&](const Json& info, ImageUse use, MaterialMap& map) { ReadMap(info, use, map, entry); };
    MetallicRoughnessMaterial& description = entry.description;
    const Json pbr = material["pbrMetallicRoughness"];
    // The older model stands in only where the file offers nothing else.
    const Json glossy = material.GetExtension("KHR_materials_pbrSpecularGlossiness");
    const bool isGlossy = glossy && pbr.GetKeys().empty();
    description.baseColor = ReadBaseColor(isGlossy ? glossy["diffuseFactor"] : pbr["baseColorFactor"]);
    description.alphaMode = ReadAlphaMode(material["alphaMode"]);
    description.alphaCutoff = material["alphaCutoff"].AsFloat(0.5f);
    description.doubleSided = material["doubleSided"].AsBool(false);
    readMap(isGlossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"], ImageUse::BaseColor,
            description.baseColorMap);
    if (description.unlit)
        return;

    if (isGlossy)
    {
        glossy.Warn(ImportAction::Guessed, "it is drawn as a non-metal, without its specular colour and map");
        description.metallic = 0.0f;
        // Beside a map, the factor is only the most that any texel has.
        const float share = glossy["specularGlossinessTexture"] ? 0.5f : 1.0f;
        description.roughness = 1.0f - share * ReadUnitFactor(glossy["glossinessFactor"]);
    }
    else
    {
        description.metallic = ReadUnitFactor(pbr["metallicFactor"]);
        description.roughness = ReadUnitFactor(pbr["roughnessFactor"]);
    }
    description.emissive = material["emissiveFactor"].AsVector(Float3{}) *
                           material.GetExtension("KHR_materials_emissive_strength")["emissiveStrength"].AsFloat(1.0f);
    description.normalScale = material["normalTexture"]["scale"].AsFloat(1.0f);
    description.occlusionStrength = ReadUnitFactor(material["occlusionTexture"]["strength"]);
    readMap(pbr["metallicRoughnessTexture"], ImageUse::MetallicRoughness, description.metallicRoughnessMap);
    readMap(material["normalTexture"], ImageUse::Normal, description.normalMap);
    readMap(material["occlusionTexture"], ImageUse::Data, description.occlusionMap);
    readMap(material["emissiveTexture"], ImageUse::Emissive, description.emissiveMap);
    ReadLayers(material, entry);
}

void Materials::ReadLayers(const Json& material, Entry& entry)
{
    // A map that is read for its alpha is loaded as a colour, so that it is one texture with the colour beside it.
    const auto readMap = [&](const Json& info, ImageUse use, MaterialMap& map) { ReadMap(info, use, map, entry); };
    MetallicRoughnessMaterial& description = entry.description;
    description.ior = std::max(material.GetExtension("KHR_materials_ior")["ior"].AsFloat(description.ior), 0.0f);

    const Json specular = material.GetExtension("KHR_materials_specular");
    description.specular.strength = ReadUnitFactor(specular["specularFactor"]);
    description.specular.color = specular["specularColorFactor"].AsVector(description.specular.color);
    readMap(specular["specularTexture"], ImageUse::BaseColor, description.specular.strengthMap);
    readMap(specular["specularColorTexture"], ImageUse::BaseColor, description.specular.colorMap);

    const Json coat = material.GetExtension("KHR_materials_clearcoat");
    description.clearcoat.strength = ReadUnitFactor(coat["clearcoatFactor"], 0.0f);
    description.clearcoat.roughness = ReadUnitFactor(coat["clearcoatRoughnessFactor"], 0.0f);
    description.clearcoat.normalScale = coat["clearcoatNormalTexture"]["scale"].AsFloat(1.0f);
    readMap(coat["clearcoatTexture"], ImageUse::Data, description.clearcoat.strengthMap);
    readMap(coat["clearcoatRoughnessTexture"], ImageUse::Data, description.clearcoat.roughnessMap);
    readMap(coat["clearcoatNormalTexture"], ImageUse::Normal, description.clearcoat.normalMap);

    const Json sheen = material.GetExtension("KHR_materials_sheen");
    description.sheen.color = sheen["sheenColorFactor"].AsVector(Float3());
    description.sheen.roughness = ReadUnitFactor(sheen["sheenRoughnessFactor"], 0.0f);
    readMap(sheen["sheenColorTexture"], ImageUse::BaseColor, description.sheen.colorMap);
    readMap(sheen["sheenRoughnessTexture"], ImageUse::BaseColor, description.sheen.roughnessMap);

    const Json transmission = material.GetExtension("KHR_materials_transmission");
    const Json volume = material.GetExtension("KHR_materials_volume");
    TransmissionLayer& glass = description.transmission;
    glass.strength = ReadUnitFactor(transmission["transmissionFactor"], 0.0f);
    glass.thickness = std::max(volume["thicknessFactor"].AsFloat(0.0f), 0.0f);
    glass.attenuationColor = volume["attenuationColor"].AsVector(glass.attenuationColor);
    glass.attenuationDistance = volume["attenuationDistance"].AsFloat(glass.attenuationDistance);
    readMap(transmission["transmissionTexture"], ImageUse::Data, glass.strengthMap);
    readMap(volume["thicknessTexture"], ImageUse::Data, glass.thicknessMap);
}

void Materials::ReadMap(const Json& info, ImageUse use, MaterialMap& map, Entry& entry)
{
    if (!info)
        return;
    const Json texture = info["index"].LookUpIn((*mDocument)["textures"]);
    const Json transform = info.GetExtension("KHR_texture_transform");
    const std::size_t set = transform["texCoord"].AsSize(info["texCoord"].AsSize(0));
    if (set > 1)
    {
        info.Warn(ImportAction::Dropped, Format("a map on TEXCOORD_{} is left out: only sets 0 and 1 are drawn", set));
        return;
    }
    if (!texture["source"])
    {
        texture.Warn(ImportAction::Dropped, "a texture with no source is left out");
        return;
    }

    map.texCoord = static_cast<std::uint32_t>(set);
    map.offset = transform["offset"].AsVector(map.offset);
    map.rotation = transform["rotation"].AsFloat(0.0f);
    map.scale = transform["scale"].AsVector(map.scale);
    if (const Json sampler = texture["sampler"])
        ReadSampler(sampler.LookUpIn((*mDocument)["samplers"]), map.sampler);
    mImages.Add(MakeRequest(texture["source"], use), map.texture);
    entry.readsTexCoords[set] = true;
    if (use == ImageUse::Normal && entry.relief == nullptr)
        entry.relief = &map;
}

ImageRequest Materials::MakeRequest(const Json& source, ImageUse use)
{
    const Json image = source.LookUpIn((*mDocument)["images"]);
    const std::string label = Format("images[{}]", source.AsSize());
    ImageRequest request{
        .key = label, .name = std::string(image["name"].AsText(label)), .place = image.GetPlace(), .use = use};
    if (const Json view = image["bufferView"])
    {
        request.read = [bytes = mDocument->GetView(view).bytes] { return std::vector(bytes.begin(), bytes.end()); };
        return request;
    }
    const std::string_view uri = image["uri"].AsText();
    if (!IsDataUri(uri))
    {
        request.key = Format("file {}", uri);
        request.name = DecodePercents(uri);
    }
    request.read = [this, uri] { return ReadUri(uri, mDocument->GetContext()); };
    return request;
}

void Materials::DropSpareLayerMaps(Entry& entry)
{
    std::vector<MaterialMap> kept;
    for (const auto& [name, map] : ListLayerMaps(entry.description))
    {
        if (!map->texture || std::ranges::count(kept, *map) > 0)
            continue;
        if (kept.size() < gMaxLayerMaps)
        {
            kept.push_back(*map);
            continue;
        }
        map->texture.reset();
        mDocument->GetContext().Warn(
            ImportAction::Dropped, entry.place,
            Format("its {} is left out, as a material's extensions may have {} distinct maps", name, gMaxLayerMaps));
    }
}

void Materials::Finish()
{
    mImages.Decode();
    for (auto& [key, entry] : mEntries)
    {
        DropSpareLayerMaps(entry);
        const VisualEffectInstancePtr instance = MetallicRoughnessEffect::CreateInstance(entry.description);
        instance->SetName(entry.name);
        for (const VisualPtr& visual : entry.users)
            visual->SetEffectInstance(instance);
    }
}
} // namespace wm::gltf

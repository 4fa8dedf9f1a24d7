#pragma once

#include "Import/Model/ImageQueue.h"
#include "Import/Obj/MaterialLibrary.h"
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>

namespace wm::obj
{
/// The materials that a model's batches use, turned from Phong's terms into metallic and roughness.
class Materials
{
public:
    /// Reads the libraries and the images.
    Materials(const Model& model, ImportContext& context);

    /// Lines and points are not lit.
    [[nodiscard]] VisualEffectInstancePtr GetInstance(const Batch& batch);
    /// The normal map of a batch of faces, or null.
    [[nodiscard]] const MaterialMap* FindRelief(const Batch& batch) const;

private:
    struct Entry
    {
        MtlMaterial source;
        MetallicRoughnessMaterial description;
        MaterialMap alphaMap, roughnessMap, metallicMap; ///< Until they are packed into the description's maps.
        VisualEffectInstancePtr lit, unlit;
    };

    /// Materials that combine the same images in the same way share the result.
    struct Recipe
    {
        ImageUse use = ImageUse::Data;
        std::array<std::uintptr_t, 2> images{};
        std::array<std::size_t, 2> channels{};

        auto operator<=>(const Recipe&) const = default;
    };

    struct Combined
    {
        TexturePtr texture;
        AlphaMode alphaMode = AlphaMode::Opaque;
    };

    void ConvertFactors(Entry& entry) const;
    [[nodiscard]] float GetOpacity(const MtlMaterial& source) const;
    void RequestMaps(Entry& entry, ImageQueue& images) const;
    /// Null if it is yet to be made.
    [[nodiscard]] Combined& FindCombined(ImageUse use, const TexturePtr& first, const MtlMap& firstSource,
                                         const TexturePtr& second, const MtlMap& secondSource);
    void PackAlpha(Entry& entry);
    void PackRoughnessAndMetallic(Entry& entry);
    void ConvertBumpMap(Entry& entry);

    const Model* mModel;
    ImportContext* mContext;
    std::map<std::size_t, Entry> mEntries; ///< By the index of the name.
    std::map<Recipe, Combined> mCombined;
    std::vector<TexturePtr> mIngredients; ///< So that no address in a recipe is used again.
};
} // namespace wm::obj

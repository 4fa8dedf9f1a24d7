#pragma once

#include "Import/Gltf/Document.h"
#include "Import/Model/ImageQueue.h"
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm::gltf
{
/// The materials that a scene uses. Their effect instances come last, so that all images are decoded together.
class Materials
{
public:
    struct Entry
    {
        std::string_view name;
        std::string place;
        MetallicRoughnessMaterial description;
        std::array<bool, 2> readsTexCoords{}; ///< By set.
        const MaterialMap* relief = nullptr;  ///< The normal map that tangents are for, if there is one.
        std::vector<VisualPtr> users;         ///< Finish gives each of these the instance.
    };

    explicit Materials(Document& document) : mDocument(&document), mImages(document.GetContext()) {}

    /// The material whose index is `reference`, or the default one. It stays where it is.
    [[nodiscard]] Entry& Get(const Json& reference, bool forceUnlit);
    void Finish();

private:
    void Read(const Json& material, Entry& entry);
    void ReadLayers(const Json& material, Entry& entry);
    /// Does nothing if there is no such map.
    void ReadMap(const Json& info, ImageUse use, MaterialMap& map, Entry& entry);
    void DropSpareLayerMaps(Entry& entry);
    [[nodiscard]] ImageRequest MakeRequest(const Json& source, ImageUse use);

    Document* mDocument;
    ImageQueue mImages;
    std::map<std::pair<std::size_t, bool>, Entry> mEntries;
};
} // namespace wm::gltf

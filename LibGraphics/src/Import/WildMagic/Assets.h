#pragma once

#include "Import/WildMagic/Records.h"
#include <Wildmere/Graphics/Resources/Texture.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/SceneGraph/Material.h>

#include <unordered_map>

namespace wm::wm5
{
/// The objects that refer to no others. Each is converted once, when it is first asked for.
class Assets
{
public:
    explicit Assets(ImportContext& context) noexcept : mContext(&context) {}

    [[nodiscard]] CameraPtr GetCamera(const Record& record);
    [[nodiscard]] LightPtr GetLight(const Record& record);
    [[nodiscard]] MaterialPtr GetMaterial(const Record& record);
    [[nodiscard]] TexturePtr GetTexture(const Record& record);

    [[nodiscard]] bool IsUsed(const Record& record) const { return mMade.contains(&record); }

private:
    template <class T>
    std::shared_ptr<T> Get(const Record& record, std::shared_ptr<T> (*convert)(const Record&, ImportContext&));

    ImportContext* mContext;
    std::unordered_map<const Record*, ObjectPtr> mMade;
};
} // namespace wm::wm5

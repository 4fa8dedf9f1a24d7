#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void StockConstant::Serialize(Archive& archive)
{
    Object::Serialize(archive); // NOLINT(bugprone-parent-virtual-call)
    bool updating = AllowUpdater();
    archive(updating);
    if (archive.IsLoading())
        updating ? EnableUpdater() : DisableUpdater();
    if (!updating)
        SerializeValue(archive);
}
} // namespace wm

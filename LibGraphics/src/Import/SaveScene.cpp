#include <Wildmere/Graphics/Import/SaveScene.h>

#include <Wildmere/Core/Streaming/OutStream.h>
#include <Wildmere/Graphics/Import/GraphicsClasses.h>

namespace wm
{
void SaveScene(const Spatial& scene, const std::filesystem::path& file)
{
    RegisterGraphicsClasses();
    OutStream stream;
    stream.Insert({ObjectPtr(), &scene}); // which does not own it
    stream.Save(file);
}
} // namespace wm

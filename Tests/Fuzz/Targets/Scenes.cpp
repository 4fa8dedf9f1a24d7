#include "Scenes.h"

#include "Inputs.h"
#include <Wildmere/Core.h>
#include <Wildmere/Graphics.h>

namespace wm::fuzz
{
namespace
{
void AnimateScene(Node& scene)
{
    if (const AnimationPlayerPtr player = scene.FindController<AnimationPlayer>())
        for (const AnimationClipPtr& clip : player->GetClips())
            player->Play(clip);
    for (const double time : {0.0, 0.4, 3.0})
        scene.Update(time);
}

void LookAtScene(Node& scene)
{
    Camera camera;
    camera.LookAt({0.2f, 0.2f, 9.0f}, {});
    Culler culler;
    for (const Visual* visual : culler.ComputeVisibleSet(scene, camera).GetVisuals())
        std::ignore = visual->ComputePositions();
    std::ignore = Picker().PickAll(scene, PickProbe::FromRay(camera.GetPosition(), {0.0f, 0.0f, -1.0f}));
}
} // namespace

SceneLoadOptions GetSceneOptions()
{
    static const std::filesystem::path nowhere = LocateScratch("Absent");
    return {.confineTo = nowhere, .limits = {.bytes = std::size_t{4} << 20U, .spatials = 1000}};
}

void UseScene(const NodePtr& scene)
{
    try
    {
        AnimateScene(*scene);
        LookAtScene(*scene);
        RegisterGraphicsClasses();
        OutStream stream;
        stream.Insert(Clone(scene));
        std::ignore = stream.SaveToMemory();
    }
    catch (const Error& error)
    {
        Log(LogLevel::Warning, "{}", error.what());
    }
}
} // namespace wm::fuzz

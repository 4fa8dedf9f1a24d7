#include "SceneGraph/Selection.h"

#include "SceneGraph/SceneStorage.h"

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::uint64_t gCullsRemembered = 256;
} // namespace

void Viewpoint::Aim(const Camera& camera, const CullOptions& options, const Viewpoint* leader)
{
    mLeader = leader;
    const EyeSpace space(camera);
    const Frustum& frustum = camera.GetFrustum();
    eye = space.eye;
    direction = space.direction;
    up = Normalize(Transpose(space.viewFromEye) * AVector(0.0f, 1.0f, 0.0f));
    perspective = frustum.projection == Frustum::Projection::Perspective;
    mask = options.mask;
    tolerance = options.tolerance;
    mHeight = (frustum.top - frustum.bottom) / (perspective ? frustum.nearDistance : 1.0f);
    if (++mCulls % gCullsRemembered == 0)
        std::erase_if(mMemories, [&](const auto& entry) { return mCulls - entry.second.lastCull > gCullsRemembered; });
}

Viewpoint::Recalled Viewpoint::Recall(const Spatial& spatial)
{
    Memory& memory = mMemories[&spatial];
    if (mLeader != nullptr)
    {
        if (const auto led = mLeader->mMemories.find(&spatial); led != mLeader->mMemories.end())
            memory.value = led->second.value;
    }
    return {memory.value, std::exchange(memory.lastCull, mCulls) == mCulls};
}

void Selection::Ask(const Spatial& spatial, const AffineRows* outerTurn)
{
    world = SceneStorage::GetWorld(spatial);
    bound = spatial.GetWorldBound();
    if (outerTurn != nullptr)
    {
        world = *outerTurn * world;
        bound = bound.TransformBy(outerTurn->ToMatrix());
    }
    choices.clear();
    ordered = false;
    turn.reset();
    geometry = nullptr;
    SceneStorage::Select(spatial, *this);
    if (turn && outerTurn != nullptr)
        turn = *turn * *outerTurn;
}

void Selection::ChooseAll(const Node& node)
{
    for (std::uint32_t child = 0; child < SceneStorage::CountPlaces(node); ++child)
        choices.push_back({child});
}

float Selection::GetAllowedError(const Visual& visual) const noexcept
{
    if (viewpoint == nullptr || !(bound.GetRadius() > 0.0f))
        return 0.0f;
    const float distance = std::max(Length(bound.GetCenter() - viewpoint->eye) - bound.GetRadius(), 0.0f);
    const float scale = bound.GetRadius() / visual.GetModelBound().GetRadius();
    return viewpoint->tolerance * viewpoint->GetHeightAt(distance) / scale;
}
} // namespace wm

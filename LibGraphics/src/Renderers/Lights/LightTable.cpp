#include "Renderers/Lights/LightTable.h"

#include "Renderers/Lights/LightShape.h"
#include "SceneGraph/EyeSpace.h"

namespace wm
{
namespace
{
/// As many as lie in the view block, which is several times cheaper to read than an array of any length.
constexpr std::size_t gFewLights = 8;

/// Lights.glsl's wm_LightSet.
struct LightSet
{
    std::array<Float4, 3> viewFromEye; ///< Rows.
    Float3 cellScale;
    float perspective;
    Float3 cellOffset;
    std::int32_t unsortedCount;
    Float3 ambient;
};
} // namespace

const ShaderFloat* LightTable::Find(std::string_view semantic)
{
    const std::array<std::pair<std::string_view, const ShaderFloat*>, 5> values{{{"LightSet", &mSet},
                                                                                 {"FirstLights", &mFirst},
                                                                                 {"AllLights", &mAll},
                                                                                 {"LightCells", &mCells},
                                                                                 {"ManyLights", &mMany}}};
    for (const auto& [name, value] : values)
    {
        if (name != semantic)
            continue;
        if (mPending != nullptr)
            Fill(*mPending);
        mPending = nullptr;
        return value;
    }
    return nullptr;
}

LightTable::Packed LightTable::Pack(const Light& light, const APoint& eye, const DrawView& view) noexcept
{
    Packed packed{.direction = Normalize(light.direction).ToFloat3(), .intensity = light.color * light.intensity};
    if (const auto slot = std::ranges::find(view.shadowSlots, &light); slot != view.shadowSlots.end())
        packed.shadowSlot = static_cast<float>(slot - view.shadowSlots.begin());
    if (!IsLocal(light))
        return packed;
    packed.fromEye = (light.position - eye).ToFloat3();
    packed.inverseRange = 1.0f / std::max(light.range, 1e-18f);
    packed.isLocal = 1.0f;
    packed.shadowTangent = GetShadowTangent(light);
    if (light.type == LightType::Spot)
    {
        const float outerCosine = std::cos(light.outerAngle);
        packed.coneScale = 1.0f / std::max(std::cos(light.innerAngle) - outerCosine, 1e-3f);
        packed.coneOffset = -outerCosine * packed.coneScale;
    }
    return packed;
}

void LightTable::Fill(const DrawView& view)
{
    const EyeSpace space(*view.camera);
    Float3 ambient;
    mLights.clear();
    mBounded.clear();
    mSpheres.clear();
    for (const Light* light : view.state.lights)
    {
        if (!IsShining(*light))
            continue;
        if (light->type == LightType::Ambient)
            ambient += light->color * light->intensity;
        else if (!IsLocal(*light) || light->range > 1e15f)
            mLights.push_back(Pack(*light, space.eye, view));
        else
        {
            const Bound reach = GetReach(*light);
            mBounded.push_back(Pack(*light, space.eye, view));
            const Bound fromEye(APoint() + (reach.GetCenter() - space.eye), reach.GetRadius());
            // The path is chosen by all of them, so that turning the camera never asks for another shader.
            mSpheres.push_back(space.Sees(fromEye) ? fromEye.TransformBy(space.viewFromEye) : Bound());
        }
    }

    const bool many = mLights.size() + mBounded.size() > gFewLights;
    const auto everywhere = static_cast<std::uint32_t>(mLights.size());
    for (std::size_t i = 0; i < mBounded.size(); ++i)
    {
        if (!mSpheres[i].IsEmpty())
            mLights.push_back(mBounded[i]);
    }
    std::erase_if(mSpheres, [](const Bound& sphere) { return sphere.IsEmpty(); });

    std::array<Packed, gFewLights> first{};
    const Frustum& frustum = view.camera->GetFrustum();
    if (many)
        mGrid.Fill(mSpheres, everywhere, frustum);
    else
        std::ranges::copy(mLights, first.begin());
    const auto [x, y, z, w] = Transpose(space.viewFromEye).columns;
    mSet.Set(LightSet{{x, y, z},
                      mGrid.GetMapping().scale,
                      frustum.projection == Frustum::Projection::Perspective ? 1.0f : 0.0f,
                      mGrid.GetMapping().offset,
                      static_cast<std::int32_t>(many ? everywhere : mLights.size()),
                      ambient});
    mMany.Set(many);
    mFirst.Set(first);
    mAll.Set(std::span(mLights).first(many ? mLights.size() : 0));
    mCells.Set(mGrid.GetWords().first(many ? mGrid.GetWords().size() : 0));
}
} // namespace wm

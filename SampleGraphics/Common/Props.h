// What the samples furnish their scenes with.
#pragma once

#include "Patterns.h"

#include <vector>

namespace wm::samples
{
inline constexpr Float4 gGoldColor{1.0f, 0.71f, 0.29f, 1.0f};

/// For what is seen edge on, where anisotropic filtering costs a software renderer seconds a frame.
inline constexpr SamplerState gTrilinear{.anisotropy = 1};

/// On a circle about the Y axis.
inline AVector Around(float angle, float radius, float height)
{
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

inline HQuaternion Yaw(float angle)
{
    return HQuaternion::FromAxisAngle({0.0f, 1.0f, 0.0f}, angle);
}

inline HQuaternion Pitch(float angle)
{
    return HQuaternion::FromAxisAngle({1.0f, 0.0f, 0.0f}, angle);
}

inline VisualPtr Dress(VisualPtr mesh, VisualEffectInstancePtr effect)
{
    mesh->SetEffectInstance(std::move(effect));
    return mesh;
}

inline VisualPtr Dress(VisualPtr mesh, const MetallicRoughnessMaterial& material)
{
    return Dress(std::move(mesh), MetallicRoughnessEffect::CreateInstance(material));
}

template <class Child>
std::shared_ptr<Child> Place(Node& parent, std::shared_ptr<Child> child, const APoint& place = {},
                             const HQuaternion& rotation = {})
{
    child->SetTranslate(place);
    child->SetRotate(rotation);
    parent.AttachChild(child);
    return child;
}

/// For a rectangle or a disk, which it turns to face up.
inline VisualPtr PlaceFlat(Node& parent, VisualPtr mesh, const APoint& place = {})
{
    return Place(parent, std::move(mesh), place, Pitch(-gPi / 2.0f));
}

/// A chequered floor that fades into the dark.
inline VisualPtr AddStage(Node& scene, ForwardSettings& settings)
{
    settings.fog = {.density = 0.03f, .color = {0.012f, 0.017f, 0.03f}};
    settings.shadows.distance = 24.0f;
    settings.shadows.cascades = 2;
    settings.shadows.resolution = 1024;
    const MaterialMap checks{.texture = PaintChecks(SrgbColor(104, 110, 124), SrgbColor(128, 134, 146)),
                             .sampler = gTrilinear,
                             .scale = {160.0f, 160.0f}};
    auto floor = PlaceFlat(scene, Dress(StandardMesh::Rectangle({160.0f, 160.0f}, {.columns = 16, .rows = 16}),
                                        {.roughness = 0.8f, .baseColorMap = checks, .specular = {.strength = 0.3f}}));
    floor->SetCastsShadows(false);
    return floor;
}

/// A rectangle whose vertices are moved to `surface(u, v)`, a function that is smooth a little beyond 0..1.
template <class Surface>
VisualPtr Bend(std::uint32_t columns, std::uint32_t rows, Surface surface)
{
    constexpr float step = 1e-3f;
    auto mesh = StandardMesh::Rectangle({1.0f, 1.0f}, {.columns = columns, .rows = rows});
    VertexBufferAccessor vertices(*mesh->GetGeometry()->GetVertexBuffers().front());
    for (std::uint32_t i = 0; i < vertices.GetCount(); ++i)
    {
        const auto [u, v] = vertices.GetTexCoord(i);
        const Float3 right = Normalize(surface(u + step, v) - surface(u - step, v));
        const Float3 up = surface(u, v - step) - surface(u, v + step);
        vertices.SetPosition(i, surface(u, v));
        vertices.SetNormal(i, Normalize(Cross(right, up)));
        vertices.Set(VertexSemantic::Tangent, i, {right.x, right.y, right.z, 1.0f});
    }
    mesh->UpdateModelBound();
    return mesh;
}

/// A trefoil that faces +Z, and reaches about 1 from its middle.
inline VisualPtr MakeKnot()
{
    const auto spine = [](float t) {
        const float radius = 0.56f + 0.25f * std::cos(3.0f * t);
        return Float3{radius * std::sin(2.0f * t), radius * std::cos(2.0f * t), 0.28f * std::sin(3.0f * t)};
    };
    return Bend(160, 24, [&](float u, float v) {
        const Float3 along = Normalize(spine(gTurn * u + 0.02f) - spine(gTurn * u - 0.02f));
        const Float3 side = Normalize(Cross(along, Float3{0.0f, 0.0f, 1.0f}));
        return spine(gTurn * u) + (side * std::cos(gTurn * v) + Cross(along, side) * std::sin(gTurn * v)) * 0.19f;
    });
}

/// A point light in a glowing bulb.
inline LightNodePtr MakeLamp(const Float3& color, float candela, float radius = 0.08f)
{
    auto lamp = Make<LightNode>(Make<Light>(LightType::Point));
    lamp->GetLight()->color = color;
    lamp->GetLight()->intensity = candela;
    const auto bulb = Dress(StandardMesh::Sphere(radius, {.columns = 16, .rows = 8}),
                            {.baseColor = {0.0f, 0.0f, 0.0f, 1.0f}, .emissive = color * 24.0f});
    bulb->SetCastsShadows(false);
    lamp->AttachChild(bulb);
    return lamp;
}

/// Centred on a place in the viewport, which runs from (0, 0) at the top left to (1, 1).
inline void DrawCaption(Renderer& renderer, const Float2& place, std::string_view text)
{
    const auto width = static_cast<float>(renderer.GetViewport().width);
    const auto height = static_cast<float>(renderer.GetViewport().height);
    const float scale = std::max(std::floor(height / 360.0f), 1.0f);
    renderer.Draw(static_cast<std::int32_t>(
                      std::lround(place.x * width - 3.0f * scale * static_cast<float>(text.size()) + 0.25f)),
                  static_cast<std::int32_t>(std::lround(place.y * height - 6.0f * scale + 0.25f)), text,
                  {.scale = scale});
}

struct Label
{
    APoint place;
    std::string_view text;
};

/// Has the pipeline write each text over its place in the world.
inline void ShowLabels(ForwardPipeline& pipeline, std::vector<Label> list)
{
    pipeline.afterStage = [labels = std::move(list)](ForwardStage stage, Renderer& renderer) {
        if (stage != ForwardStage::Overlay)
            return;
        for (const auto& [place, text] : labels)
        {
            const Float4 clip =
                renderer.GetCamera()->GetProjectionViewMatrix() * Float4{place.x, place.y, place.z, 1.0f};
            if (std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w)
                DrawCaption(renderer, {0.5f + 0.5f * clip.x / clip.w, 0.5f - 0.5f * clip.y / clip.w}, text);
        }
    };
}
} // namespace wm::samples

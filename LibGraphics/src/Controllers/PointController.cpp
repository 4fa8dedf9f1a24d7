#include <Wildmere/Graphics/Controllers/PointController.h>

#include "Controllers/Influences.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
namespace
{
/// The stream with its positions, which no other visual has.
VertexBuffer& OwnPositions(Visual& visual)
{
    const Geometry& geometry = *visual.GetGeometry();
    const VertexBuffer* positions = geometry.FindVertexBuffer(VertexSemantic::Position).get();
    if (visual.GetGeometry().use_count() > 1 || geometry.FindVertexBuffer(VertexSemantic::Position).use_count() > 2)
    {
        GeometryOptions options{.primitive = geometry.GetPrimitiveType(),
                                .vertices = {},
                                .indices = geometry.GetIndexBuffer(),
                                .range = geometry.GetDrawRange(),
                                .pixelWidth = geometry.GetPixelWidth()};
        for (const VertexBufferPtr& stream : geometry.GetVertexBuffers())
            options.vertices.push_back(stream.get() == positions ? Clone(stream) : stream);
        visual.SetGeometry(Make<Geometry>(std::move(options)));
    }
    return *visual.GetGeometry()->FindVertexBuffer(VertexSemantic::Position);
}
} // namespace

void MotionController::Update(double time)
{
    const auto step = static_cast<float>(TakeStep(time));
    Spatial* object = GetControlled();
    if (object == nullptr || step == 0.0f)
        return;
    if (systemVelocity != AVector())
        object->SetTranslate(object->GetTranslate() + systemVelocity * step);
    if (systemSpin != AVector())
        object->SetRotate(
            Normalize(HQuaternion::FromAxisAngle(systemSpin, Length(systemSpin) * step) * object->GetRotate()));
    MovePoints(step);
}

void MotionController::Serialize(Archive& archive)
{
    Controller::Serialize(archive);
    archive(velocities, acceleration, systemVelocity, systemSpin);
}

void PointController::OnStep(std::span<Float3>, float) {}

void PointController::CheckObject(const Spatial& object) const
{
    if (!SceneStorage::IsVisual(object))
        throw Error("a PointController needs a visual, which '{}' is not", object.GetName());
}

void PointController::MovePoints(float step)
{
    auto& visual = static_cast<Visual&>(*GetControlled());
    if (!visual.GetGeometry())
        return;
    const VertexBufferAccessor before = ReadAttribute(visual, VertexSemantic::Position);
    mPositions.resize(before.GetCount());
    velocities.resize(mPositions.size());
    for (std::size_t i = 0; i < mPositions.size(); ++i)
    {
        mPositions[i] = before.GetPosition(i);
        Integrate(mPositions[i], velocities[i], step);
    }
    OnStep(mPositions, step);

    VertexBufferAccessor after(OwnPositions(visual));
    for (std::size_t i = 0; i < mPositions.size(); ++i)
        after.SetPosition(i, mPositions[i]);
    visual.SetModelBound(Bound::FromPoints(mPositions));
}
} // namespace wm

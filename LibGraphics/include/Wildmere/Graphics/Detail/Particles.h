#pragma once

#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
struct Particle
{
    Float3 position;   ///< This and the size are in model space.
    float size = 1.0f; ///< The side of its square.
    Float4 color{1.0f, 1.0f, 1.0f, 1.0f};
    float rotation = 0.0f; ///< Radians, counter-clockwise in the picture.

    void Fields(auto& visit) { visit(position, size, color, rotation); }
};

/// Squares that face the camera in every view. They are one draw, in the order of the list, and are not picked.
///
/// Their effect, such as ParticleEffect, spreads the corners. Each has its particle's POSITION and COLOR0, and in
/// TEXCOORD0 its own x and y (-1 or 1), the size and the rotation.
class Particles : public Visual
{
    WM_OBJECT(Particles, Visual)
    explicit Particles(VisualEffectInstancePtr effect = nullptr) noexcept;

    /// Replaces them all. The bound follows at the next Update.
    void SetParticles(std::span<const Particle> particles);
    [[nodiscard]] std::span<const Particle> GetParticles() const noexcept { return mParticles; }

    void Serialize(Archive& archive) override;

private:
    void Reserve(std::size_t count);
    void WriteCorners();

    std::vector<Particle> mParticles;
    VertexBufferPtr mCorners;
};

using ParticlesPtr = std::shared_ptr<Particles>;
} // namespace wm

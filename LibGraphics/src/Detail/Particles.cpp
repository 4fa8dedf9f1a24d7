#include <Wildmere/Graphics/Detail/Particles.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>
#include <bit>

namespace wm
{
namespace
{
struct ParticleCorner
{
    Float3 position;
    Float4 color;
    Float4 shape;
};

Bound EncloseParticles(std::span<const Particle> particles)
{
    thread_local std::vector<Float3> middles;
    middles.clear();
    float largest = 0.0f;
    for (const Particle& particle : particles)
    {
        middles.push_back(particle.position);
        largest = std::max(largest, std::abs(particle.size));
    }
    const Bound bound = Bound::FromPoints(middles);
    return bound.IsEmpty() ? bound : Bound(bound.GetCenter(), bound.GetRadius() + largest * std::sqrt(0.5f));
}
} // namespace

Particles::Particles(VisualEffectInstancePtr effect) noexcept : Visual(nullptr, std::move(effect)) {}

void Particles::SetParticles(std::span<const Particle> particles)
{
    Reserve(particles.size());
    if (particles.size() > mParticles.size())
        mParticles.assign(particles.begin(), particles.end());
    else if (!particles.empty()) // they may be some of its own
        std::memmove(mParticles.data(), particles.data(), particles.size_bytes());
    mParticles.resize(particles.size());
    WriteCorners();
}

void Particles::Serialize(Archive& archive)
{
    SerializeWithoutGeometry(archive);
    archive(mParticles);
    if (archive.IsLoading())
        SetParticles(mParticles);
}

void Particles::Reserve(std::size_t count)
{
    if (GetGeometry() && GetGeometry()->FindVertexBuffer(VertexSemantic::Position) == mCorners && mCorners &&
        4 * count <= mCorners->GetCount())
        return;
    const std::size_t capacity = std::bit_ceil(count);
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Color0, AttributeType::Float32x4},
                              {VertexSemantic::TexCoord0, AttributeType::Float32x4}};
    const auto corners = Make<VertexBuffer>(format, 4 * capacity, Usage::Streaming);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < corners->GetCount(); first += 4)
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    SetGeometry(Make<Geometry>(GeometryOptions{.vertices = {corners},
                                               .indices = Make<IndexBuffer>(std::span<const std::uint32_t>(indices)),
                                               .bound = Bound()}));
    mCorners = corners;
}

void Particles::WriteCorners()
{
    static constexpr std::array<Float2, 4> square{{{-1.0f, -1.0f}, {1.0f, -1.0f}, {1.0f, 1.0f}, {-1.0f, 1.0f}}};
    std::byte* next = mCorners->Edit(mCorners->GetRange(0, 4 * mParticles.size())).data();
    for (const Particle& particle : mParticles)
    {
        for (const auto [x, y] : square)
        {
            const ParticleCorner corner{particle.position, particle.color, {x, y, particle.size, particle.rotation}};
            std::memcpy(next, &corner, sizeof corner);
            next += sizeof corner;
        }
    }
    SetDrawRange({0, static_cast<std::uint32_t>(6 * mParticles.size())});
    SetModelBound(EncloseParticles(mParticles));
}
} // namespace wm

// A fire, its smoke and a fountain of sparks, each under a controller that derives from a stock one.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

/// A random point of the cube from -1 to 1.
Float3 Scatter(int seed)
{
    return {2.0f * Hash(seed, 1) - 1.0f, 2.0f * Hash(seed, 2) - 1.0f, 2.0f * Hash(seed, 3) - 1.0f};
}

class Emitter final : public ParticleController
{
public:
    struct Recipe
    {
        float rate, lifetime; ///< A second, and seconds.
        float size, spread, rise;
        Float4 young, old;
    };

    explicit Emitter(const Recipe& recipe) noexcept : mRecipe(recipe) {}

private:
    void OnStep(std::vector<Particle>& particles, float step) override
    {
        for (mOwed += mRecipe.rate * step; mOwed >= 1.0f; mOwed -= 1.0f)
        {
            const Float3 way = Scatter(++mCount);
            particles.push_back({Float3{way.x, 0.2f * way.y, way.z} * 0.3f, mRecipe.size});
            velocities.push_back(Scatter(-mCount) * mRecipe.spread + Float3{0.0f, mRecipe.rise, 0.0f});
        }
        // They are born at a steady rate, so a place in the list is an age.
        const float most = mRecipe.rate * mRecipe.lifetime;
        const std::ptrdiff_t dead = std::max<std::ptrdiff_t>(std::ssize(particles) - std::lround(most), 0);
        particles.erase(particles.begin(), particles.begin() + dead);
        velocities.erase(velocities.begin(), velocities.begin() + dead);
        for (std::size_t i = 0; i < particles.size(); ++i)
        {
            const float age = static_cast<float>(particles.size() - i) / most;
            particles[i].color = Mix(mRecipe.young, mRecipe.old, Ramp(0.0f, 0.7f, age));
            particles[i].color.w *= Ramp(0.0f, 0.15f, age) * Ramp(1.0f, 0.4f, age);
        }
    }

    Recipe mRecipe;
    float mOwed = 0.0f;
    int mCount = 0;
};

/// Throws each point up again when it lands.
class Fountain final : public PointController
{
    void OnStep(std::span<Float3> positions, float /*step*/) override
    {
        for (std::size_t i = 0; i < positions.size(); ++i)
        {
            if (positions[i].y > 0.0f)
                continue;
            positions[i] = {};
            ++mCount;
            velocities[i] = Normalize(Scatter(mCount)) * 0.7f + Float3{0.0f, 3.0f + 3.0f * Hash(mCount), 0.0f};
        }
    }

    int mCount = 0;
};

class ParticleSystems : public WindowApplication3
{
public:
    ParticleSystems() : WindowApplication3({.name = "ParticleSystems", .summary = "Particle and point controllers."}) {}

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        AddStage(GetScene(), settings);
        settings.sky = false;
        settings.environmentIntensity = 0.1f;
        settings.bloom = 0.08f;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});

        const NodePtr fire = Place(GetScene(), Make<Node>(), {-1.5f, 0.0f, 0.0f});
        for (std::uint32_t i = 0; i < 11; ++i)
            Place(*fire, Dress(StandardMesh::Dodecahedron(0.2f), {.baseColor = SrgbColor(120, 115, 110)}),
                  APoint() + Around(gTurn * Middle(i, 11), 0.65f, 0.1f), Yaw(static_cast<float>(i)));
        Emit(*fire, 1.1f, ParticleEffect::Blending::Alpha,
             {30.0f, 3.0f, 0.6f, 0.15f, 0.7f, {0.2f, 0.12f, 0.08f, 0.25f}, {0.09f, 0.09f, 0.11f, 0.25f}}, 0.4f);
        Emit(*fire, 0.15f, ParticleEffect::Blending::Additive,
             {260.0f, 1.0f, 0.5f, 0.15f, 1.1f, {2.0f, 0.8f, 0.12f, 0.35f}, {1.2f, 0.1f, 0.01f, 0.35f}}, -0.35f);
        mGlow = Place(*fire, Make<LightNode>(Make<Light>(LightType::Point)), {0.0f, 0.7f, 0.0f})->GetLight();
        mGlow->color = {1.0f, 0.45f, 0.15f};

        const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                                  {VertexSemantic::Color0, AttributeType::Float32x4}};
        const auto points = Make<VertexBuffer>(format, 1500U, Usage::Streaming);
        for (std::uint32_t i = 0; i < points->GetCount(); ++i)
            VertexBufferAccessor(*points).SetColor(i, Rainbow(0.45f + 0.3f * Middle(i, points->GetCount())) * 2.0f);
        const VisualPtr sparks =
            Place(GetScene(), Dress(Make<Polypoint>(points), VertexColor3Effect::CreateInstance()), {1.6f, 0.0f, 0.0f});
        sparks->SetPixelWidth(2.0f);
        sparks->SetCastsShadows(false);
        const auto fountain = Make<Fountain>();
        fountain->acceleration = {0.0f, -8.0f, 0.0f};
        sparks->AttachController(fountain);

        for (int frame = -120; frame < 0; ++frame) // so that the first picture is not empty
            GetScene().Update(GetFrameTime().seconds + frame / 30.0);
        LookAt({0.0f, 2.0f, 7.0f}, {0.0f, 1.3f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        mGlow->intensity = 6.0f + 5.0f * Clouds({6.0f * static_cast<float>(frame.seconds), 0.0f, 0.0f});
    }

    static void Emit(Node& parent, float height, ParticleEffect::Blending blending, const Emitter::Recipe& recipe,
                     float growth)
    {
        const auto emitter = Make<Emitter>(recipe);
        emitter->growth = growth;
        emitter->acceleration = {0.12f, 0.3f, 0.0f};
        Place(parent, Make<Particles>(ParticleEffect::CreateInstance(blending)), {0.0f, height, 0.0f})
            ->AttachController(emitter);
    }

    LightPtr mGlow;
};
} // namespace

int main(int argc, char** argv)
{
    return ParticleSystems().Run(argc, argv);
}

#pragma once

#include "Import/WildMagic/Assets.h"
#include <Wildmere/Fx/Description/VertexSemantic.h>
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm::wm5
{
/// An effect instance, and what it asks of a mesh besides positions.
struct Look
{
    [[nodiscard]] bool Needs(VertexSemantic semantic) const noexcept;

    VisualEffectInstancePtr instance;
    std::vector<VertexSemantic> inputs{};
};

/// Turns the effect instances of visuals into ours, each of them once.
class Effects
{
public:
    Effects(Assets& assets, ImportContext& context) noexcept : mAssets(&assets), mContext(&context) {}

    [[nodiscard]] const Look& GetLook(const Record& visual);
    /// Ours spreads the particles in its shader, so only the texture and the kind of blending carry over.
    [[nodiscard]] VisualEffectInstancePtr GetParticleEffect(const Record& particles);
    [[nodiscard]] const Look& GetPlainLook();

private:
    class Source;

    /// A stock effect with states that none of its techniques has.
    struct Variant
    {
        VisualEffectPtr stock;
        std::string technique;
        RenderStates states;
        VisualEffectPtr effect;
    };

    [[nodiscard]] Look Convert(const Record& instance);
    void SetStates(VisualEffectInstance& instance, const RenderStates& states);

    Assets* mAssets;
    ImportContext* mContext;
    std::unordered_map<const Record*, Look> mLooks;
    std::vector<Variant> mVariants;
};
} // namespace wm::wm5

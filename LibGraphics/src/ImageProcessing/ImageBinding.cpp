#include "ImageProcessing/ImageBinding.h"

#include "Resources/ScopeExit.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
/// IMAGE(name) declares `name`, and `name` with each of these.
constexpr std::string_view gOffsetsSuffix = "_wmOffsets";
constexpr std::string_view gLayoutSuffix = "_wmLayout";
constexpr std::string_view gIsVolumeSuffix = "_wmIsVolume";
constexpr std::string_view gHasWallsSuffix = "_wmHasWalls";

/// The effect's own string, or an empty one.
template <class Declaration>
std::string_view FindDeclared(const std::vector<Declaration>& all, std::string_view name, std::string_view suffix)
{
    const auto found = std::ranges::find_if(all, [&](const Declaration& each) {
        return each.name.size() == name.size() + suffix.size() && each.name.starts_with(name) &&
               each.name.ends_with(suffix);
    });
    return found != all.end() ? std::string_view(found->name) : std::string_view();
}

void SetWalls(ShaderParameters& effect, std::string_view name, bool hasWalls)
{
    effect.SetOption(FindDeclared(effect.GetEffect()->GetDescription().options, name, gHasWallsSuffix),
                     hasWalls ? 1.0 : 0.0);
}

void UnbindImage(ShaderParameters& effect, std::string_view name)
{
    const std::string_view offsets = FindDeclared(effect.GetEffect()->GetDescription().samplers, name, gOffsetsSuffix);
    if (offsets.empty())
        return;
    effect.SetTexture(name, nullptr);
    effect.SetTexture(offsets, nullptr);
}

void CheckSuppliedImages(const VisualEffectInstance& effect, FieldSet& set, std::span<FieldSet::Field* const> written)
{
    const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
    for (const std::uint32_t index : GetStepProgram(effect).blockConstants)
    {
        const std::string_view constant = description.constants[index].name;
        const std::string_view name = constant.substr(0, constant.size() - gLayoutSuffix.size());
        if (!constant.ends_with(gLayoutSuffix) || name == gSourceImage || set.TryFind(name) != nullptr)
            continue;
        const TexturePtr& texture = effect.GetTexture(name);
        if (!texture)
            throw Error("the effect '{}' reads the image '{}', which is not a field and has not been supplied",
                        description.name, name);
        for (const FieldSet::Field* field : written)
        {
            if (texture == field->current || texture == field->next)
                throw Error("the effect '{0}' was supplied the field '{1}' that it writes; declare IMAGE({1}) instead",
                            description.name, field->name);
        }
    }
}
} // namespace

bool BindImage(ShaderParameters& effect, std::string_view name, const FieldSet& set, const FieldSet::Field& field)
{
    const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
    const std::string_view layout = FindDeclared(description.constants, name, gLayoutSuffix);
    if (layout.empty())
        return false;
    effect.SetTexture(name, field.current);
    effect.SetTexture(FindDeclared(description.samplers, name, gOffsetsSuffix), set.GetOffsets());
    effect.SetConstant(layout, field.layout);
    effect.SetOption(FindDeclared(description.options, name, gIsVolumeSuffix), set.GetOffsets() ? 1.0 : 0.0);
    SetWalls(effect, name, false);
    return true;
}

void DrawImageStep(const VisualEffectInstancePtr& effect, FieldSet& set, const FieldSet::Field& source,
                   std::span<FieldSet::Field* const> written)
{
    CheckSuppliedImages(*effect, set, written);
    const TexturePtr mask = set.GetMask();
    effect->SetTexture("wm_mask", mask);
    effect->SetOption("wm_hasMask", mask ? 1.0 : 0.0);
    const ScopeExit unbind([&] {
        effect->SetTexture("wm_mask", nullptr);
        UnbindImage(*effect, gSourceImage);
        for (const FieldSet::Field& field : set.GetFields())
            UnbindImage(*effect, field.name);
    });
    const auto bind = [&](std::string_view name, const FieldSet::Field& field) {
        if (BindImage(*effect, name, set, field) && mask && field.masked == BoundaryKind::Neumann)
            SetWalls(*effect, name, true);
    };
    bind(gSourceImage, source);
    for (const FieldSet::Field& field : set.GetFields())
        bind(field.name, field);
    set.Advance(written, effect);
}

const fx::Program& GetStepProgram(const VisualEffectInstance& effect)
{
    const VisualTechnique& technique = effect.GetTechnique();
    const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
    if (FindDeclared(description.constants, gSourceImage, gLayoutSuffix).empty())
        throw Error("the effect '{}' cannot be an image's step, as it does not include Image.glsl", description.name);
    if (technique.passes.size() != 1)
        throw Error("the technique '{}' of the effect '{}' has {} passes, and an image's step has one", technique.name,
                    description.name, technique.passes.size());
    // The depth-only form keeps the pixel shader, and its name, only if that does one of these.
    const fx::Program& program = description.programs[technique.passes.front().program];
    if (description.programs[technique.depthProgram].pixel.name.starts_with(program.pixel.name))
        throw Error("the technique '{}' of the effect '{}' discards or writes gl_FragDepth, which an image's step may "
                    "not; to leave a cell as it is, write its own value",
                    technique.name, description.name);
    return program;
}
} // namespace wm

#include "Inspector/EffectEditor.h"

#include "Inspector/TexturePanel.h"
#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Graphics/Diagnosis/Diagnose.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>

#include <algorithm>

namespace wm
{
namespace
{
double ToNumber(fx::Scalar scalar, std::uint32_t word) noexcept
{
    if (scalar == fx::Scalar::Float)
        return std::bit_cast<float>(word);
    return scalar == fx::Scalar::Int ? static_cast<double>(std::bit_cast<std::int32_t>(word)) : word;
}

/// Up to four numbers of one type. Returns whether they were changed.
bool EditNumbers(const std::string& name, fx::Scalar scalar, std::span<double> numbers)
{
    if (bool flag = numbers.front() != 0.0; scalar == fx::Scalar::Boolean && numbers.size() == 1)
    {
        const bool changed = ImGui::Checkbox(name.c_str(), &flag);
        numbers.front() = flag ? 1.0 : 0.0;
        return changed;
    }
    const bool isReal = scalar == fx::Scalar::Float;
    const double most = isReal ? 1e30 : INT32_MAX;
    const double least = isReal || scalar == fx::Scalar::Int ? -most : 0.0;
    const double speed = isReal ? 0.005 * std::clamp(std::abs(numbers.front()), 1.0, 1e6) : 0.1;
    return ImGui::DragScalarN(name.c_str(), ImGuiDataType_Double, numbers.data(), static_cast<int>(numbers.size()),
                              static_cast<float>(speed), &least, &most, isReal ? "%.4g" : "%.0f",
                              ImGuiSliderFlags_AlwaysClamp);
}

void ShowConstant(Visual& visual, const fx::Constant& declared)
{
    VisualEffectInstance& instance = *visual.GetEffectInstance();
    const ShaderFloatPtr own = visual.FindConstant(declared.name);
    const ShaderFloat& value = own ? *own : *instance.GetConstant(declared.name);
    const fx::Field field = declared.fields.front();
    if (value.AllowUpdater() && !declared.semantic.empty())
        return;
    if (value.AllowUpdater() || declared.elementSlots != 0 || declared.fields.size() > 1 || field.columns > 1)
    {
        ImGui::LabelText(declared.name.c_str(), "%s%s%s", declared.type.c_str(), declared.elementSlots != 0 ? "[]" : "",
                         value.AllowUpdater() ? ", set by its updater" : "");
        return;
    }

    auto words = value.Get<std::array<std::uint32_t, 4>>();
    std::array<double, 4> numbers{};
    std::ranges::transform(words, numbers.begin(), [&](std::uint32_t word) {
        return ToNumber(value.GetScalar().value_or(field.scalar), word);
    });
    if (!EditNumbers(declared.name, field.scalar, std::span(numbers).first(field.rows)))
        return;
    std::ranges::transform(std::span(numbers).first(field.rows), words.begin(), [&](double number) {
        return field.scalar == fx::Scalar::Float ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                                 : static_cast<std::uint32_t>(std::llround(number));
    });
    const auto set = [&](const auto& changed) {
        if (own)
            visual.SetConstant(declared.name, changed);
        else
            instance.SetConstant(declared.name, changed);
    };
    if (field.rows > 1)
        set(std::bit_cast<Vector4<std::uint32_t>>(words));
    else if (field.scalar == fx::Scalar::Float)
        set(numbers.front());
    else
        set(std::llround(numbers.front()));
}

/// Whether each visual that has the instance has the attributes for it, so that choosing it cannot fail a draw.
bool FitsItsMeshes(const VisualTechnique& technique, const VisualEffectInstance& instance, const SpatialPtr& scene)
{
    return !scene || std::ranges::none_of(FindAll<const Visual>(*scene), [&](const Visual* visual) {
        return visual->GetEffectInstance().get() == &instance &&
               FindMissingAttribute(*visual, *instance.GetEffect(), technique);
    });
}

void ShowTechniques(VisualEffectInstance& instance, const SpatialPtr& scene)
{
    if (!ImGui::BeginCombo("technique", instance.GetTechnique().name.c_str()))
        return;
    for (const VisualTechnique& technique : instance.GetEffect()->GetTechniques())
    {
        if (ImGui::Selectable(technique.name.c_str(), &technique == &instance.GetTechnique(),
                              FitsItsMeshes(technique, instance, scene) ? 0 : ImGuiSelectableFlags_Disabled))
            instance.SetTechnique(technique.name);
    }
    ImGui::EndCombo();
}

/// The engine's includes supply these.
bool IsEngineName(std::string_view name) noexcept
{
    return name.starts_with("wm_");
}

void ShowOptions(VisualEffectInstance& instance)
{
    for (const fx::Option& option : instance.GetEffect()->GetDescription().options)
    {
        double value = instance.GetOption(option.name);
        if (option.semantic.empty() && !IsEngineName(option.name) &&
            EditNumbers(option.name, option.scalar, {&value, 1}))
            instance.SetOption(option.name, value);
    }
}
} // namespace

void ShowEffectEditor(Visual& visual, const SpatialPtr& scene, Gui& gui)
{
    VisualEffectInstance& instance = *visual.GetEffectInstance();
    const fx::EffectDescription& effect = instance.GetEffect()->GetDescription();
    ImGui::Separator();
    ShowText(Format("The effect {}", effect.name));
    ImGui::PushID("effect");
    ShowTechniques(instance, scene);
    for (const fx::Constant& constant : effect.constants)
    {
        if (!IsEngineName(constant.name))
            ShowConstant(visual, constant);
    }
    if (ImGui::CollapsingHeader("Options (each value is compiled)"))
        ShowOptions(instance);
    for (const fx::Sampler& sampler : effect.samplers)
    {
        const TexturePtr& texture = instance.GetTexture(sampler.name);
        if (!texture)
            continue;
        ShowText(Format("{}: {}", sampler.name, DescribeTexture(*texture)));
        if (texture->GetTextureType() == TextureType::Texture2D)
            gui.ShowImage(texture, {64.0f, 64.0f});
    }
    ImGui::PopID();
}
} // namespace wm

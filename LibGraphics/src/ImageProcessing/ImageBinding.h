#pragma once

#include "ImageProcessing/FieldSet.h"

/// Fills in what Image.glsl declares. None of this allocates.
namespace wm
{
/// What a shader calls the field that a step starts from.
inline constexpr std::string_view gSourceImage = "image";

/// Makes a field the effect's IMAGE(name), with no mask. Returns whether the effect declares that.
bool BindImage(ShaderParameters& effect, std::string_view name, const FieldSet& set, const FieldSet::Field& field);

/// Draws a step with the set's fields and mask, and then takes them out of the effect again, so that it neither keeps
/// them alive nor reads them in another image's step. Throws Error if the effect reads an image that it cannot have.
void DrawImageStep(const VisualEffectInstancePtr& effect, FieldSet& set, const FieldSet::Field& source,
                   std::span<FieldSet::Field* const> written);

/// Throws Error if the effect's technique cannot be a step.
[[nodiscard]] const fx::Program& GetStepProgram(const VisualEffectInstance& effect);
} // namespace wm

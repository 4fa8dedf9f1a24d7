#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wm::fx
{
/// Shader model 5.0, in the part of the language that both Microsoft's compiler and Wine's get right.
/// `samplers` is ShaderCode's. Throws SPIRV-Cross's errors.
[[nodiscard]] std::string TranslateToHlsl(std::vector<std::uint32_t> spirv, std::span<const std::uint32_t> samplers);
} // namespace wm::fx

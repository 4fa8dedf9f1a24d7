#pragma once

#include "Compiler/Source/Sources.h"

/// The two jobs of the glslang library.
namespace wm::fx
{
enum class Stage : std::uint8_t
{
    Vertex,
    Pixel
};

/// What a line of generated GLSL stands for.
struct LineOrigin
{
    Location where;
    std::string_view token; ///< The author's token that starts the line, if one does.
};

/// Expands macros and includes. The `#line` directives of the result name each file by its index in `sources`.
[[nodiscard]] std::string Preprocess(Sources& sources, std::span<const std::string> defines);

/// Line i of `text`, from 0, is reported as `lines[i]`, and what has no line as the last of them.
/// New warnings are added to `warnings`.
[[nodiscard]] std::vector<std::uint32_t> CompileToSpirv(Stage stage, const std::string& text,
                                                        std::span<const LineOrigin> lines,
                                                        std::vector<std::string>& warnings);
} // namespace wm::fx

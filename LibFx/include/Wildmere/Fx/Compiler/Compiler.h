#pragma once

#include <Wildmere/Fx/Description/EffectDescription.h>

#include <filesystem>

/// The FX compiler, in the library Wildmere::FxCompiler. Its functions are thread-safe. For a mistake in the source
/// they throw Error with the text `file:line: error: cause`.
namespace wm::fx
{
struct CompileReport
{
    std::vector<std::filesystem::path> files;       ///< Each file that was read from disk, once.
    std::vector<std::filesystem::path> absentFiles; ///< Where an include was looked for in vain.
    std::vector<std::string> warnings;              ///< `file:line: warning: cause`.
};

struct CompileOptions
{
    /// Searched after the including file's own folder, and before the engine's library.
    std::vector<std::filesystem::path> includeFolders;
    /// NAME=VALUE, or NAME for the value 1.
    std::vector<std::string> defines;
    /// Overwritten even when compiling fails, so that a caller knows what to watch. Without one, warnings are logged.
    CompileReport* report = nullptr;
};

[[nodiscard]] EffectDescription CompileFile(const std::filesystem::path& path, const CompileOptions& options = {});

/// `fileName` names the effect and its errors, and its folder is searched for includes. No such file need exist.
[[nodiscard]] EffectDescription CompileText(std::string_view text, std::string_view fileName,
                                            const CompileOptions& options = {});

/// Compiles the source that an effect keeps, with this version of the engine's library. It reads no file.
[[nodiscard]] EffectDescription Recompile(const Origin& origin, CompileReport* report = nullptr);
} // namespace wm::fx

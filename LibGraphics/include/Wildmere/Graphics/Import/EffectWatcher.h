#pragma once

#include <Wildmere/Fx/Compiler/Compiler.h>
#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
/// Keeps effects up to date with their files while a program runs. Instances keep their values, and after a mistake the
/// last good effect stays. Use it on the thread that draws.
class EffectWatcher
{
public:
    using Compiler = fx::EffectDescription (*)(const std::filesystem::path& file, const fx::CompileOptions& options);

    EffectWatcher();
    EffectWatcher(EffectWatcher&& other) noexcept;
    EffectWatcher& operator=(EffectWatcher&& other) noexcept;
    ~EffectWatcher();

    /// Compiles an `.fx` file, or loads a `.wmfx`, which ResolveFile looks for; and watches it and its includes for as
    /// long as the effect lives. Throws Error if this first try fails. A program that calls it links
    /// Wildmere::FxCompiler.
    [[nodiscard]] VisualEffectPtr Load(const std::filesystem::path& file, fx::CompileOptions options = {},
                                       Compiler compile = fx::CompileFile);

    /// Reads the files, and compiles again where any differs. Returns whether an effect has changed.
    bool Poll();
    /// For when a draw fails with an effect that compiled, as if it wants an attribute that a mesh lacks. Undoes the
    /// newest change that still stands, of the last eight, with `cause` as its error. Returns whether there was one.
    bool Reject(std::string_view cause);

    /// A line for each effect whose files are in error now.
    [[nodiscard]] std::string GetErrors() const;

private:
    struct Watched;
    struct Change;

    std::vector<Watched> mWatched;
    std::vector<Change> mChanges; ///< The oldest first.
};
} // namespace wm

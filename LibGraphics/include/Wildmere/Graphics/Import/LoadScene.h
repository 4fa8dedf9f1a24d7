#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

#include <filesystem>
#include <functional>

namespace wm
{
/// Where a loaded scene differs from its file.
struct ImportReport
{
    enum class Action : std::uint8_t
    {
        Dropped,  ///< The file has it and the scene does not.
        Repaired, ///< The file breaks its format's rules, in a way that could be mended.
        Guessed   ///< The file leaves it open, or names something that is missing.
    };

    struct Warning
    {
        Action action = Action::Dropped;
        std::string text; ///< One line, which names the file, the place and what was done.
    };

    std::vector<Warning> warnings;
};

/// A small file can ask for a huge scene. Beyond these, loading throws Error.
struct SceneLimits
{
    std::size_t bytes = std::size_t{4} << 30U; ///< Of vertices, indices and texels; and of any one file.
    std::size_t spatials = 10'000'000;         ///< In a .wmof, every object counts.
    /// The bytes of meshes, clips and nodes that each byte of its files may stand for, beyond 128 MiB.
    std::size_t expansion = 4096;
};

struct SceneLoadOptions
{
    /// Takes the place of the disk, for the model and the files that it names. Throws Error for a file that it lacks.
    /// It is called on the loading thread.
    std::function<std::vector<std::byte>(const std::filesystem::path& file)> fileSource{};
    /// Unless it is empty, nothing is read from the disk but the files in this folder or below, wherever links lead.
    std::filesystem::path confineTo{};
    /// Called on the loading thread with a fraction that rises to 1. It may throw, to cancel.
    std::function<void(float done)> progress{};
    /// Overwritten by a load that succeeds. With none, warnings go to the log.
    ImportReport* report = nullptr;
    SceneLimits limits{};
    bool detailLevels = false; ///< Whether to call AddDetailLevels.
};

/// Loads a saved scene (.wmof), a glTF, GLB or OBJ model, or Wild Magic's .wmof, .wmvf or .wmhf, which ResolveFile
/// looks for, and updates it. Throws Error, naming the file, the place and the cause. A missing image or material
/// library is only a warning. A glTF model's clips are in an AnimationPlayer on the result. Thread-safe.
[[nodiscard]] NodePtr LoadScene(const std::filesystem::path& file, const SceneLoadOptions& options = {},
                                std::source_location where = std::source_location::current());

/// The same from memory. `name` is for messages, and the files that the model names are relative to it.
[[nodiscard]] NodePtr LoadScene(std::span<const std::byte> bytes, std::string_view name,
                                const SceneLoadOptions& options = {},
                                std::source_location where = std::source_location::current());
} // namespace wm

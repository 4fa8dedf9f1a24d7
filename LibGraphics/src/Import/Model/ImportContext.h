#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Import/LoadScene.h>

#include <map>

namespace wm
{
using ImportAction = ImportReport::Action;

struct OpenedFile
{
    std::filesystem::path path;
    std::vector<std::byte> bytes;
};

/// What every format needs during one load: files, limits, progress and the report. Loading thread only.
/// A `place` below starts with a file's name: "Ship.mtl:12", "Ship.gltf: nodes[3]".
class ImportContext
{
public:
    ImportContext(std::filesystem::path file, const SceneLoadOptions& options);

    [[nodiscard]] const std::filesystem::path& GetFile() const noexcept { return mFile; }
    [[nodiscard]] const std::string& GetName() const noexcept { return mName; }
    [[nodiscard]] const SceneLimits& GetLimits() const noexcept { return mOptions->limits; }

    /// Reads the file that `referrer` calls `name`, with either kind of slash. Failing that it tries the name in any
    /// case, then without its folders, and reports the guess. Throws Error if there is still none.
    [[nodiscard]] OpenedFile Open(const std::filesystem::path& referrer, std::string_view name);

    /// Warnings with the same cause become one, which has the first place and a count.
    void Warn(ImportAction action, std::string_view place, const std::string& cause);

    /// Call these before allocating. They throw Error once the caller's limits are passed.
    void SpendBytes(std::size_t count, std::size_t bytesEach = 1);
    void SpendSpatials(std::size_t count);

    /// Says that `done` of `count` steps are complete, in the stage that runs from the fraction `from` to `to`.
    void Progress(float from, float to, std::size_t done, std::size_t count);
    /// Hands the report to the caller or the log.
    void Finish();

private:
    struct Repeats
    {
        std::size_t warning = 0;
        std::size_t count = 0;
    };

    [[nodiscard]] OpenedFile Read(const std::filesystem::path& path) const;

    std::filesystem::path mFile;
    std::string mName;
    const SceneLoadOptions* mOptions;
    SceneLimits mLeft;
    float mProgress = 0.0f;
    ImportReport mReport;
    std::map<std::string, Repeats> mCauses;
    std::size_t mUnlisted = 0;
};
} // namespace wm

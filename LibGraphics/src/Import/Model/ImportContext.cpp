#include "Import/Model/ImportContext.h"

#include "Import/Model/Text.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <algorithm>

namespace wm
{
namespace
{
namespace fs = std::filesystem;

constexpr std::size_t gMostWarnings = 1000;

/// The file that a disk which ignores case would open; `path` itself if there is none.
fs::path MatchCase(const fs::path& path)
{
    fs::path matched;
    for (const fs::path& part : path)
    {
        std::error_code error;
        if (fs::exists(matched / part, error))
        {
            matched /= part;
            continue;
        }
        const std::string wanted = ToLowerAscii(Format("{}", part));
        fs::directory_iterator entry(matched.empty() ? "." : matched, error);
        while (entry != fs::directory_iterator() && ToLowerAscii(Format("{}", entry->path().filename())) != wanted)
            entry.increment(error);
        if (entry == fs::directory_iterator())
            return path;
        matched /= entry->path().filename();
    }
    return matched;
}
} // namespace

ImportContext::ImportContext(fs::path file, const SceneLoadOptions& options)
    : mFile(std::move(file)), mName(Format("{}", mFile)), mOptions(&options), mLeft(options.limits)
{
}

OpenedFile ImportContext::Read(const fs::path& path) const
{
    return {path, mOptions->fileSource ? mOptions->fileSource(path) : ReadFile(path)};
}

OpenedFile ImportContext::Open(const fs::path& referrer, std::string_view name)
{
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    // Windows would contact the host that a leading "//" names.
    while (slashed.starts_with("//"))
        slashed.erase(0, 1);
    const fs::path written = referrer.parent_path() / PathFromUtf8(slashed).lexically_normal();
    try
    {
        return Read(written);
    }
    catch (const Error&)
    {
        for (const fs::path& candidate : {written, referrer.parent_path() / written.filename()})
        {
            const fs::path guess = mOptions->fileSource ? candidate : MatchCase(candidate);
            if (guess == written)
                continue;
            try
            {
                OpenedFile file = Read(guess);
                Warn(ImportAction::Guessed, Format("{}", referrer), Format("{} is taken to be {}", Quote(name), guess));
                return file;
            }
            catch (const Error&)
            {
                continue; // The error for the name as written says more.
            }
        }
        throw;
    }
}

void ImportContext::Warn(ImportAction action, std::string_view place, const std::string& cause)
{
    if (const auto known = mCauses.find(cause); known != mCauses.end())
        ++known->second.count;
    else if (mCauses.size() == gMostWarnings)
        ++mUnlisted;
    else
    {
        mCauses[cause].warning = mReport.warnings.size();
        mReport.warnings.push_back({action, Format("{}: {}", place, cause)});
    }
}

void ImportContext::SpendBytes(std::size_t count, std::size_t bytesEach)
{
    if (count > mLeft.bytes / bytesEach)
        throw Error("{}: it needs more than the limit of {} bytes", mName, mOptions->limits.bytes);
    mLeft.bytes -= count * bytesEach;
}

void ImportContext::SpendSpatials(std::size_t count)
{
    if (count > mLeft.spatials)
        throw Error("{}: it needs more than the limit of {} nodes and visuals", mName, mOptions->limits.spatials);
    mLeft.spatials -= count;
}

void ImportContext::Progress(float from, float to, std::size_t done, std::size_t count)
{
    const float fraction = from + (to - from) * static_cast<float>(done) / static_cast<float>(count);
    if (mOptions->progress && fraction >= mProgress + 0.01f)
    {
        mProgress = fraction;
        mOptions->progress(fraction);
    }
}

void ImportContext::Finish()
{
    if (mOptions->progress)
        mOptions->progress(1.0f);

    for (const auto& [cause, repeats] : mCauses)
        if (repeats.count > 0)
            mReport.warnings[repeats.warning].text += Format(" (and {} more like it)", repeats.count);
    if (mUnlisted > 0)
        mReport.warnings.push_back({ImportAction::Dropped, Format("{}: {} more warnings", mName, mUnlisted)});

    if (mOptions->report != nullptr)
        *mOptions->report = std::move(mReport);
    else
        for (const ImportReport::Warning& warning : mReport.warnings)
            Log(LogLevel::Warning, "{}", warning.text);
}
} // namespace wm

#include <Wildmere/Graphics/Import/EffectWatcher.h>

#include "Import/Model/Text.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <algorithm>
#include <map>

namespace wm
{
namespace
{
/// What fails may come into view long after it was saved.
constexpr std::size_t gChangesKept = 8;

/// Nothing stands for a file that cannot be read. Contents tell every save, which times do not.
using FileContents = std::map<std::filesystem::path, std::optional<std::vector<std::byte>>>;

std::optional<std::vector<std::byte>> TryReading(const std::filesystem::path& file)
{
    try
    {
        std::error_code ignored;
        return std::filesystem::exists(file, ignored) ? std::optional(ReadFile(file)) : std::nullopt;
    }
    catch (const Error&)
    {
        return std::nullopt;
    }
}
} // namespace

struct EffectWatcher::Watched
{
    /// Files are read before they are compiled, so that a save in the meantime is not missed. One that turns up for
    /// the first time therefore takes a second try.
    fx::EffectDescription Build()
    {
        for (;;)
        {
            for (auto& [path, bytes] : contents)
                bytes = TryReading(path);
            if (GetExtension(file) == ".wmfx")
                return fx::ReadEffect(ReadFile(file), Format("{}", file));

            fx::CompileReport report;
            options.report = &report;
            try
            {
                fx::EffectDescription description = compile(file, options);
                if (NoteFiles(report))
                    continue;
                for (const std::string& warning : report.warnings)
                    Log(LogLevel::Warning, "{}", warning);
                return description;
            }
            catch (const Error&)
            {
                if (!NoteFiles(report))
                    throw;
            }
        }
    }

    /// Returns whether any that was read is new.
    bool NoteFiles(const fx::CompileReport& report)
    {
        for (const std::filesystem::path& path : report.absentFiles)
            contents.try_emplace(path);
        const std::size_t known = contents.size();
        for (const std::filesystem::path& path : report.files)
            contents.try_emplace(path);
        return contents.size() > known;
    }

    [[nodiscard]] bool HasChanged() const
    {
        return std::ranges::any_of(contents, [](const auto& entry) { return TryReading(entry.first) != entry.second; });
    }

    void Fail(std::string message)
    {
        error = std::move(message);
        Log(LogLevel::Warning, "{}", error);
    }

    std::filesystem::path file;
    fx::CompileOptions options;
    Compiler compile = nullptr;
    FileContents contents{};
    std::weak_ptr<VisualEffect> effect{};
    std::string error{};
};

struct EffectWatcher::Change
{
    std::weak_ptr<VisualEffect> effect;
    fx::EffectDescription before;
};

EffectWatcher::EffectWatcher() = default;
EffectWatcher::EffectWatcher(EffectWatcher&& other) noexcept = default;
EffectWatcher& EffectWatcher::operator=(EffectWatcher&& other) noexcept = default;
EffectWatcher::~EffectWatcher() = default;

VisualEffectPtr EffectWatcher::Load(const std::filesystem::path& file, fx::CompileOptions options, Compiler compile)
{
    Watched watched{std::filesystem::absolute(ResolveFile(file)), std::move(options), compile};
    for (std::filesystem::path& folder : watched.options.includeFolders)
        folder = std::filesystem::absolute(folder);
    watched.contents.try_emplace(watched.file);
    auto effect = Make<VisualEffect>(watched.Build());
    watched.effect = effect;
    mWatched.push_back(std::move(watched));
    return effect;
}

bool EffectWatcher::Poll()
{
    std::erase_if(mWatched, [](const Watched& watched) { return watched.effect.expired(); });
    bool changed = false;
    for (Watched& watched : mWatched)
    {
        const VisualEffectPtr effect = watched.effect.lock();
        if (!effect || !watched.HasChanged())
            continue;
        try
        {
            fx::EffectDescription old = effect->GetDescription();
            effect->Replace(watched.Build());
            if (mChanges.size() == gChangesKept)
                mChanges.erase(mChanges.begin());
            mChanges.push_back({effect, std::move(old)});
            watched.error.clear();
            changed = true;
        }
        catch (const Error& error)
        {
            watched.Fail(error.what());
        }
    }
    return changed;
}

bool EffectWatcher::Reject(std::string_view cause)
{
    std::erase_if(mChanges, [](const Change& change) { return change.effect.expired(); });
    if (mChanges.empty())
        return false;
    const VisualEffectPtr effect = mChanges.back().effect.lock();
    effect->Replace(std::move(mChanges.back().before));
    mChanges.pop_back();
    for (Watched& watched : mWatched)
    {
        if (watched.effect.lock() == effect)
            watched.Fail(Format("{}: error: {}", watched.file, cause));
    }
    return true;
}

std::string EffectWatcher::GetErrors() const
{
    std::string errors;
    for (const Watched& watched : mWatched)
    {
        if (!watched.error.empty() && !watched.effect.expired())
            errors += watched.error + '\n';
    }
    return errors;
}
} // namespace wm

#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

#include <filesystem>

namespace wm
{
class ResourceManager;

/// The Lua text of one class, which is named after its file: Guard.lua defines Guard. A Level compiles it.
class Script final : public Object
{
    WM_OBJECT(Script, Object)
    Script() = default;
    /// `file` has no folder, and becomes the object's name. Throws Error if the text is UTF-16.
    Script(std::string_view file, std::string_view text);

    [[nodiscard]] const std::string& GetText() const noexcept { return mText; }

    void Serialize(Archive& archive) override;

private:
    std::string mText;
};

using ScriptPtr = std::shared_ptr<Script>;

/// ResolveFile looks for the file or the folder. These throw Error.
[[nodiscard]] ScriptPtr LoadScript(const std::filesystem::path& file);
/// Every .lua file in a folder and below it, but for files and folders whose names start with a dot.
[[nodiscard]] std::vector<ScriptPtr> LoadScripts(const std::filesystem::path& folder);
/// Every script in the packages that is for the manager's roles.
[[nodiscard]] std::vector<ScriptPtr> LoadScripts(ResourceManager& resources);
} // namespace wm

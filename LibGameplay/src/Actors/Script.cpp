#include <Wildmere/Gameplay/Actors/Script.h>

#include "Values/SourceText.h"
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Core/ObjectSystems/ClassRegistry.h>
#include <Wildmere/Core/Packages/ResourceManager.h>
#include <Wildmere/Gameplay/GameplayClasses.h>

#include <algorithm>

namespace wm
{
Script::Script(std::string_view file, std::string_view text) : mText(NormalizeSource(text, file))
{
    RegisterGameplayClasses();
    SetName(file);
}

void Script::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mText);
}

ScriptPtr LoadScript(const std::filesystem::path& file)
{
    return Make<Script>(Format("{}", file.filename()), ReadSourceFile(ResolveFile(file)));
}

std::vector<ScriptPtr> LoadScripts(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(ResolveFile(folder), error); entry != end(entry);
         entry.increment(error))
    {
        if (Format("{}", entry->path().filename()).starts_with('.')) // as editors' spare copies and their folders do
            entry.disable_recursion_pending();
        else if (Name(Format("{}", entry->path().extension())) == ".lua")
            files.push_back(entry->path());
    }
    if (error)
        throw Error("{}: {}", folder, error.message());
    std::ranges::sort(files);
    std::vector<ScriptPtr> scripts(files.size());
    std::ranges::transform(files, scripts.begin(), LoadScript);
    return scripts;
}

std::vector<ScriptPtr> LoadScripts(ResourceManager& resources)
{
    RegisterGameplayClasses();
    std::vector<ScriptPtr> scripts;
    for (const PackageInfo& package : resources.ListPackages())
    {
        for (const PackageInfo::Entry& entry : package.resources)
        {
            if (FindClass(entry.className) == &Script::GetClassType() && Overlap(entry.roles, resources.GetRoles()))
                scripts.push_back(resources.Load<Script>(entry.name));
        }
    }
    return scripts;
}
} // namespace wm

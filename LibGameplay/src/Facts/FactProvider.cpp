#include <Wildmere/Gameplay/Facts/FactProvider.h>

#include "Values/SourceText.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/Packages/ResourceManager.h>
#include <Wildmere/Gameplay/GameplayClasses.h>

namespace wm
{
FactFiles::FactFiles(std::vector<std::filesystem::path> files) : mFiles(std::move(files))
{
    for (std::filesystem::path& file : mFiles)
        file = ResolveFile(file);
    Read();
}

FactSchemasPtr FactFiles::GetSchemas()
{
    if (TakeStamps() == mStamps)
        return mSchemas;
    try
    {
        Read();
        mError.clear();
    }
    catch (const Error& error)
    {
        mError = error.what();
        Log(LogLevel::Error, "{}", mError);
    }
    return mSchemas;
}

FactFiles::Stamps FactFiles::TakeStamps() const
{
    Stamps stamps;
    std::error_code absent; // which gives a stamp of its own
    for (const std::filesystem::path& file : mFiles)
        stamps.emplace_back(last_write_time(file, absent), file_size(file, absent));
    return stamps;
}

void FactFiles::Read()
{
    mStamps = TakeStamps();
    std::vector<FactSchemas::Source> sources;
    sources.reserve(mFiles.size());
    for (const std::filesystem::path& file : mFiles)
        sources.push_back({Format("{}", file), ReadSourceFile(file)});
    mSchemas = Make<FactSchemas>(sources);
}

CookedFacts::CookedFacts(FactSchemasPtr schemas) : mSchemas(std::move(schemas))
{
    WM_ASSERT(mSchemas, "the schemas are null");
}

CookedFacts::CookedFacts(ResourceManager& resources, Name name)
{
    RegisterGameplayClasses();
    mSchemas = resources.Load<FactSchemas>(name);
}
} // namespace wm

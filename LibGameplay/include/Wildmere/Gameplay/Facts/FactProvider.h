#pragma once

#include <Wildmere/Core/Packages/Name.h>
#include <Wildmere/Gameplay/Facts/FactSchemas.h>

#include <filesystem>

namespace wm
{
class ResourceManager;

/// Where a FactRegistry gets its schemas.
class FactProvider
{
public:
    FactProvider(const FactProvider&) = delete;
    FactProvider& operator=(const FactProvider&) = delete;
    virtual ~FactProvider() = default;

    /// Never null, and the same object until they change.
    [[nodiscard]] virtual FactSchemasPtr GetSchemas() = 0;

protected:
    FactProvider() noexcept = default;
};

using FactProviderPtr = std::shared_ptr<FactProvider>;

/// JSON files, which are read again when they change.
class FactFiles final : public FactProvider
{
public:
    /// ResolveFile looks for each. Throws Error if one is missing or wrong.
    explicit FactFiles(std::vector<std::filesystem::path> files);

    /// After a bad edit it logs the error once, and keeps to the last good schemas.
    [[nodiscard]] FactSchemasPtr GetSchemas() override;
    /// Of the last edit; empty if that was good.
    [[nodiscard]] const std::string& GetError() const noexcept { return mError; }

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    [[nodiscard]] Stamps TakeStamps() const;
    void Read();

    std::vector<std::filesystem::path> mFiles;
    Stamps mStamps;
    FactSchemasPtr mSchemas;
    std::string mError;
};

/// Schemas that do not change.
class CookedFacts final : public FactProvider
{
public:
    explicit CookedFacts(FactSchemasPtr schemas);
    /// The resource of that name. Throws Error as ResourceManager::Load does.
    CookedFacts(ResourceManager& resources, Name name);

    [[nodiscard]] FactSchemasPtr GetSchemas() override { return mSchemas; }

private:
    FactSchemasPtr mSchemas;
};
} // namespace wm

#pragma once

#include "Renderers/DiskCache.h"
#include "Renderers/Vulkan/Descriptors.h"

namespace wm::gpu
{
struct ProgramObject
{
    OwnedShaderModule vertex{};
    OwnedShaderModule pixel{};
    std::vector<std::uint32_t> constants{}; ///< The bits of each specialization constant.
    Descriptors::Layout* layout = nullptr;
    std::string name{};
};

struct PipelineObject
{
    OwnedPipeline handle{};
    Descriptors::Layout* layout = nullptr;
};

/// Compiles pipelines through a cache, which is read from disk at the start and written back at the end.
class PipelineCompiler
{
public:
    PipelineCompiler(const LogicalDevice& device, const std::filesystem::path& cacheFolder);
    PipelineCompiler(const PipelineCompiler&) = delete;
    PipelineCompiler& operator=(const PipelineCompiler&) = delete;
    ~PipelineCompiler();

    [[nodiscard]] OwnedShaderModule CreateModule(std::span<const std::uint32_t> spirv, const std::string& name) const;
    /// On any thread.
    [[nodiscard]] PipelineObject Compile(const ProgramObject& program, const PipelineDescription& description);

private:
    const LogicalDevice& mDevice;
    DiskCache mDisk;
    std::string mKey;
    std::size_t mSavedBytes = 0;
    OwnedPipelineCache mCache;
};
} // namespace wm::gpu

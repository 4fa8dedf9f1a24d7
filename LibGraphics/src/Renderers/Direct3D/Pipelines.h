#pragma once

#include "Renderers/Direct3D/RootSignatures.h"
#include "Renderers/DiskCache.h"

#include <mutex>

namespace wm::gpu
{
/// What a draw must give a program.
struct ProgramNeeds
{
    const RootSignature* signature = nullptr;
    std::array<std::vector<std::uint32_t>, 2> images{}; ///< For the vertex and the pixel stage: into DrawCall::images.
};

struct ProgramObject
{
    ProgramNeeds needs{};
    std::string name{};

    std::mutex mutex{};                   ///< Held while the first of its pipelines compiles the shaders.
    std::array<std::string, 2> sources{}; ///< Of the vertex and the pixel stage, until then.
    std::array<std::vector<std::byte>, 2> bytecode{};
};

struct PipelineObject
{
    ComPtr<ID3D12PipelineState> handle{};
    ProgramNeeds needs{};
    D3D12_PRIMITIVE_TOPOLOGY topology = D3D_PRIMITIVE_TOPOLOGY_UNDEFINED;
    std::vector<std::uint32_t> strides{};
};

/// Compiles HLSL, keeping the bytecode on disk, and makes pipelines of it. Drivers keep their own part of that work.
class PipelineCompiler
{
public:
    PipelineCompiler(const LogicalDevice& device, const std::filesystem::path& cacheFolder);

    [[nodiscard]] std::shared_ptr<ProgramObject> Prepare(const fx::Program& code,
                                                         std::span<const Specialization> constants,
                                                         const std::string& name);
    /// On any thread.
    [[nodiscard]] PipelineObject Compile(ProgramObject& program, const PipelineDescription& description);

private:
    void CompileShaders(ProgramObject& program);
    [[nodiscard]] std::vector<std::byte> CompileShader(const std::string& source, const char* profile,
                                                       const std::string& name);

    const LogicalDevice& mDevice;
    DiskCache mDisk;
    RootSignatures mSignatures;
};
} // namespace wm::gpu

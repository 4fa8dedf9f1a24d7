#pragma once

#include "Renderers/Direct3D/RootSignatures.h"
#include "Renderers/DiskCache.h"

namespace wm::gpu
{
/// What a draw must give a program.
struct ProgramNeeds
{
    const RootSignature* signature = nullptr;
    std::array<std::vector<std::uint32_t>, 2> images{}; ///< For the vertex and the pixel stage: into DrawCall::images.
    bool firstVertex = false;
};

struct ProgramObject
{
    std::vector<std::byte> vertex{};
    std::vector<std::byte> pixel{};
    ProgramNeeds needs{};
    std::string name{};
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

    [[nodiscard]] ProgramObject Compile(const fx::Program& code, std::span<const Specialization> constants,
                                        const std::string& name);
    [[nodiscard]] PipelineObject Compile(const ProgramObject& program, const PipelineDescription& description) const;

private:
    [[nodiscard]] std::vector<std::byte> CompileShader(const std::string& source, const char* profile,
                                                       const std::string& name);

    const LogicalDevice& mDevice;
    DiskCache mDisk;
    RootSignatures mSignatures;
};
} // namespace wm::gpu

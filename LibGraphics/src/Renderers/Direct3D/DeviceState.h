#pragma once

#include "Renderers/Compilation.h"
#include "Renderers/Direct3D/Blitter.h"
#include "Renderers/Direct3D/DebugLayer.h"
#include "Renderers/Direct3D/PixelCounters.h"
#include "Renderers/Direct3D/SwapChain.h"
#include "Renderers/UploadRing.h"

namespace wm::gpu
{
struct DownloadObject
{
    Memory::Placed buffer{};
    std::size_t pitch = 0; ///< Bytes from one row to the next.
    std::size_t rowBytes = 0;
};

/// Each member may use those before it, and so is destroyed first.
struct Device::State
{
    State(Device& owner, const RendererOptions& options);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { frames.Drain(); }

    /// The frame's commands, after the transitions that have been gathered.
    ID3D12GraphicsCommandList& AfterTransitions() noexcept;
    void CopyToWindow(Image image);

    DebugLayer debugLayer;
    LogicalDevice device;
    DeviceInfo info = device.Describe();
    Memory memory{device};
    Resources resources;
    Frames frames{device, memory};
    PipelineCompiler compiler;
    Binder binder{device, resources, frames};
    Pass pass{device, resources, frames.GetCommands()};
    Blitter blitter{resources, compiler, binder, pass, frames.GetCommands()};
    PixelCounters counters{device, memory};
    HandlePool<Program, std::shared_ptr<ProgramObject>> programs;
    HandlePool<Pipeline, Compilation<PipelineObject>> pipelines;
    HandlePool<Download, DownloadObject> downloads;
    /// How ExecuteIndirect reads a DrawCommand.
    ComPtr<ID3D12CommandSignature> plainDraws;
    ComPtr<ID3D12CommandSignature> indexedDraws;
    UploadRing staging;
    std::optional<SwapChain> swapChain;
};
} // namespace wm::gpu

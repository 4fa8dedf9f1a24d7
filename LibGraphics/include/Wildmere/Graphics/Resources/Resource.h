#pragma once

#include <Wildmere/Core/ObjectSystems/BulkData.h>
#include <Wildmere/Core/ObjectSystems/Object.h>

#include <cstddef>
#include <span>

namespace wm
{
class ResourceTracker;

/// A hint: either kind may be changed at any time.
enum class Usage : std::uint8_t
{
    Static,   ///< Seldom changed. Static meshes share large buffers, so that they can be drawn together.
    Streaming ///< Changed most frames.
};

struct ByteRange
{
    std::size_t offset = 0;
    std::size_t size = 0;

    bool operator==(const ByteRange&) const = default;
};

/// Bytes that a renderer copies to its device on first use, and again, by range, after each edit.
/// Several renderers may draw one resource, and it may die before or after them, on any thread.
class Resource : public Object
{
    WM_OBJECT(Resource, Object)
    ~Resource() override;

    [[nodiscard]] Usage GetUsage() const noexcept { return mUsage; }
    [[nodiscard]] std::size_t GetByteCount() const noexcept { return mByteCount; }

    /// Whether there is a copy in system memory, or in a package to read one from. A render target's textures have
    /// none.
    [[nodiscard]] bool HasData() const noexcept { return mData.GetSize() == mByteCount; }
    /// Whether that copy is in memory now.
    [[nodiscard]] bool IsResident() const noexcept { return HasData() && mData.IsResident(); }
    /// The copy in system memory; empty if there is none. It is read from its package if need be, or throws Error.
    [[nodiscard]] std::span<const std::byte> GetData() const { return mData.Get(); }

    /// Returns bytes to change, which the next draw uploads. After that draw, call it again before writing again.
    [[nodiscard]] std::span<std::byte> Edit(ByteRange range);
    [[nodiscard]] std::span<std::byte> Edit() { return Edit({0, mByteCount}); }

    /// Frees the copy in system memory. First Bind the resource to each renderer that will draw it; from then on,
    /// Renderer::Lock changes it. Throws Error if it has been edited since it was last bound or drawn.
    /// It can then be neither saved nor cloned. Data that is in a package is only evicted.
    void DiscardData();

    void Serialize(Archive& archive) override;

protected:
    enum class Contents : std::uint8_t
    {
        Zeros,
        DeviceOnly
    };

    Resource(std::size_t byteCount, Usage usage, Contents contents = Contents::Zeros);

    /// For Serialize, once a derived class has loaded what says so.
    void MakeDeviceOnly(std::size_t byteCount) noexcept;

private:
    friend class ResourceTracker;
    struct Tracking;

    BulkData mData;
    std::size_t mByteCount;
    Usage mUsage;
    Contents mContents;
    std::unique_ptr<Tracking> mTracking;
};
} // namespace wm

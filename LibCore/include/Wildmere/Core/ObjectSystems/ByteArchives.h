#pragma once

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
/// Saves plain values as little-endian bytes, with no header or checksum. OutStream is for objects.
class ByteWriter : public Archive
{
public:
    explicit ByteWriter(Roles roles = Roles::All) noexcept : Archive(Purpose::Save, roles) {}
    ~ByteWriter() override;

    [[nodiscard]] std::span<const std::byte> GetBytes() const noexcept { return {mBuffer, GetPosition()}; }

private:
    void Overflow(std::size_t bytes) override;

    std::byte* mBuffer = nullptr;
};

/// Loads what a ByteWriter saved, from borrowed bytes.
class ByteReader : public Archive
{
public:
    explicit ByteReader(std::span<const std::byte> bytes, Roles roles = Roles::All) noexcept
        : Archive(Purpose::Load, roles)
    {
        SetBytes(bytes);
    }
    explicit ByteReader(std::vector<std::byte>&& temporary, Roles roles = Roles::All) = delete;

    [[nodiscard]] std::size_t GetRemaining() const noexcept { return CountBytesLeft(); }

protected:
    // For the engine's own archives, and not part of the API.
    void SetBytes(std::span<const std::byte> bytes) noexcept
    {
        SetWindow({const_cast<std::byte*>(bytes.data()), bytes.size()}, 0); // loading writes nothing there
    }
};
} // namespace wm

#pragma once

#include <Wildmere/Core/InputOutput/Endian.h>

#include <cstdint>
#include <span>
#include <string>

namespace wm
{
/// Reads or writes bare numbers, as a format that is not the engine's lays them out. Where the data's byte order is not
/// the machine's, they are swapped. Failures throw Error, which names the data and the cause.
class BinaryIO
{
public:
    BinaryIO(const BinaryIO&) = delete;
    BinaryIO& operator=(const BinaryIO&) = delete;
    virtual ~BinaryIO() = default;

    /// If too few bytes remain, nothing is read.
    template <PlainNumber T, std::size_t Extent>
    void Read(std::span<T, Extent> values)
    {
        ReadNumbers(std::as_writable_bytes(values), sizeof(T));
    }
    template <PlainNumber T>
    [[nodiscard]] T Read()
    {
        T value{};
        Read(std::span(&value, 1));
        return value;
    }

    template <PlainNumber T, std::size_t Extent>
    void Write(std::span<T, Extent> values)
    {
        WriteNumbers(std::as_bytes(values), sizeof(T));
    }
    template <PlainNumber T>
    void Write(T value)
    {
        Write(std::span(&value, 1));
    }

    /// These three are in bytes. A position may be at the end, but not beyond it.
    [[nodiscard]] std::uint64_t GetSize() const noexcept { return mSize; }
    [[nodiscard]] std::uint64_t GetPosition() const noexcept { return mPosition; }
    void SetPosition(std::uint64_t position);

    /// For a format that says which it has.
    void SetByteOrder(Endian order) noexcept { mOrder = order; }
    [[nodiscard]] const std::string& GetName() const noexcept { return mName; }

protected:
    BinaryIO(std::string name, Endian order) noexcept : mName(std::move(name)), mOrder(order) {}

    void SetSize(std::uint64_t size) noexcept { mSize = size; }

private:
    /// The bytes lie within the size.
    virtual void ReadAt(std::uint64_t position, std::span<std::byte> bytes) = 0;
    /// The bytes start within the size, or at its end.
    virtual void WriteAt(std::uint64_t position, std::span<const std::byte> bytes) = 0;

    void ReadNumbers(std::span<std::byte> bytes, std::size_t bytesEach);
    void WriteNumbers(std::span<const std::byte> bytes, std::size_t bytesEach);

    std::string mName;
    std::uint64_t mSize = 0;
    std::uint64_t mPosition = 0;
    Endian mOrder;
};
} // namespace wm

#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/Endian.h>

#include <cstring>

namespace wm
{
/// The borrowed bytes of an image file. Reading beyond them throws Error.
class ImageFile
{
public:
    /// `kind` is for messages, and `name` for warnings.
    ImageFile(std::span<const std::byte> bytes, std::string_view kind, std::string_view name = {}) noexcept
        : mBytes(bytes), mKind(kind), mName(name)
    {
    }

    [[nodiscard]] std::span<const std::byte> GetBytes() const noexcept { return mBytes; }
    [[nodiscard]] std::string_view GetText() const noexcept;
    [[nodiscard]] std::string_view GetKind() const noexcept { return mKind; }

    [[nodiscard]] std::span<const std::byte> Take(std::uint64_t offset, std::uint64_t count) const;
    [[nodiscard]] std::string_view TakeText(std::uint64_t offset, std::uint64_t count) const;

    /// A number, or a struct of them with no padding. Only a number can be big-endian.
    template <class T, Endian Order = Endian::little>
    [[nodiscard]] T Read(std::uint64_t offset) const
    {
        T value{};
        std::memcpy(&value, Take(offset, sizeof value).data(), sizeof value);
        if constexpr (Order != Endian::native)
            return SwapBytes(value);
        else
            return value;
    }

    void Warn(std::string_view text) const;
    [[noreturn]] void FailCutShort() const;
    [[noreturn]] void FailMalformed(std::string_view cause) const;
    /// For a valid file that has something that is not read.
    [[noreturn]] void FailUnsupported(std::string_view feature) const;

private:
    std::span<const std::byte> mBytes;
    std::string_view mKind;
    std::string_view mName;
};
} // namespace wm

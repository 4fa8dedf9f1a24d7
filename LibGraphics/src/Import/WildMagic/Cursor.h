#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/Endian.h>

#include <cstring>

/// The readers of Wild Magic 5's files.
namespace wm::wm5
{
/// Reads a borrowed file in order. Each Error gives the offset; `what` names a field for it.
class Cursor
{
public:
    /// `kind` is a word such as "mesh". With no `file`, the caller adds the name to errors.
    Cursor(std::span<const std::byte> bytes, std::string_view kind, std::string_view file = {}) noexcept
        : mBytes(bytes), mKind(kind), mFile(file)
    {
    }

    [[nodiscard]] std::size_t GetOffset() const noexcept { return mOffset; }
    [[nodiscard]] std::span<const std::byte> GetRest() const noexcept { return mBytes.subspan(mOffset); }
    [[nodiscard]] std::string_view GetRestAsText() const noexcept;
    /// Another cursor, at an offset that this one has passed.
    [[nodiscard]] Cursor At(std::size_t offset) const noexcept;

    std::span<const std::byte> Take(std::string_view what, std::uint64_t count, std::size_t bytesEach = 1);

    template <class T>
    T Read(std::string_view what)
    {
        T value{};
        std::memcpy(static_cast<void*>(&value), Take(what, sizeof value).data(), sizeof value);
        return value;
    }
    /// A 32-bit count or enum.
    std::uint32_t ReadNumber(std::string_view what, std::uint32_t least = 0, std::uint32_t most = INT32_MAX);
    float ReadFinite(std::string_view what);
    /// A length, and then text that is padded to a multiple of four bytes.
    std::string_view ReadText(std::string_view what);

    /// "Ship.wmof: offset 14".
    [[nodiscard]] std::string Locate(std::size_t offset) const;
    [[noreturn]] void Fail(std::size_t offset, std::string_view cause) const;

    /// Calls `action`, and puts `offset` in any Error of the engine's that does not name the file yet.
    template <class Action>
    [[nodiscard]] auto Blame(std::size_t offset, const Action& action) const
    {
        try
        {
            return action();
        }
        catch (const Error& error)
        {
            if (!mFile.empty() && std::string_view(error.what()).starts_with(Format("{}: ", mFile)))
                throw;
            detail::RethrowAt(Locate(offset));
        }
    }

private:
    std::span<const std::byte> mBytes;
    std::string_view mKind;
    std::string_view mFile;
    std::size_t mOffset = 0;
};

/// Number `index` of a list of them.
template <PlainNumber T>
[[nodiscard]] T GetElement(std::span<const std::byte> list, std::size_t index, Endian order = Endian::little)
{
    T value{};
    std::memcpy(&value, list.subspan(index * sizeof value, sizeof value).data(), sizeof value);
    return order == Endian::native ? value : SwapBytes(value);
}
} // namespace wm::wm5

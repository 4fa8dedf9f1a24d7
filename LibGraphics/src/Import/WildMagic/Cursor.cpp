#include "Import/WildMagic/Cursor.h"

#include <cmath>

namespace wm::wm5
{
std::string_view Cursor::GetRestAsText() const noexcept
{
    return {reinterpret_cast<const char*>(GetRest().data()), GetRest().size()};
}

Cursor Cursor::At(std::size_t offset) const noexcept
{
    Cursor moved = *this;
    moved.mOffset = offset;
    return moved;
}

std::span<const std::byte> Cursor::Take(std::string_view what, std::uint64_t count, std::size_t bytesEach)
{
    const std::span<const std::byte> rest = GetRest();
    if (bytesEach != 0 && count > rest.size() / bytesEach)
        Fail(mOffset, Format("the Wild Magic {} is cut short: {} bytes remain for the {}, of {:.0f}", mKind,
                             rest.size(), what, static_cast<double>(count) * static_cast<double>(bytesEach)));
    mOffset += count * bytesEach;
    return rest.first(count * bytesEach);
}

std::uint32_t Cursor::ReadNumber(std::string_view what, std::uint32_t least, std::uint32_t most)
{
    const auto number = Read<std::uint32_t>(what);
    if (number < least || number > most)
        Fail(mOffset - sizeof number,
             Format("the {} is {}, where {} is expected", what, static_cast<std::int32_t>(number),
                    least == most ? Format("{}", least) : Format("{} to {}", least, most)));
    return number;
}

float Cursor::ReadFinite(std::string_view what)
{
    const auto number = Read<float>(what);
    if (!std::isfinite(number))
        Fail(mOffset - sizeof number, Format("a number of the {} is {}", what, number));
    return number;
}

std::string_view Cursor::ReadText(std::string_view what)
{
    const std::size_t length = ReadNumber(Format("length of the {}", what));
    return {reinterpret_cast<const char*>(Take(what, (length + 3) / 4 * 4).data()), length};
}

std::string Cursor::Locate(std::size_t offset) const
{
    return Format("{}{}offset {}", mFile, mFile.empty() ? "" : ": ", offset);
}

void Cursor::Fail(std::size_t offset, std::string_view cause) const
{
    throw Error("{}: {}", Locate(offset), cause);
}
} // namespace wm::wm5

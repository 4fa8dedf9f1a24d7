#include "Import/Textures/KtxKeys.h"

#include <algorithm>
#include <optional>

namespace wm
{
namespace
{
/// Of "key\0value\0", if the key is that. Some writers leave out the last 0.
std::optional<std::string_view> GetKtxValue(std::string_view entry, std::string_view key)
{
    if (entry.substr(0, entry.find('\0')) != key || entry.size() == key.size())
        return std::nullopt;
    entry.remove_prefix(key.size() + 1);
    return entry.substr(0, entry.find('\0'));
}

/// "S=r,T=d" in the first version, and "rd" in the second.
void WarnOfKtxOrientation(const ImageFile& file, std::string_view orientation)
{
    if (orientation.find('u') != std::string_view::npos)
        file.Warn("its bottom row is stored first, so it is upside down");
    if (orientation.find('l') != std::string_view::npos)
        file.Warn("its rows are stored from right to left, so it is mirrored");
}
} // namespace

std::string_view ReadKtxKeys(const ImageFile& file, std::uint64_t offset, std::uint64_t bytes, bool swapped)
{
    std::string_view swizzle = "rgba";
    for (std::string_view rest = file.TakeText(offset, bytes); rest.size() > sizeof(std::uint32_t);)
    {
        const auto count = file.Read<std::uint32_t>(offset + bytes - rest.size());
        const std::string_view entry = rest.substr(sizeof count, swapped ? SwapBytes(count) : count);
        swizzle = GetKtxValue(entry, "KTXswizzle").value_or(swizzle);
        WarnOfKtxOrientation(file, GetKtxValue(entry, "KTXorientation").value_or(""));
        rest.remove_prefix(std::min(sizeof count + (entry.size() + 3) / 4 * 4, rest.size()));
    }
    if (swizzle.size() != 4 || swizzle.find_first_not_of("rgba01") != std::string_view::npos)
        file.FailMalformed("its swizzle is not four of r, g, b, a, 0 and 1");
    return swizzle;
}
} // namespace wm

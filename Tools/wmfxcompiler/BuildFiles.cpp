#include "BuildFiles.h"

#include <Wildmere/Core/Diagnostics/Format.h>

#include <algorithm>
#include <cstring>

namespace
{
std::string MakeIdentifier(std::string_view name)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::string identifier = name.empty() || isDigit(name.front()) ? "_" : "";
    for (const char c : name)
        identifier += isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ? c : '_';
    return identifier;
}

std::string EscapeForMake(const std::filesystem::path& path)
{
    std::string text;
    for (const char8_t unit : std::filesystem::absolute(path).generic_u8string())
    {
        if (unit == ' ' || unit == '#')
            text += '\\';
        else if (unit == '$')
            text += '$';
        text += static_cast<char>(unit);
    }
    return text;
}
} // namespace

std::string WriteEmbedding(std::string_view space, std::string_view name, std::span<const std::byte> bytes)
{
    // Wide numbers compile several times faster than bytes do, and have no limit of length as string literals have.
    std::string numbers;
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t))
    {
        std::uint64_t number = 0;
        std::memcpy(&number, &bytes[at], std::min(sizeof(number), bytes.size() - at));
        numbers += wm::Format("{}{:#x},", at % 48 == 0 ? "\n        " : "", number);
    }
    return wm::Format(R"(// Written by wmfxcompiler.
#include <cstddef>
#include <span>

namespace {3}
{{
std::span<const std::byte> {0}();
std::span<const std::byte> {0}()
{{
    static const unsigned long long words[] = {{{1}}};
    return {{reinterpret_cast<const std::byte*>(words), {2}}};
}}
}} // namespace {3}
)",
                      MakeIdentifier(name), numbers, bytes.size(), space);
}

std::string WriteDepfile(const std::filesystem::path& target, std::span<const std::filesystem::path> dependencies)
{
    std::string text = EscapeForMake(target) + ":";
    for (const std::filesystem::path& dependency : dependencies)
        text += " \\\n  " + EscapeForMake(dependency);
    return text + "\n";
}

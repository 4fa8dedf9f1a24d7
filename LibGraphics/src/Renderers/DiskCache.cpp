#include "Renderers/DiskCache.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <array>
#include <bit>

namespace wm::gpu
{
namespace
{
/// Ends each file. Drivers trust what they are given, and may crash on a damaged entry.
using Seal = std::array<std::byte, sizeof(std::size_t)>;

Seal MakeSeal(std::string_view key, std::span<const std::byte> bytes)
{
    const std::hash<std::string_view> hash;
    return std::bit_cast<Seal>(hash(key) ^ hash({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
}
} // namespace

std::vector<std::byte> DiskCache::Load(std::string_view key) const
{
    if (mFolder.empty())
        return {};
    try
    {
        std::vector<std::byte> bytes = ReadFile(GetFile(key));
        const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(Seal));
        if (!std::ranges::equal(std::span(bytes).subspan(size), MakeSeal(key, std::span(bytes).first(size))))
            return {};
        bytes.resize(size);
        return bytes;
    }
    catch (const Error&)
    {
        return {};
    }
}

void DiskCache::Save(std::string_view key, std::span<const std::byte> bytes)
{
    if (mFolder.empty() || !mWritable)
        return;
    std::vector<std::byte> sealed(bytes.size() + sizeof(Seal));
    std::ranges::copy(MakeSeal(key, bytes), detail::CopyBytes(bytes, sealed.data()));
    try
    {
        std::error_code ignored; // WriteFile then names the cause
        std::filesystem::create_directories(mFolder, ignored);
        WriteFile(GetFile(key), sealed);
    }
    catch (const Error& error)
    {
        Log(LogLevel::Warning, "compiled pipelines will not be kept: {}", error.what());
        mWritable = false;
    }
}

std::filesystem::path DiskCache::GetFile(std::string_view key) const
{
    return mFolder / Format("{:016x}.bin", std::hash<std::string_view>()(key));
}
} // namespace wm::gpu

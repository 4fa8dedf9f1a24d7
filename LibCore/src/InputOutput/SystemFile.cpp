#include "InputOutput/SystemFile.h"

#include <cerrno>
#include <utility>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace wm
{
namespace
{
std::error_code GetErrorUnless(bool succeeded) noexcept
{
    return succeeded ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

/// Returns the new position, or -1.
std::int64_t Seek(std::FILE* file, std::uint64_t offset, int origin) noexcept
{
#if defined(_WIN32)
    return _fseeki64(file, static_cast<std::int64_t>(offset), origin) == 0 ? _ftelli64(file) : -1;
#else
    return fseeko(file, static_cast<off_t>(offset), origin) == 0 ? ftello(file) : -1;
#endif
}
} // namespace

std::error_code SystemFile::OpenToRead(const std::filesystem::path& path)
{
#if defined(_WIN32) // whose fopen would keep the file from being replaced
    HANDLE handle = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return {static_cast<int>(GetLastError()), std::system_category()};
    mFile = _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY), "rb");
#else
    mFile = std::fopen(path.c_str(), "rbe");
#endif
    return GetErrorUnless(IsOpen());
}

std::error_code SystemFile::OpenToWrite(const std::filesystem::path& path)
{
#if defined(_WIN32)
    mFile = _wfopen(path.c_str(), L"wb");
#else
    mFile = std::fopen(path.c_str(), "wbe");
#endif
    return GetErrorUnless(IsOpen());
}

std::error_code SystemFile::Close() noexcept
{
    return GetErrorUnless(!IsOpen() || std::fclose(std::exchange(mFile, nullptr)) == 0);
}

std::error_code SystemFile::SeekEnd() noexcept
{
    const std::int64_t end = Seek(mFile, 0, SEEK_END);
    mPosition = static_cast<std::uint64_t>(end);
    return GetErrorUnless(end >= 0);
}

std::error_code SystemFile::Read(std::uint64_t position, std::span<std::byte> bytes) noexcept
{
    if (const std::error_code error = GoTo(position); error || bytes.empty())
        return error;
    std::clearerr(mFile);
    mPosition += std::fread(bytes.data(), 1, bytes.size(), mFile);
    return GetErrorUnless(std::ferror(mFile) == 0);
}

std::error_code SystemFile::Write(std::uint64_t position, std::span<const std::byte> bytes) noexcept
{
    if (const std::error_code error = GoTo(position); error || bytes.empty())
        return error;
    mPosition += std::fwrite(bytes.data(), 1, bytes.size(), mFile);
    return GetErrorUnless(mPosition == position + bytes.size());
}

std::error_code SystemFile::Replace(const std::filesystem::path& target, const std::filesystem::path& replacement)
{
    std::error_code error;
    std::filesystem::rename(replacement, target, error);
#if defined(_WIN32) // which renames nothing over an open file, but lets that be moved aside
    if (std::error_code other; error && is_regular_file(target, other))
    {
        const std::filesystem::path aside = std::filesystem::path(replacement).replace_extension(".old");
        if (std::filesystem::rename(target, aside, other); other)
            return error;
        if (std::filesystem::rename(replacement, target, error); error)
            std::filesystem::rename(aside, target, other);
        else
            std::filesystem::remove(aside, other);
    }
#endif
    return error;
}

std::error_code SystemFile::GoTo(std::uint64_t position) noexcept
{
    if (position != mPosition && Seek(mFile, position, SEEK_SET) < 0)
        return GetErrorUnless(false);
    mPosition = position;
    return {};
}
} // namespace wm

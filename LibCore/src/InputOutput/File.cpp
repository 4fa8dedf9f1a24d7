#include <Wildmere/Core/InputOutput/File.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace wm
{
namespace
{
namespace fs = std::filesystem;

std::error_code GetStreamError()
{
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code WriteInPlace(const fs::path& path, std::span<const std::byte> bytes)
{
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    stream.close();
    return stream ? std::error_code() : GetStreamError();
}

std::error_code WriteAndRename(const fs::path& path, std::span<const std::byte> bytes)
{
    const fs::path scratch = path.parent_path() / Format(".wm{:08x}.tmp", std::random_device()());
    std::error_code error = WriteInPlace(scratch, bytes);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(path, ignored); fs::is_regular_file(old))
        fs::permissions(scratch, old.permissions(), ignored);
    if (!error)
        fs::rename(scratch, path, error);
    if (error)
        fs::remove(scratch, ignored);
    return error;
}
} // namespace

std::vector<std::byte> ReadFile(const fs::path& path)
{
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error)
        throw Error("{}: cannot read: {}", path, error.message());
    if (!fs::is_regular_file(status))
        throw Error("{}: cannot read: it is {}", path, fs::is_directory(status) ? "a folder" : "not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error)
        throw Error("{}: cannot read: {}", path, error.message());

    std::vector<std::byte> bytes(size);
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        throw Error("{}: cannot read: {}", path, GetStreamError().message());
    return bytes;
}

void WriteFile(const fs::path& path, std::span<const std::byte> bytes)
{
    // A rename would replace a device, a pipe or a link, where the caller means to write through it.
    std::error_code error;
    if (fs::is_other(fs::status(path, error)))
        error = WriteInPlace(path, bytes);
    else if (const fs::path target = fs::canonical(path, error); !error)
        error = WriteAndRename(target, bytes);
    else
        error = WriteAndRename(path, bytes);
    if (error)
        throw Error("{}: cannot write: {}", path, error.message());
}

fs::path PathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}
} // namespace wm

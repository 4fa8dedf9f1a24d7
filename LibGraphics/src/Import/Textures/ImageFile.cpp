#include "Import/Textures/ImageFile.h"

#include <Wildmere/Core/Diagnostics/Log.h>

namespace wm
{
std::string_view ImageFile::GetText() const noexcept
{
    return {reinterpret_cast<const char*>(mBytes.data()), mBytes.size()};
}

std::span<const std::byte> ImageFile::Take(std::uint64_t offset, std::uint64_t count) const
{
    if (offset > mBytes.size() || count > mBytes.size() - offset)
        FailCutShort();
    return mBytes.subspan(offset, count);
}

std::string_view ImageFile::TakeText(std::uint64_t offset, std::uint64_t count) const
{
    return {reinterpret_cast<const char*>(Take(offset, count).data()), count};
}

void ImageFile::Warn(std::string_view text) const
{
    Log(LogLevel::Warning, "{}: {}", mName, text);
}

void ImageFile::FailCutShort() const
{
    throw Error("the {} image is cut short: it ends after {} bytes", mKind, mBytes.size());
}

void ImageFile::FailMalformed(std::string_view cause) const
{
    throw Error("the {} image is malformed: {}", mKind, cause);
}

void ImageFile::FailUnsupported(std::string_view feature) const
{
    throw Error("{} images with {} are not read", mKind, feature);
}
} // namespace wm

#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <algorithm>
#include <cstdlib>

namespace wm
{
ByteWriter::~ByteWriter()
{
    std::free(mBuffer);
}

void ByteWriter::Overflow(std::size_t bytes)
{
    // Unlike a vector, realloc grows a large block without copying it or touching the new pages.
    const std::size_t capacity = std::max<std::size_t>(2 * GetPosition() + bytes, 256);
    void* const grown = std::realloc(mBuffer, capacity);
    if (grown == nullptr)
        throw OutOfMemory("there is not enough memory to save {} bytes", GetPosition() + bytes);
    mBuffer = static_cast<std::byte*>(grown);
    SetWindow({mBuffer, capacity}, GetPosition());
}
} // namespace wm

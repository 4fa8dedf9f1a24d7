#include <Wildmere/Applications/WindowEvent.h>

namespace wm
{
std::string TextEvent::ToUtf8() const
{
    const unsigned more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    std::string text(1, static_cast<char>((more > 0 ? 0xFF80U >> more : 0U) | character >> 6 * more));
    for (unsigned left = more; left-- > 0;)
        text += static_cast<char>(0x80U | (character >> 6 * left & 0x3FU));
    return text;
}
} // namespace wm

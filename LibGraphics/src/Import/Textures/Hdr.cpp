#include "Import/Textures/Readers.h"

#include "Import/Textures/StbReader.h"

namespace wm
{
TexturePtr ReadHdr(const ImageFile& file, const TextureLoadOptions& options)
{
    const std::string_view text = file.GetText();
    if (text.substr(0, text.find('\n')).ends_with('\r'))
        throw Error("the HDR image is damaged: its line ends were converted, as if it were text");
    // The header ends with an empty line, and then the line that gives the size.
    const std::size_t emptyLine = text.find("\n\n");
    if (emptyLine == std::string_view::npos || text.find('\n', emptyLine + 2) == std::string_view::npos)
        file.FailCutShort();
    return ReadWithStb(file, options, {.texelsPerByte = 16});
}
} // namespace wm

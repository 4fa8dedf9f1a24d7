# cmake -DFOLDER=... -DOUTPUT=... -P EmbedLibrary.cmake writes the definitions of src/Compiler/Source/Library.h.
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
list(LENGTH names count)

set(arrays "")
set(entries "")
set(index 0)
foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" text)
    string(REPLACE "\r\n" "\n" text "${text}")
    string(HEX "${text}" hex)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
    string(APPEND arrays "constexpr char gText${index}[] = {${characters}0};\n")
    string(APPEND entries "    {\"${name}\", {gText${index}, sizeof(gText${index}) - 1}},\n")
    math(EXPR index "${index} + 1")
endforeach()
string(SHA256 hash "${arrays}${entries}")
string(SUBSTRING ${hash} 0 8 version)

file(WRITE "${OUTPUT}" "// Written by EmbedLibrary.cmake.
#include \"Compiler/Source/Library.h\"

#include <array>

namespace wm::fx
{
${arrays}constexpr std::array<LibraryFile, ${count}> gLibraryFiles{{
${entries}}};

std::span<const LibraryFile> GetLibraryFiles() { return gLibraryFiles; }
std::uint32_t GetLibraryVersion() { return 0x${version}; }
} // namespace wm::fx
")

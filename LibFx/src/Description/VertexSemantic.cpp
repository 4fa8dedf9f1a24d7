#include <Wildmere/Fx/Description/VertexSemantic.h>

#include <array>

namespace wm
{
std::string_view GetName(VertexSemantic semantic)
{
    static constexpr std::array names{"POSITION",  "NORMAL",    "TANGENT",   "BINORMAL",  "COLOR0",    "COLOR1",
                                      "TEXCOORD0", "TEXCOORD1", "TEXCOORD2", "TEXCOORD3", "TEXCOORD4", "TEXCOORD5",
                                      "TEXCOORD6", "TEXCOORD7", "JOINTS0",   "JOINTS1",   "WEIGHTS0",  "WEIGHTS1",
                                      "CUSTOM0",   "CUSTOM1",   "CUSTOM2",   "CUSTOM3",   "STROKE"};
    static_assert(names.size() == static_cast<std::size_t>(VertexSemantic::Stroke) + 1);
    return names.at(static_cast<std::size_t>(semantic));
}
} // namespace wm

#include "Program.h"

#include <Wildmere/Core/InputOutput/File.h>

namespace wm::test
{
std::string FindProgram(std::string_view name)
{
    return Format("{}/{}", WILDMERE_PROGRAM_FOLDER, name);
}

std::string WriteQuarters(const ScratchFolder& folder, float half)
{
    const std::array<float, 23> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, -1, 0, 0, 0, 0, 0, 0, -1, 0.001f};
    WriteFile(folder.GetPath() / "Quarter.bin", std::as_bytes(std::span(numbers)));

    std::string materials;
    std::string meshes;
    int index = 0;
    for (const char* color : {"1, 0, 0", "0, 1, 0", "0, 0, 1", "0.5, 0.5, 0.5"})
    {
        const char* const comma = index == 0 ? "" : ",";
        materials += Format(R"({}{{"pbrMetallicRoughness": {{"baseColorFactor": [{}, 1]}}, "doubleSided": true,
                                   "extensions": {{"KHR_materials_unlit": {{}}}}}})",
                            comma, color);
        meshes += Format(R"({}{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5, "material": {}}}]}})",
                         comma, index++);
    }
    const std::string text = Format(R"({{"asset": {{"version": "2.0"}}, "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0, "scenes": [{{"nodes": [0]}}], "materials": [{0}], "meshes": [{1}],
        "nodes": [{{"scale": [{2}, {2}, {2}], "children": [1, 2, 3, 4, 5]}},
                  {{"mesh": 0, "translation": [-1, 0, 0]}}, {{"mesh": 1}},
                  {{"mesh": 2, "translation": [-1, -1, 0]}}, {{"mesh": 3, "translation": [0, -1, 0]}},
                  {{"camera": 0, "name": "Side", "translation": [2, 0, 2]}}],
        "cameras": [{{"type": "perspective", "perspective": {{"yfov": 1.5707963, "znear": 0.5}}}}],
        "animations": [{{"name": "Sink", "samplers": [{{"input": 3, "output": 4}}],
                        "channels": [{{"sampler": 0, "target": {{"node": 2, "path": "translation"}}}}]}},
                       {{"name": "Slide", "samplers": [{{"input": 1, "output": 2}}],
                        "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "translation"}}}}]}}],
        "buffers": [{{"uri": "Quarter.bin", "byteLength": 92}}], "bufferViews": [{{"buffer": 0, "byteLength": 92}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                        "min": [0, 0, 0], "max": [1, 1, 0]}},
                      {{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR"}},
                      {{"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}},
                      {{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 1, "type": "SCALAR"}},
                      {{"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 1, "type": "VEC3"}}]}})",
                                    materials, meshes, half);
    return folder.Write("Quarters.gltf", text).string();
}
} // namespace wm::test

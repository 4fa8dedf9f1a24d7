#include <Wildmere/Graphics/Import/LoadScene.h>

#include "Import/Gltf/LoadGltf.h"
#include "Import/Model/ImportContext.h"
#include "Import/Model/ModelFiles.h"
#include "Import/Model/Text.h"
#include "Import/Obj/LoadObj.h"
#include "Import/WildMagic/LoadWildMagic.h"
#include "Import/Wmof/LoadWmof.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Graphics/Detail/DetailLevels.h>

namespace wm
{
namespace
{
NodePtr LoadModel(std::span<const std::byte> bytes, ImportContext& context)
{
    if (gltf::IsBinary(bytes))
        return gltf::Load(bytes, context);
    if (const wm5::SceneLoader load = wm5::FindSceneLoader(bytes, context))
        return load(bytes, context);

    const Utf8Text decoded(bytes);
    const std::string_view text = Trim(decoded.Get());
    if (text.empty())
        throw Error("{}: the file is empty", context.GetName());
    if (text.starts_with("version https://git-lfs"))
        throw Error("{}: this is a Git LFS pointer, not the model; run `git lfs pull`", context.GetName());
    if (text.starts_with('{'))
        return gltf::Load(std::as_bytes(std::span(decoded.Get())), context);

    const std::string extension = GetExtension(context.GetFile());
    if (extension == ".obj" || obj::Recognise(decoded.Get(), context))
        return obj::Load(decoded.Get(), context);
    if (extension == ".glb" || extension == ".gltf")
        throw Error("{}: not a glTF file: it starts with neither 'glTF' nor '{{'", context.GetName());
    throw Error("{}: not a model in a known format (.wmof, glTF, GLB, OBJ, or Wild Magic's .wmof, .wmvf or .wmhf)",
                context.GetName());
}

void PrepareToDraw(Node& scene, const ImportContext& context)
{
    try
    {
        if (context.GetOptions().detailLevels)
            AddDetailLevels(scene);
        scene.Update();
    }
    catch (const Error&)
    {
        detail::RethrowAt(context.GetName());
    }
}

NodePtr LoadAndReport(std::span<const std::byte> bytes, const std::filesystem::path& file,
                      const SceneLoadOptions& options)
{
    try
    {
        ImportContext context(file, bytes.size(), options);
        const bool isSaved = !gltf::IsBinary(bytes) && wm5::FindSceneLoader(bytes, context) == nullptr &&
                             wmof::Recognise(bytes, context);
        NodePtr scene = isSaved ? wmof::Load(bytes, context) : LoadModel(bytes, context);
        if (!isSaved && scene->GetName().empty())
            scene->SetName(Format("{}", file.filename()));
        PrepareToDraw(*scene, context);
        context.Finish();
        return scene;
    }
    catch (const std::bad_alloc&)
    {
        throw OutOfMemory("{}: there is not enough memory to load it", file);
    }
}
} // namespace

NodePtr LoadScene(const std::filesystem::path& file, const SceneLoadOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    const std::filesystem::path found = options.fileSource ? file : ResolveFile(file);
    return LoadAndReport(ReadModelFile(found, options), found, options);
}

NodePtr LoadScene(std::span<const std::byte> bytes, std::string_view name, const SceneLoadOptions& options,
                  std::source_location where)
{
    const detail::CallerScope caller(where);
    return LoadAndReport(bytes, PathFromUtf8(name), options);
}
} // namespace wm

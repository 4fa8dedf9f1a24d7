#include "Describe.h"
#include "Rules.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/Packages/ResourceManager.h>
#include <Wildmere/Graphics/Import/GraphicsClasses.h>
#include <Wildmere/Graphics/Import/LoadEffect.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Import/SaveScene.h>

#include <algorithm>
#include <iostream>
#include <map>

using namespace wm;
namespace fs = std::filesystem;

namespace
{
/// In any case.
bool HasExtension(const fs::path& file, std::initializer_list<Name> extensions)
{
    return std::ranges::find(extensions, Name(Format("{}", file.extension()))) != extensions.end();
}

class ModelConverter : public ConsoleApplication
{
public:
    ModelConverter()
        : ConsoleApplication("wmofconvert", "Converts a model to a .wmof, builds a package, or says what is in either.")
    {
        commandLine.AddPositional("IN", mFirst,
                                  "A glTF, GLB, OBJ or .wmof file, or Wild Magic's .wmof, .wmvf or .wmhf; or a package "
                                  "(.wmpk), to check and list");
        commandLine.AddPositional(
            "[OUT]", mRest,
            "A .wmof to write. Or more inputs and then a .wmpk to build from them all: each "
            "model, image, .wmfx and .lua becomes a resource that is named after its file, and the "
            ".json schemas together one that is named after the first");
        commandLine.AddOption("--linear IMAGE", mLinearImages,
                              "Add an image of data, such as a normal map, to the package");
        commandLine.AddFlag("--lod", mDetailLevels, "Give the meshes coarser levels of detail");
        commandLine.AddFlag("-f,--force", mForce, "Let one .wmof replace another in the same folder");
        commandLine.AddFlag(
            "--info", mInfo,
            "Print JSON: a model's triangles, area, bounds, animations and warnings, or a package's index");
    }

private:
    [[nodiscard]] const fs::path& GetLastFile() const { return mRest.empty() ? mFirst : mRest.back(); }

    [[nodiscard]] bool IsBuildingPackage() const
    {
        return (!mRest.empty() || !mLinearImages.empty()) && HasExtension(GetLastFile(), {".wmpk"});
    }

    void CheckArguments() const override
    {
        if (IsBuildingPackage())
            return;
        if (mRest.size() > 1 || !mLinearImages.empty())
            throw UsageError("several inputs go only into a package, so the last file must end in .wmpk");
        if (!mRest.empty() && !HasExtension(mRest.back(), {".wmof"}))
            throw UsageError("the output {} must end in .wmof or .wmpk", mRest.back());
    }

    void Main() override
    {
        if (IsBuildingPackage())
            BuildPackage();
        else if (mRest.empty() && HasExtension(mFirst, {".wmpk"}))
            List(mFirst);
        else
            ConvertModel();
    }

    void List(const fs::path& package) const
    {
        const PackageInfo info = VerifyPackage(package);
        std::cout << (mInfo ? DescribeAsJson(info) : DescribeForPeople(info));
    }

    /// `wmofconvert *.wmof` names IN and OUT if there are two files, so OUT may have been meant for an input.
    [[nodiscard]] bool WouldReplaceSibling() const
    {
        std::error_code absent;
        const fs::path& output = mRest.back();
        return HasExtension(mFirst, {".wmof"}) && exists(output, absent) && !equivalent(mFirst, output, absent) &&
               equivalent(absolute(mFirst).parent_path(), absolute(output).parent_path(), absent);
    }

    void ConvertModel() const
    {
        ImportReport report;
        const NodePtr scene = LoadModel(mFirst, report);
        if (!mRest.empty())
        {
            if (std::error_code absent; !report.warnings.empty() && equivalent(mFirst, mRest.back(), absent))
                throw Error("{}: it is not overwritten, as what was skipped would be lost", mFirst);
            if (!mForce && WouldReplaceSibling())
                throw Error("{}: it is not replaced, as it may be an input like {}; add --force to replace it",
                            mRest.back(), mFirst);
            SaveScene(*scene, mRest.back());
        }
        if (mInfo)
            std::cout << DescribeAsJson(MeasureScene(*scene), report);
        else if (mRest.empty())
            std::cout << DescribeForPeople(MeasureScene(*scene));
    }

    void BuildPackage() const
    {
        RegisterGraphicsClasses();
        ResourceManager resources;
        std::map<std::pair<Name, const Rtti*>, fs::path> sources;
        const auto add = [&](const fs::path& file, const ObjectPtr& object) {
            const Name name = Format("{}", file.stem());
            if (const auto [twin, isNew] = sources.try_emplace({name, &object->GetType()}, file); !isNew)
                throw Error("{}: the package has the {} '{}' already, from {}", file, object->GetType().name, name,
                            twin->second);
            resources.AddWithDependencies(Format("{}", GetLastFile().stem()), name, object);
        };
        std::vector<fs::path> schemas;
        for (std::size_t i = 0; i < mRest.size(); ++i)
        {
            if (const fs::path& file = i == 0 ? mFirst : mRest[i - 1]; HasExtension(file, {".json"}))
                schemas.push_back(file);
            else
                add(file, LoadAsset(file));
        }
        if (!schemas.empty())
            add(schemas.front(), CookSchemas(schemas));
        for (const fs::path& file : mLinearImages)
            add(file, LoadPicture(file, ColorSpace::Linear));
        resources.SavePackage(GetLastFile());
        if (mInfo)
            List(GetLastFile());
    }

    NodePtr LoadModel(const fs::path& file, ImportReport& report) const
    {
        NodePtr scene = LoadScene(file, {.report = &report, .detailLevels = mDetailLevels});
        for (const ImportReport::Warning& warning : report.warnings)
            Log(LogLevel::Warning, "{}", warning.text);
        return scene;
    }

    static TexturePtr LoadPicture(const fs::path& file, std::optional<ColorSpace> space)
    {
        TexturePtr texture = LoadTexture(file, {.colorSpace = space});
        texture->SetName(Format("{}", file.filename())); // so that the package does not depend on where it is built
        return texture;
    }

    [[nodiscard]] ObjectPtr LoadAsset(const fs::path& file) const
    {
        if (HasExtension(file, {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".hdr", ".dds", ".ktx", ".ktx2", ".wmtf"}))
            return LoadPicture(file, std::nullopt);
        if (HasExtension(file, {".wmfx", ".fx"}))
            return LoadEffect(file);
        if (HasExtension(file, {".lua"}))
            return CookScript(file);
        ImportReport report;
        return LoadModel(file, report);
    }

    fs::path mFirst;
    std::vector<fs::path> mRest;
    std::vector<fs::path> mLinearImages;
    bool mDetailLevels = false;
    bool mForce = false;
    bool mInfo = false;
};
} // namespace

int main(int argc, char** argv)
{
    return ModelConverter().Run(argc, argv);
}

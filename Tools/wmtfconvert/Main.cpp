#include "Recipe.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/Packages/Name.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>
#include <cstdio>
#include <map>

using namespace wm;
namespace fs = std::filesystem;

namespace
{
fs::path WithDefaultExtension(fs::path file, const char* extension)
{
    return file.has_extension() ? file : file.replace_extension(extension);
}

/// The same for every way to name one file, whether it exists or not.
fs::path Identify(const fs::path& file)
{
    std::error_code failure;
    const fs::path identity = weakly_canonical(absolute(file), failure);
    return failure ? absolute(file) : identity;
}

void PrintInfo(const Texture& texture)
{
    constexpr std::array types{"1D", "2D", "3D", "cube", "array", "cubeArray"};
    std::puts(
        Format(
            R"({{"type": "{}", "format": "{}", "width": {}, "height": {}, "depth": {}, "layers": {}, "levels": {}}})",
            types.at(static_cast<std::size_t>(texture.GetTextureType())), GetInfo(texture.GetFormat()).name,
            texture.GetWidth(), texture.GetHeight(), texture.GetDepth(), texture.GetLayerCount(),
            texture.GetLevelCount())
            .c_str());
}

/// From six faces; from a picture of them stacked downwards; or from a panorama.
TexturePtr MakeCube(std::span<const TexturePtr> images, std::optional<std::uint32_t> side)
{
    const Texture& first = *images.front();
    const bool isStack = first.GetTextureType() == TextureType::Texture2D && first.GetHeight() == 6 * first.GetWidth();
    if (images.size() == 1 && !isStack)
        return MakeCubeFromPanorama(first, side);
    if (side && side != first.GetWidth())
        throw Error("the faces are {} texels wide, and --side scales only a panorama", first.GetWidth());
    if (images.size() == 6)
        return MakeCubeFromFaces(images.first<6>());
    const auto cube = Make<TextureCube>(first.GetFormat(), first.GetWidth());
    std::ranges::copy(first.GetData().first(cube->GetByteCount()), cube->Edit().begin());
    return cube;
}

class TextureConverter : public ConsoleApplication
{
public:
    TextureConverter()
        : ConsoleApplication("wmtfconvert", "Converts images and textures, or says what is in them.\n"
                                            "  wmtfconvert Wall.png Wall.wmtf --format BC7 --mipmaps\n"
                                            "  wmtfconvert --to wmtf -o Cooked *.png\n"
                                            "  wmtfconvert --cube Sky.hdr Sky.wmtf --format BC6H")
    {
        commandLine.AddPositional(
            "IN", mFirst, "A PNG, JPEG, TGA, BMP, HDR, DDS, KTX, KTX2 or .wmtf file; with no extension, a .bmp");
        commandLine.AddPositional("[OUT]", mRest,
                                  "A .wmtf, .dds or .ktx2 for the whole texture, or a .png, .jpg, .bmp, .tga or .hdr "
                                  "for level 0; by default, IN as a .wmtf. With --to or -o, more inputs");
        commandLine.AddOption("--to EXTENSION", mExtension, "Convert every file that is named to this kind");
        commandLine.AddOption("-o,--folder DIR", mFolder, "Convert every file that is named into this folder");
        commandLine.AddOption("-a,--alpha N", mRecipe.alpha, "Give every texel this alpha, from 0 to 255");
        commandLine.AddFlag("--gray", mRecipe.gray, "Replace each colour by its luminance");
        commandLine.AddFlag("--mipmaps", mRecipe.mipmaps, "Add the levels that it lacks");
        commandLine.AddCustomOption(
            "--format F", [this](std::string_view name) { ReadFormat(name); },
            "Such as RGBA8, R8, RGBA16F, BC1 to BC5, BC6H or BC7. Colours get its sRGB form, if it has one");
        commandLine.AddCustomOption(
            "--colors srgb|linear", [this](std::string_view word) { ReadColorSpace(word); },
            "What the numbers mean, whatever the file says: linear is for data, such as a normal map");
        commandLine.AddFlag("--cube", mCube,
                            "Make a cube map of a panorama, or of faces (+X -X +Y -Y +Z -Z): stacked downwards in one "
                            "image, or in six that OUT follows");
        commandLine.AddOption("--side N", mSide, "Of a cube from a panorama; by default, a quarter of its width");
        commandLine.AddFlag("--info", mInfo,
                            "Print a line of JSON for each result: type, format, width, height, depth, layers and "
                            "levels. With no OUT, nothing is written");
    }

private:
    struct Job
    {
        std::vector<fs::path> inputs;
        fs::path output{}; ///< Empty if nothing is written.
    };

    void ReadFormat(std::string_view name)
    {
        mRecipe.format = FindFormat(name);
        if (!mRecipe.format)
            throw UsageError("'{}' is not one of {}", name, ListFormatNames());
    }

    void ReadColorSpace(std::string_view word)
    {
        if (word != "srgb" && word != "linear")
            throw UsageError("'{}' is not one of srgb, linear", word);
        mRecipe.colorSpace = word == "srgb" ? ColorSpace::Srgb : ColorSpace::Linear;
    }

    [[nodiscard]] bool IsConvertingMany() const { return mExtension || mFolder; }

    /// `--info *.png` must not take the second of two files for OUT.
    [[nodiscard]] bool IsDescribingMany() const
    {
        return mInfo && !mCube && !mRecipe.ChangesAnything() &&
               (mRest.size() > 1 || (mRest.size() == 1 && mRest[0].extension() == mFirst.extension()));
    }

    void CheckArguments() const override
    {
        if (mSide && (!mCube || *mSide == 0))
            throw UsageError("--side goes with --cube, and is at least 1");
        if (mRecipe.alpha && mRecipe.format && GetInfo(*mRecipe.format).channels < 4)
            throw UsageError("-a: the format {} has no alpha", GetInfo(*mRecipe.format).name);
        if (mRecipe.colorSpace == ColorSpace::Linear && mRecipe.format && GetInfo(*mRecipe.format).srgb)
            throw UsageError("--colors linear cannot go with the format {}", GetInfo(*mRecipe.format).name);
        if (mRest.size() <= 1 || IsConvertingMany() || IsDescribingMany())
            return;
        if (!mCube)
            throw UsageError("to convert several files, add --to EXTENSION or -o DIR");
        if (mRest.size() != 6)
            throw UsageError("--cube takes one image, or six and then OUT; not {} files", mRest.size() + 1);
    }

    [[nodiscard]] fs::path NameOutput(const fs::path& input) const
    {
        if (mInfo && !IsConvertingMany())
            return {};
        fs::path output = mFolder ? *mFolder / input.filename() : input;
        return output.replace_extension(mExtension.value_or("wmtf"));
    }

    [[nodiscard]] std::vector<Job> ListJobs() const
    {
        const bool isEachAJob = mRest.empty() || IsConvertingMany() || IsDescribingMany();
        std::vector<fs::path> inputs{mFirst};
        inputs.insert(inputs.end(), mRest.begin(), mRest.end() - (isEachAJob ? 0 : 1));
        for (fs::path& input : inputs)
            input = WithDefaultExtension(input, ".bmp");
        if (!isEachAJob)
            return {{inputs, WithDefaultExtension(mRest.back(), ".wmtf")}};
        std::vector<Job> jobs;
        jobs.reserve(inputs.size());
        for (const fs::path& input : inputs)
            jobs.push_back({{input}, NameOutput(input)});
        return jobs;
    }

    void Main() override
    {
        const std::vector<Job> jobs = ListJobs();
        // Only `wmtfconvert A A` says that an input is to be replaced.
        if (mRest.size() != 1 || IsConvertingMany())
        {
            for (const Job& job : jobs)
                for (const fs::path& input : job.inputs)
                    mKept.try_emplace(Identify(input), "is an input");
        }
        if (std::error_code failure; mFolder && !create_directories(*mFolder, failure) && failure)
            throw Error("{}: cannot make the folder: {}", *mFolder, failure.message());

        std::size_t failures = 0;
        for (const Job& job : jobs)
        {
            try
            {
                Convert(job);
            }
            catch (const Error& error)
            {
                if (jobs.size() == 1)
                    throw;
                std::fprintf(stderr, "%s\n", error.what());
                ++failures;
            }
        }
        if (failures > 0)
            throw Error("wmtfconvert: {} of the {} files failed", failures, jobs.size());
    }

    /// `wmtfconvert *.png` names IN and OUT if there are two files. It shows by asking for a mere copy beside IN.
    [[nodiscard]] bool WouldCopyOverNeighbor(const Job& job) const
    {
        const fs::path input = Identify(job.inputs.front());
        const fs::path output = Identify(job.output);
        const Name kind = Format("{}", output.extension());
        const bool holdsAll = kind == ".wmtf" || kind == ".dds" || kind == ".ktx2";
        const bool changes = mCube || mRecipe.alpha || mRecipe.gray || (holdsAll && mRecipe.ChangesAnything());
        std::error_code absent;
        return !changes && input != output && input.parent_path() == output.parent_path() &&
               input.extension() == output.extension() && exists(output, absent);
    }

    void Convert(const Job& job)
    {
        const bool writes = !job.output.empty();
        if (const auto kept = writes ? mKept.find(Identify(job.output)) : mKept.end(); kept != mKept.end())
            throw Error("{}: it is not converted, as {} {}", job.inputs.front(), job.output, kept->second);
        const TexturePtr texture = Cook(job.inputs);
        if (writes)
        {
            if (WouldCopyOverNeighbor(job))
                throw Error("{}: it is not replaced by a copy of {}; to convert both, add --to EXTENSION", job.output,
                            job.inputs.front());
            SaveTexture(*texture, job.output);
            mKept.try_emplace(Identify(job.output), Format("was made from {}", job.inputs.front()));
        }
        if (mInfo)
            PrintInfo(*texture);
    }

    [[nodiscard]] TexturePtr Cook(const std::vector<fs::path>& inputs) const
    {
        std::vector<TexturePtr> images;
        images.reserve(inputs.size());
        for (const fs::path& input : inputs)
            images.push_back(mRecipe.Load(input));
        try
        {
            return mRecipe.Apply(mCube ? MakeCube(images, mSide) : images.front());
        }
        catch (const Error& error)
        {
            throw Error("{}: {}", inputs.front(), error.what());
        }
    }

    fs::path mFirst;
    std::vector<fs::path> mRest;
    std::optional<fs::path> mExtension;
    std::optional<fs::path> mFolder;
    Recipe mRecipe;
    std::optional<std::uint32_t> mSide;
    bool mCube = false;
    bool mInfo = false;
    std::map<fs::path, std::string> mKept; ///< Files that must not be written, and why.
};
} // namespace

int main(int argc, char** argv)
{
    return TextureConverter().Run(argc, argv);
}

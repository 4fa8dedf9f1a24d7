#include "Recipe.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/Packages/Name.h>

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

bool AreOfOneKind(const fs::path& first, const fs::path& second)
{
    const auto getKind = [](const fs::path& file) {
        const Name extension = Format("{}", file.extension());
        return extension == ".jpeg" ? Name(".jpg") : extension;
    };
    return getKind(first) == getKind(second);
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
            "IN", mFirst,
            "A PNG, JPEG, TGA, BMP, HDR, DDS, KTX, KTX2 or .wmtf file, Wild Magic's too; with no extension, a .bmp");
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
        commandLine.AddFlag("--cube", mRecipe.cube,
                            "Make a cube map of a panorama, or of faces (+X -X +Y -Y +Z -Z): stacked downwards in one "
                            "image, or in six that OUT follows");
        commandLine.AddOption("--side N", mRecipe.side,
                              "Of a cube from a panorama; by default, a quarter of its width");
        commandLine.AddFlag("-f,--force", mForce,
                            "Replace an OUT that may be an input: one of IN's kind and folder, or any after --info");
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

    /// `--info Wall.*` must not take the second of two files for OUT.
    [[nodiscard]] bool IsDescribingMany() const
    {
        std::error_code absent;
        return mInfo && !mForce && !IsConvertingMany() && !mRecipe.ChangesAnything() &&
               (mRest.size() > 1 || (mRest.size() == 1 && is_regular_file(mRest[0], absent)));
    }

    void CheckArguments() const override
    {
        if (mRecipe.side && (!mRecipe.cube || *mRecipe.side == 0))
            throw UsageError("--side goes with --cube, and is at least 1");
        if (mRecipe.alpha && mRecipe.format && GetInfo(*mRecipe.format).channels < 4)
            throw UsageError("-a: the format {} has no alpha", GetInfo(*mRecipe.format).name);
        if (mRecipe.colorSpace == ColorSpace::Linear && mRecipe.format && GetInfo(*mRecipe.format).srgb)
            throw UsageError("--colors linear cannot go with the format {}", GetInfo(*mRecipe.format).name);
        if (!mRest.empty() && !IsConvertingMany() && !mRest.back().has_filename())
            throw UsageError("{} is a folder; to convert into it, write -o before it", mRest.back());
        if (mRest.size() <= 1 || IsConvertingMany() || IsDescribingMany())
            return;
        if (!mRecipe.cube)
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
        if (mRest.size() == 1 && IsDescribingMany() && !AreOfOneKind(mFirst, mRest[0]))
            Log(LogLevel::Warning, "{}: it exists, so it is described; add --force to replace it", mRest[0]);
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

    /// `wmtfconvert *.png` names IN and OUT if there are two files, so OUT may have been meant for an input.
    [[nodiscard]] bool WouldReplaceSibling(const Job& job) const
    {
        std::error_code absent;
        const fs::path& input = job.inputs.front();
        return !mForce && !mRest.empty() && !IsConvertingMany() && exists(job.output, absent) &&
               Identify(input) != Identify(job.output) && AreOfOneKind(input, job.output) &&
               Identify(absolute(input).parent_path()) == Identify(absolute(job.output).parent_path());
    }

    void Convert(const Job& job)
    {
        const bool writes = !job.output.empty();
        if (const auto kept = writes ? mKept.find(Identify(job.output)) : mKept.end(); kept != mKept.end())
            throw Error("{}: it is not converted, as {} {}", job.inputs.front(), job.output, kept->second);
        const TexturePtr texture = mRecipe.Cook(job.inputs);
        if (writes)
        {
            if (WouldReplaceSibling(job))
                throw Error("{}: it is not replaced, as it may be an input like {}; add --force to replace it, or -o "
                            "DIR to convert both",
                            job.output, job.inputs.front());
            SaveTexture(*texture, job.output);
            mKept.try_emplace(Identify(job.output), Format("was made from {}", job.inputs.front()));
        }
        if (mInfo)
            PrintInfo(*texture);
    }

    fs::path mFirst;
    std::vector<fs::path> mRest;
    std::optional<fs::path> mExtension;
    std::optional<fs::path> mFolder;
    Recipe mRecipe;
    bool mForce = false;
    bool mInfo = false;
    std::map<fs::path, std::string> mKept; ///< Files that must not be written, and why.
};
} // namespace

int main(int argc, char** argv)
{
    return TextureConverter().Run(argc, argv);
}

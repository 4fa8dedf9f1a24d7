#include "Import/Obj/MaterialLibrary.h"

#include "Import/Model/Text.h"
#include "Import/Obj/StatementReader.h"

#include <algorithm>
#include <set>

namespace wm::obj
{
namespace
{
template <class Value, std::size_t Count>
using MtlKeys = std::array<std::pair<std::string_view, Value MtlMaterial::*>, Count>;

constexpr MtlKeys<std::optional<Float3>, 3> gMtlColors{
    {{"kd", &MtlMaterial::diffuse}, {"ks", &MtlMaterial::specular}, {"ke", &MtlMaterial::emissive}}};

constexpr MtlKeys<std::optional<float>, 6> gMtlNumbers{{{"ns", &MtlMaterial::shininess},
                                                        {"d", &MtlMaterial::dissolve},
                                                        {"tr", &MtlMaterial::transparency},
                                                        {"pr", &MtlMaterial::roughness},
                                                        {"pm", &MtlMaterial::metallic},
                                                        {"illum", &MtlMaterial::illumination}}};

constexpr MtlKeys<MtlMap, 9> gMtlMaps{{{"map_kd", &MtlMaterial::diffuseMap},
                                       {"map_ke", &MtlMaterial::emissiveMap},
                                       {"map_d", &MtlMaterial::alphaMap},
                                       {"map_pr", &MtlMaterial::roughnessMap},
                                       {"map_pm", &MtlMaterial::metallicMap},
                                       {"norm", &MtlMaterial::normalMap},
                                       {"map_kn", &MtlMaterial::normalMap},
                                       {"bump", &MtlMaterial::bumpMap},
                                       {"map_bump", &MtlMaterial::bumpMap}}};

/// Nearly every file has these, and a physically based material has no use for them.
constexpr std::array<std::string_view, 4> gIdleMtlKeys{"ka", "ni", "tf", "sharpness"};

/// A map's options, and the most values that each takes. Values after the first are numbers.
constexpr std::array<std::pair<std::string_view, std::size_t>, 14> gMtlMapOptions{{{"-o", 3},
                                                                                   {"-s", 3},
                                                                                   {"-t", 3},
                                                                                   {"-mm", 2},
                                                                                   {"-bm", 1},
                                                                                   {"-clamp", 1},
                                                                                   {"-imfchan", 1},
                                                                                   {"-blendu", 1},
                                                                                   {"-blendv", 1},
                                                                                   {"-boost", 1},
                                                                                   {"-cc", 1},
                                                                                   {"-colorspace", 1},
                                                                                   {"-texres", 1},
                                                                                   {"-type", 1}}};

/// What a table has under `key`, or zero.
template <class Value, std::size_t Count>
Value FindMtlKey(const std::array<std::pair<std::string_view, Value>, Count>& table, std::string_view key)
{
    for (const auto& [name, value] : table)
        if (name == key)
            return value;
    return {};
}

/// Splits at blanks, except within double quotes or, if `escapes`, after a backslash.
std::vector<std::string_view> SplitMtlWords(std::string_view text, bool escapes = false)
{
    std::vector<std::string_view> words;
    for (text = Trim(text); !text.empty(); text = Trim(text))
    {
        std::size_t end = text.front() == '"' ? std::min(text.find('"', 1), text.size()) : 1;
        while (end < text.size() && (!IsBlank(text[end]) || (escapes && text[end - 1] == '\\')))
            ++end;
        words.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return words;
}

std::string UnescapeFileName(std::string_view name)
{
    if (name.size() >= 2 && name.front() == '"' && name.back() == '"')
        name = name.substr(1, name.size() - 2);
    std::string plain;
    for (std::size_t i = 0; i < name.size(); ++i)
        if (name.substr(i, 2) != "\\ ")
            plain += name[i];
    return plain;
}

class MaterialParser
{
public:
    MaterialParser(StatementReader& reader, MtlMaterial& material) : mReader(&reader), mMaterial(&material) {}

    void ParseStatement(std::string_view key)
    {
        if (const auto color = FindMtlKey(gMtlColors, key))
            ParseColor(mMaterial->*color);
        else if (const auto number = FindMtlKey(gMtlNumbers, key))
        {
            if (mReader->PeekWord() == "-halo")
                Drop(Format("the option {} is ignored", Quote(mReader->TakeWord())));
            mMaterial->*number = ParseNumbers().x;
        }
        else if (const auto map = FindMtlKey(gMtlMaps, key))
            mMaterial->*map = ParseMap();
        else if (const std::string_view rest = mReader->TakeName();
                 std::ranges::count(gIdleMtlKeys, key) == 0 && ParseNumber(rest) != 0.0f)
            Drop(Format("{} is ignored", Quote(Trim(Format("{} {}", mReader->GetKeyword(), rest)))));
    }

    void Drop(std::string cause) const
    {
        mMaterial->warnings.push_back({ImportAction::Dropped, mReader->GetPlace(), std::move(cause)});
    }

private:
    /// One number stands for all three.
    [[nodiscard]] Float3 ParseNumbers() const
    {
        std::array<float, 3> numbers{};
        const std::size_t count = mReader->TakeNumbers(numbers, 1);
        if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
            mReader->Fail("a number is not finite");
        return {numbers[0], numbers[count > 1 ? 1 : 0], numbers[count > 2 ? 2 : 0]};
    }

    void ParseColor(std::optional<Float3>& color) const
    {
        if (const std::string_view form = mReader->PeekWord(); form == "spectral" || form == "xyz")
            Drop(Format("a colour given as {} is ignored", Quote(form)));
        else
            color = ParseNumbers();
    }

    /// Options may come before or after the file's name, which may hold spaces.
    [[nodiscard]] MtlMap ParseMap() const
    {
        MtlMap map{.place = mReader->GetPlace()};
        const std::vector<std::string_view> words = SplitMtlWords(mReader->TakeName());
        std::string_view name;
        for (std::size_t i = 0; i < words.size(); ++i)
        {
            const std::size_t most = FindMtlKey(gMtlMapOptions, words[i]);
            if (most == 0 || i + 1 == words.size())
            {
                if (name.empty() && i + 1 < words.size() && words[i].starts_with('-'))
                    i += SkipUnknownOption(std::span(words).subspan(i));
                else
                    name = {name.empty() ? words[i].data() : name.data(), words[i].data() + words[i].size()};
                continue;
            }
            std::size_t count = 1;
            while (count < most && i + count + 1 < words.size() && ParseNumber(words[i + count + 1]))
                ++count;
            ApplyOption(map, words[i], std::span(words).subspan(i + 1, count));
            i += count;
        }
        map.file = UnescapeFileName(name);
        if (map.file.empty())
            Drop("a map with no file name is ignored");
        return map;
    }

    /// Returns how many values it seems to have.
    [[nodiscard]] std::size_t SkipUnknownOption(std::span<const std::string_view> words) const
    {
        Drop(Format("the map option {} is ignored", Quote(words.front())));
        std::size_t count = 0;
        const auto isValue = [](std::string_view word) { return word == "on" || word == "off" || ParseNumber(word); };
        while (count + 2 < words.size() && isValue(words[count + 1]))
            ++count;
        return count;
    }

    void ApplyOption(MtlMap& map, std::string_view option, std::span<const std::string_view> values) const
    {
        const auto getNumber = [&](std::size_t i, float fallback) {
            const std::optional<float> number = i < values.size() ? ParseNumber(values[i]) : fallback;
            if (!number || !std::isfinite(*number))
                mReader->Fail(Format("expected a number after {}, found {}", Quote(option), Quote(values[i])));
            return *number;
        };
        const std::size_t channel = std::string_view("rgbm").find(values[0]);
        if (option == "-o")
            map.offset = {getNumber(0, 0.0f), getNumber(1, 0.0f)};
        else if (option == "-s")
            map.scale = {getNumber(0, 1.0f), getNumber(1, 1.0f)};
        else if (option == "-bm")
            map.bumpScale = getNumber(0, 1.0f);
        else if (option == "-clamp")
            map.clamp = values[0] == "on";
        else if (option == "-imfchan" && channel != std::string_view::npos)
            map.channel = channel;
        else
            Drop(Format("the map option {} is ignored", Quote(option)));
    }

    StatementReader* mReader;
    MtlMaterial* mMaterial;
};

void ParseLibrary(const OpenedFile& file, MaterialLibrary& library, ImportContext& context)
{
    context.SpendBytes(file.bytes.size());
    const Utf8Text text(file.bytes);
    StatementReader reader(text.Get(), Format("{}", file.path), context);
    MtlMaterial unused;
    MtlMaterial* material = nullptr;
    while (reader.Next())
    {
        const std::string key = ToLowerAscii(reader.GetKeyword());
        if (key == "newmtl")
        {
            const auto [known, isNew] = library.try_emplace(std::string(reader.TakeName()));
            material = isNew ? &known->second : &unused;
            *material = {.library = file.path, .place = reader.GetPlace()};
            if (!isNew)
                MaterialParser(reader, known->second)
                    .Drop(Format("a second material {} is ignored", Quote(known->first)));
        }
        else if (material == nullptr)
            reader.Warn(ImportAction::Dropped, "a statement before the first 'newmtl' is ignored");
        else
        {
            try
            {
                MaterialParser(reader, *material).ParseStatement(key);
            }
            catch (const Error& error)
            {
                const std::string_view cause = std::string_view(error.what()).substr(reader.GetPlace().size() + 2);
                MaterialParser(reader, *material).Drop(Format("{}; the line is ignored", cause));
            }
        }
    }
}

/// Returns nothing if the file is missing, and warns of that if given a place.
std::optional<OpenedFile> OpenLibrary(std::string_view name, std::string_view place, ImportContext& context)
{
    try
    {
        return context.Open(context.GetFile(), UnescapeFileName(name));
    }
    catch (const Error& error)
    {
        if (!place.empty())
            context.Warn(ImportAction::Dropped, place, Format("a material library is left out: {}", error.what()));
        return std::nullopt;
    }
}
} // namespace

MaterialLibrary ReadLibraries(std::span<const LibraryStatement> statements, ImportContext& context)
{
    MaterialLibrary library;
    std::set<std::string_view> seen;
    const auto read = [&](std::string_view name, std::string_view place) {
        if (seen.contains(name))
            return true;
        const std::optional<OpenedFile> file = OpenLibrary(name, place, context);
        if (file)
            ParseLibrary(*file, library, context);
        if (file || !place.empty())
            seen.insert(name);
        return file.has_value();
    };
    for (const LibraryStatement& statement : statements)
    {
        // Spaces should separate names, but many exporters write one name with spaces in it.
        const std::vector<std::string_view> names = SplitMtlWords(statement.names, true);
        const bool seemsOneName = names.size() > 1 && names.front().find('.') == std::string_view::npos;
        if (names.size() > 1 && (read(statement.names, seemsOneName ? statement.place : "") || seemsOneName))
            continue;
        for (const std::string_view name : names)
            read(name, statement.place);
    }
    return library;
}
} // namespace wm::obj

#include "SceneFacts.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Graphics/Import/LoadScene.h>

#include <nlohmann/json.hpp>

#include <iostream>

using namespace wm;

namespace
{
/// Keeps the order of keys, and prints no more digits than a float has.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

std::string DescribeAsJson(const SceneFacts& facts, const ImportReport& report)
{
    const auto toJson = [](const Float3& point) { return Json{point.x, point.y, point.z}; };
    Json info{{"triangles", facts.triangles},
              {"area", facts.area},
              {"bounds", nullptr},
              {"animations", Json::array()},
              {"warnings", Json::array()}};
    if (facts.bounds)
        info["bounds"] = {{"min", toJson(facts.bounds->least)}, {"max", toJson(facts.bounds->most)}};
    for (const ImportReport::Animation& animation : report.animations)
        info["animations"].push_back({{"name", animation.name}, {"duration", animation.duration}});
    for (const ImportReport::Warning& warning : report.warnings)
        info["warnings"].push_back(warning.text);
    return info.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string DescribeForPeople(const SceneFacts& facts, const ImportReport& report)
{
    std::string text = Format("visuals     {}\ntriangles   {}\n", facts.visuals, facts.triangles);
    if (facts.bounds)
    {
        const Float3 size = facts.bounds->most - facts.bounds->least;
        text += Format("size        {:.4g} x {:.4g} x {:.4g}\n", size.x, size.y, size.z);
    }
    return text + Format("animations  {}\n", report.animations.size());
}

class ModelConverter : public ConsoleApplication
{
public:
    ModelConverter() : ConsoleApplication("wmofconvert", "Loads a model, and says what is in it.")
    {
        commandLine.AddPositional("IN", mInput, "A glTF, GLB or OBJ file");
        commandLine.AddFlag("--info", mInfo, "Print JSON: triangles, area, bounds, animations and warnings");
    }

private:
    void Main() override
    {
        ImportReport report;
        const SceneFacts facts = MeasureScene(*LoadScene(mInput, {.report = &report}));
        for (const ImportReport::Warning& warning : report.warnings)
            Log(LogLevel::Warning, "{}", warning.text);
        std::cout << (mInfo ? DescribeAsJson(facts, report) : DescribeForPeople(facts, report));
    }

    std::filesystem::path mInput;
    bool mInfo = false;
};
} // namespace

int main(int argc, char** argv)
{
    return ModelConverter().Run(argc, argv);
}

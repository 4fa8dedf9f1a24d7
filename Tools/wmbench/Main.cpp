#include "Workloads.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <algorithm>
#include <iostream>

#if defined(__unix__)
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace bench
{
namespace
{
struct Workload
{
    std::string_view name;
    Result (*run)(std::size_t scale);
    /// Returns what it needs and this build lacks, if anything.
    std::string_view (*findLack)() = [] { return std::string_view(); };
    /// What it is held against, if the peers lack it.
    Result (*runBaseline)(std::size_t scale) = nullptr;
    /// What is made once for it, and timed as NAME-build.
    Result (*runBuild)(std::size_t scale) = nullptr;
};

std::string_view NeedOpenGL()
{
    return wm::Renderer::GetApiName() == "OpenGL" ? "" : "the OpenGL back end";
}

std::string_view NeedResidentBytes()
{
    return MeasureResidentBytes() ? "" : "glibc and /proc";
}

template <Variety Chosen>
Result RunSubmit(std::size_t scale)
{
    return RunDraw(Chosen, Driver::Discarding, scale);
}

constexpr auto gWorkloads = std::to_array<Workload>({
    {"update", [](std::size_t scale) { return RunUpdate(Moving::Everything, scale); }},
    {"update-sparse", [](std::size_t scale) { return RunUpdate(Moving::OneLeafInAHundred, scale); }},
    {"cull", [](std::size_t scale) { return RunCull(Grouping::Tree, scale); }},
    {"cull-flat", [](std::size_t scale) { return RunCull(Grouping::Flat, scale); }},
    {"draw", [](std::size_t scale) { return RunDraw(Variety::OneMesh, Driver::Drawing, scale); }},
    {"draw-unique", [](std::size_t scale) { return RunDraw(Variety::NoTwoAlike, Driver::Drawing, scale); }},
    {"submit", RunSubmit<Variety::OneMesh>, NeedOpenGL},
    {"submit-unique", RunSubmit<Variety::NoTwoAlike>, NeedOpenGL},
    {"submit-lit", RunSubmit<Variety::Lit>, NeedOpenGL, RunSubmit<Variety::OneMesh>},
    {"submit-custom", RunSubmit<Variety::CustomConstant>, NeedOpenGL, RunSubmit<Variety::OneMesh>},
    {"submit-instances", RunSubmit<Variety::OwnInstances>, NeedOpenGL, RunSubmit<Variety::OneMesh>},
    {"still", [](std::size_t scale) { return RunStill(Change::Camera, Remainder::Present, scale); }, NeedOpenGL,
     [](std::size_t scale) { return RunStill(Change::Camera, Remainder::Absent, scale); }},
    {"churn", [](std::size_t scale) { return RunStill(Change::Nodes, Remainder::Present, scale); }, NeedOpenGL,
     [](std::size_t scale) { return RunStill(Change::Nodes, Remainder::Absent, scale); }},
    {"points", [](std::size_t scale) { return RunPoints(Remainder::Present, scale); }, NeedOpenGL,
     [](std::size_t scale) { return RunPoints(Remainder::Absent, scale); }},
    {.name = "lights",
     .run = [](std::size_t scale) { return RunLights(256 * scale); },
     .runBaseline = [](std::size_t /*scale*/) { return RunLights(8); }},
    {"crowd", RunCrowd, NeedOpenGL, RunCrowdBaseline},
    {.name = "pick", .run = RunPick, .runBuild = RunPickBuild},
    {.name = "blur",
     .run = [](std::size_t scale) { return RunBlur(Blurred::Image, scale); },
     .runBaseline = [](std::size_t scale) { return RunBlurBaseline(Blurred::Image, scale); }},
    {.name = "blur-volume",
     .run = [](std::size_t scale) { return RunBlur(Blurred::Volume, scale); },
     .runBaseline = [](std::size_t scale) { return RunBlurBaseline(Blurred::Volume, scale); }},
    {.name = "label", .run = RunLabel, .runBaseline = RunLabelBaseline},
    {"save", RunSave},
    {"load", RunLoad},
    {"memory", RunMemory, NeedResidentBytes},
});

std::string ListWorkloads()
{
    std::string names;
    for (const Workload& workload : gWorkloads)
        names += wm::Format("{}{}", names.empty() ? "" : ", ", workload.name);
    return names;
}

const Workload& FindWorkload(std::string_view name)
{
    const auto* const found = std::ranges::find(gWorkloads, name, &Workload::name);
    if (found == gWorkloads.end())
        throw wm::UsageError("there is no workload '{}'; choose from {}", name, ListWorkloads());
    if (const std::string_view lack = found->findLack(); !lack.empty())
        throw wm::UsageError("the workload {} needs {}", name, lack);
    return *found;
}

class Bench final : public wm::ConsoleApplication
{
public:
    explicit Bench(const char* program)
        : ConsoleApplication("wmbench", "Times the engine, and prints a line of JSON for each workload."),
          mProgram(program)
    {
        commandLine.AddPositional("[WORKLOAD]", mNames,
                                  "Any of " + ListWorkloads() + "; by default, all that this build can run");
        commandLine.AddOption("--scale N", mScale, "Times as many nodes, objects or pixels, from 1 to 100");
    }

private:
    void CheckArguments() const override
    {
        std::ranges::for_each(mNames, FindWorkload);
        if (mScale < 1 || mScale > 100)
            throw wm::UsageError("--scale must be from 1 to 100, and is {}", mScale);
    }

    void Main() override
    {
        if (mNames.size() == 1)
        {
            const Workload& workload = FindWorkload(mNames.front());
            if (workload.runBuild != nullptr)
                std::cout << ToJson("wildmere", wm::Format("{}-build", workload.name), workload.runBuild(mScale))
                          << '\n';
            std::cout << ToJson("wildmere", workload.name, workload.run(mScale)) << '\n';
            if (workload.runBaseline != nullptr)
                std::cout << ToJson("baseline", workload.name, workload.runBaseline(mScale)) << '\n';
            return;
        }
        for (const std::string& name : mNames)
            RunApart(name);
        for (const Workload& workload : gWorkloads)
        {
            if (mNames.empty() && workload.findLack().empty())
                RunApart(std::string(workload.name));
        }
    }

    /// In a new process, so that no workload inherits another's heap or driver.
    void RunApart(std::string name)
    {
#if defined(__unix__)
        std::string scale = wm::Format("--scale={}", mScale);
        const std::array<char*, 4> arguments{mProgram.data(), name.data(), scale.data(), nullptr};
        pid_t child = 0;
        int status = 0;
        if (posix_spawnp(&child, mProgram.c_str(), nullptr, nullptr, arguments.data(), environ) != 0 ||
            waitpid(child, &status, 0) != child || status != 0)
            throw wm::Error("the workload {} failed", name);
#else
        if (std::system(wm::Format("\"{}\" {} --scale={}", mProgram, name, mScale).c_str()) != 0)
            throw wm::Error("the workload {} failed", name);
#endif
    }

    std::string mProgram;
    std::vector<std::string> mNames;
    std::size_t mScale = 1;
};
} // namespace
} // namespace bench

int main(int argc, char** argv)
{
    return bench::Bench(argv[0]).Run(argc, argv);
}

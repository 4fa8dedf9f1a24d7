#include <Wildmere/Core/ObjectSystems/InitTerm.h>

#include <map>
#include <mutex>
#include <vector>

namespace wm
{
namespace
{
struct Subsystems
{
    void Start(const InitTerm::Step& step)
    {
        if (step.initialize)
            step.initialize();
        terminators.push_back(step.terminate);
    }

    void Leave() noexcept
    {
        for (--holders; holders == 0 && !terminators.empty(); terminators.pop_back())
        {
            if (terminators.back())
                terminators.back()();
        }
    }

    std::recursive_mutex mutex; ///< A step may add another.
    std::multimap<int, InitTerm::Step> steps;
    std::vector<std::function<void()>> terminators;
    int holders = 0;
};

Subsystems& GetSubsystems()
{
    static Subsystems subsystems;
    return subsystems;
}
} // namespace

bool InitTerm::Add(Step step)
{
    Subsystems& all = GetSubsystems();
    const std::scoped_lock lock(all.mutex);
    if (all.holders > 0)
        all.Start(step);
    const int order = step.order;
    all.steps.emplace(order, std::move(step));
    return true;
}

InitTerm::InitTerm()
{
    Subsystems& all = GetSubsystems();
    const std::scoped_lock lock(all.mutex);
    if (all.holders++ > 0)
        return;
    try
    {
        for (const auto& [order, step] : std::multimap(all.steps))
            all.Start(step);
    }
    catch (...)
    {
        all.Leave();
        throw;
    }
}

InitTerm::~InitTerm()
{
    Subsystems& all = GetSubsystems();
    const std::scoped_lock lock(all.mutex);
    all.Leave();
}
} // namespace wm

#include <Wildmere/Graphics/Controllers/Controller.h>

#include "Controllers/Repeat.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
double Controller::GetControlTime(double time) const noexcept
{
    return Repeat(frequency * time + phase, minTime, maxTime, repeat);
}

void Controller::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(repeat, minTime, maxTime, phase, frequency, active);
    if (archive.IsLoading() && repeat > RepeatType::Cycle)
        throw Error("a controller has the unknown repeat type {}", repeat);
}

void Controller::CheckObject(const Spatial&) const {}

double Controller::TakeStep(double time) noexcept
{
    const double last = std::exchange(mLastTime, time).value_or(time);
    const double step = GetControlTime(time) - GetControlTime(last);
    return std::isfinite(step) ? step : 0.0;
}
} // namespace wm

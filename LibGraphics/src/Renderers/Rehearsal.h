#pragma once

#include "Renderers/Interning.h"
#include <Wildmere/Core/Time/Time.h>

namespace wm
{
/// What the draws that warm content up have done, and may still do in this frame.
struct Rehearsal
{
    [[nodiscard]] bool HasTime() const noexcept { return secondsLeft > 0.0; }

    template <class Step>
    void Spend(const Step& step)
    {
        const double start = GetTimeInSeconds();
        step();
        secondsLeft -= GetTimeInSeconds() - start;
    }

    double secondsLeft = 0.0;
    /// Each pipeline with each list of images, as drivers compile again for what they find bound at a draw.
    WordTable draws;
    std::vector<bool> isDone; ///< By the number of a draw.
};
} // namespace wm

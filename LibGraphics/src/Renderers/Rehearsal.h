#pragma once

#include "Renderers/Interning.h"
#include <Wildmere/Core/Time/Time.h>

namespace wm
{
/// What the draws that warm content up have done, and may still do in this frame.
struct Rehearsal
{
    /// Takes the step unless the frame's time is used up, and says whether it did.
    template <class Step>
    bool Spend(const Step& step)
    {
        if (secondsLeft <= 0.0)
            return false;
        const double start = GetTimeInSeconds();
        step();
        secondsLeft -= GetTimeInSeconds() - start;
        return true;
    }

    double secondsLeft = 0.0;
    /// Each pipeline with each list of images, as drivers compile again for what they find bound at a draw.
    WordTable draws;
    std::vector<bool> isDone; ///< By the number of a draw.
};
} // namespace wm

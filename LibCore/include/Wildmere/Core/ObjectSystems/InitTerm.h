#pragma once

#include <functional>

namespace wm
{
/// Starts a program's subsystems in a known order, after `main` has begun, and stops them before it ends.
/// ConsoleApplication and WindowApplication hold one while they run. The engine itself needs none.
class InitTerm
{
public:
    struct Step
    {
        int order = 0; ///< The lowest starts first, and equals in the order in which they were added.
        std::function<void()> initialize{};
        std::function<void()> terminate{}; ///< Must not throw.
    };

    /// May be called before `main`: `const bool gAudio = InitTerm::Add({1, StartAudio, StopAudio})`.
    /// While an InitTerm lives, the step starts at once. Thread-safe.
    static bool Add(Step step);

    /// Runs the initialisers, unless another InitTerm has. If one throws, those that ran are terminated.
    InitTerm();
    InitTerm(const InitTerm&) = delete;
    InitTerm& operator=(const InitTerm&) = delete;
    /// The last to die runs the terminators, in the reverse of the order in which their steps started.
    ~InitTerm();
};
} // namespace wm

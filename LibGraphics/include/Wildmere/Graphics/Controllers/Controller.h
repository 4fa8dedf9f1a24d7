#pragma once

#include <Wildmere/Graphics/SceneGraph/Spatial.h>

#include <limits>

namespace wm
{
/// What becomes of a time beyond the ends of a span.
enum class RepeatType : std::uint8_t
{
    Clamp, ///< It stays at the end.
    Wrap,  ///< It starts again.
    Cycle  ///< It runs back and forth.
};

/// Changes a spatial as time goes by; see Spatial::AttachController. A program's own derive from it.
class Controller : public Object
{
    WM_OBJECT(Controller, Object)

    /// Called by Spatial::Update, on its thread and before world transforms are brought up to date. It may change the
    /// scene in any way, and detach itself, but not call that tree's Update.
    virtual void Update(double time) = 0;

    /// What it is attached to, or null.
    [[nodiscard]] Spatial* GetControlled() const noexcept { return mObject; }
    /// `frequency * time + phase`, brought between the two ends.
    [[nodiscard]] double GetControlTime(double time) const noexcept;

    void Serialize(Archive& archive) override;

    RepeatType repeat = RepeatType::Clamp;
    double minTime = -std::numeric_limits<double>::infinity();
    double maxTime = std::numeric_limits<double>::infinity();
    double phase = 0.0;
    double frequency = 1.0;
    bool active = true; ///< While it is not, Update is not called.

protected:
    Controller() noexcept = default;

    /// Throws Error if it cannot control `object`, to which it is about to be attached.
    virtual void CheckObject(const Spatial& object) const;
    /// Seconds of control time since the last call; 0 at first, and after it was loaded or missed an Update.
    [[nodiscard]] double TakeStep(double time) noexcept;

private:
    friend class Spatial;
    friend class ControlledUpdate;

    Spatial* mObject = nullptr;
    std::optional<double> mLastTime;
    std::uint64_t mLastRun = 0; ///< The number of the last Update that called it.
};
} // namespace wm

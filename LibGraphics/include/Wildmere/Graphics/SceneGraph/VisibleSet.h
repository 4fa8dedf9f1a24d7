#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wm
{
class Light;
class Visual;

/// What to draw, and the lights on it. It holds plain pointers: draw it before destroying any of them.
class VisibleSet
{
public:
    enum class Order : std::uint8_t
    {
        Free, ///< The renderer sorts.
        Fixed ///< Drawn as listed; only neighbours are merged.
    };

    void Insert(const Visual& visual) { mVisuals.push_back(&visual); }
    void Insert(const Light& light) { mLights.push_back(&light); }
    /// Keeps the memory and the order.
    void Clear() noexcept
    {
        mVisuals.clear();
        mLights.clear();
    }

    [[nodiscard]] std::span<const Visual* const> GetVisuals() const noexcept { return mVisuals; }
    [[nodiscard]] std::span<const Light* const> GetLights() const noexcept { return mLights; }

    void SetOrder(Order order) noexcept { mOrder = order; }
    [[nodiscard]] Order GetOrder() const noexcept { return mOrder; }

private:
    friend class Culler;

    std::vector<const Visual*> mVisuals;
    std::vector<const Light*> mLights;
    Order mOrder = Order::Free;
};
} // namespace wm

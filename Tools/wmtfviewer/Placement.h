#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <algorithm>

/// Where an image lies in the window, in pixels. Until it is moved, it is as large as fits, and in the middle.
class Placement
{
public:
    /// A change of the image's size, as from one level to another, leaves it in its place.
    void SetSizes(const wm::Float2& window, const wm::Float2& image) noexcept
    {
        mWindow = window;
        mImage = image;
    }

    [[nodiscard]] wm::Float2 GetSize() const noexcept { return mImage * (GetFit() * mZoom); }
    /// A whole pixel, so that texels at full size lie on the pixels.
    [[nodiscard]] wm::Float2 GetCorner() const noexcept
    {
        const wm::Float2 corner = (mWindow - GetSize()) * 0.5f + mShift;
        return {std::round(corner.x), std::round(corner.y)};
    }
    /// From (0, 0) at the image's top left to (1, 1).
    [[nodiscard]] wm::Float2 ToImage(const wm::Float2& pixel) const noexcept
    {
        const wm::Float2 inside = pixel - GetCorner();
        return {inside.x / GetSize().x, inside.y / GetSize().y};
    }

    void Fit() noexcept
    {
        mZoom = 1.0f;
        mShift = {};
    }
    void Pan(const wm::Float2& pixels) noexcept { mShift += pixels; }
    /// What is at `pixel` stays there.
    void Zoom(float factor, const wm::Float2& pixel) noexcept
    {
        const float old = mZoom;
        const float fit = GetFit();
        mZoom = std::clamp(mZoom * factor, std::min(1.0f / 16.0f, 1.0f / fit), std::max(4.0f, 256.0f / fit));
        const wm::Float2 fixed = pixel - mWindow * 0.5f;
        mShift = fixed + (mShift - fixed) * (mZoom / old);
    }

private:
    [[nodiscard]] float GetFit() const noexcept { return std::min(mWindow.x / mImage.x, mWindow.y / mImage.y); }

    wm::Float2 mWindow{1.0f, 1.0f};
    wm::Float2 mImage{1.0f, 1.0f};
    float mZoom = 1.0f; ///< 1 fits.
    wm::Float2 mShift;  ///< Of the image's middle from the window's.
};

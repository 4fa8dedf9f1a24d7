#pragma once

#include <Wildmere/Applications/WindowApplication.h>

namespace wm
{
/// A window on a flat picture, which OnPaint makes. The canvas always has the units of WindowOptions::size: it is as
/// large as fits in the window, in its middle.
class WindowApplication2 : public WindowApplication
{
protected:
    explicit WindowApplication2(const WindowOptions& options = {});

    /// Clears the canvas's area to the renderer's clear colour, and the rest to black.
    void OnDraw() override;

    [[nodiscard]] Float2 GetCanvasSize() const noexcept { return mSize; }
    /// From the window's units, such as the pointer's.
    [[nodiscard]] Float2 ToCanvas(const Float2& point) const noexcept;

private:
    [[nodiscard]] CanvasPlace PlaceCanvas() const noexcept final;

    Float2 mSize;
};
} // namespace wm

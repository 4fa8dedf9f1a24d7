#pragma once

#include "Sheet.h"

#include <Wildmere/Graphics/Effects/ShaderParameters.h>

/// How a sheet's numbers become colours.
struct Look
{
    std::string channels = "rgba"; ///< Those that are shown. A lone one is grey.
    float exposure = 0.0f;         ///< In stops.
    ValueRange range;
    /// Whether numbers that are not sRGB are light, to be encoded for the screen, or are shown as they are.
    bool isLight = false;

    /// Sets the constants of Inspect.fx, for a sheet of that format.
    void Apply(wm::TextureFormat format, wm::ShaderParameters& effect) const;
    [[nodiscard]] std::string Describe() const;
};

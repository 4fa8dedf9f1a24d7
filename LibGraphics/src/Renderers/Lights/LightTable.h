#pragma once

#include "Renderers/Batching/DrawView.h"
#include "Renderers/Lights/LightGrid.h"

namespace wm
{
/// A draw's lights, as the values of Lights.glsl's semantics. They are worked out when the first is asked for.
class LightTable
{
public:
    /// `view` must last until the next call.
    void Begin(const DrawView& view) noexcept { mPending = &view; }
    /// Null if the semantic is not one of those.
    [[nodiscard]] const ShaderFloat* FindConstant(std::string_view semantic);
    /// Likewise; and null while the lights are few.
    [[nodiscard]] const Texture* FindTexture(std::string_view semantic);

private:
    /// Lights.glsl's wm_Light.
    struct Packed
    {
        Float3 fromEye;
        float inverseRange = 0.0f;
        Float3 direction;
        float coneScale = 0.0f;
        Float3 intensity;
        float coneOffset = 1.0f;
        float shadowSlot = -1.0f;
        float shadowTangent = 0.0f;
    };

    [[nodiscard]] static Packed Pack(const Light& light, const APoint& eye, const DrawView& view) noexcept;
    void CatchUp();
    void Fill(const DrawView& view);
    void FillTexture();

    const DrawView* mPending = nullptr;
    std::vector<Packed> mLights;  ///< Those that reach everywhere first.
    std::vector<Packed> mBounded; ///< The others, until they are appended.
    std::vector<Bound> mSpheres;
    LightGrid mGrid;
    ShaderFloat mSet, mFirst, mMany;
    bool mHasMany = false;
    std::vector<float> mTexels;
    /// Four texels for each light, and then the grid's words. Mesa reads a texture several times faster than a buffer.
    Texture2DPtr mTexture;
};
} // namespace wm

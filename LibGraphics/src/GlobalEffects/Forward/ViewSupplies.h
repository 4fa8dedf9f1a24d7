#pragma once

#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
/// Supplies a renderer's semantics, and later puts back what it had. The same calls each frame allocate nothing.
class ViewSupplies
{
public:
    /// Each semantic must last until Restore.
    void Set(Renderer& renderer, std::string_view semantic, TexturePtr texture)
    {
        mOldTextures.emplace_back(semantic, renderer.GetViewTexture(semantic));
        renderer.SetViewTexture(semantic, std::move(texture));
    }

    void Set(Renderer& renderer, std::string_view semantic, ShaderFloatPtr constant)
    {
        mOldConstants.emplace_back(semantic, renderer.GetViewConstant(semantic));
        renderer.SetViewConstant(semantic, std::move(constant));
    }

    template <ShaderValue T>
    void Set(Renderer& renderer, std::string_view semantic, const T& value)
    {
        const std::size_t index = mOldConstants.size();
        while (mValues.size() <= index)
            mValues.push_back(Make<ShaderFloat>());
        mValues[index]->Set(value);
        Set(renderer, semantic, mValues[index]);
    }

    void Restore(Renderer& renderer)
    {
        for (; !mOldTextures.empty(); mOldTextures.pop_back())
            renderer.SetViewTexture(mOldTextures.back().first, mOldTextures.back().second);
        for (; !mOldConstants.empty(); mOldConstants.pop_back())
            renderer.SetViewConstant(mOldConstants.back().first, mOldConstants.back().second);
    }

private:
    std::vector<std::pair<std::string_view, TexturePtr>> mOldTextures;
    std::vector<std::pair<std::string_view, ShaderFloatPtr>> mOldConstants;
    std::vector<ShaderFloatPtr> mValues;
};
} // namespace wm

#include "Inspector/TexturePanel.h"

#include "Inspector/SceneTree.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>

namespace wm
{
namespace
{
class TextureList
{
public:
    void Add(const TexturePtr& texture)
    {
        if (texture && mKnown.insert(texture.get()).second)
            textures.push_back(texture);
    }

    std::vector<TexturePtr> textures;

private:
    std::unordered_set<const Texture*> mKnown;
};

std::vector<TexturePtr> ListTargetTextures(const Renderer& renderer)
{
    TextureList list;
    for (const RenderTargetPtr& target : renderer.ListTargets())
    {
        const auto add = [&](const Attachment& attachment) {
            if (attachment.resolved || target->GetSamples() == 1)
                list.Add(attachment.texture);
        };
        std::ranges::for_each(target->GetColorAttachments(), add);
        add(target->GetDepthAttachment());
    }
    return list.textures;
}

std::vector<TexturePtr> ListSceneTextures(const SpatialPtr& scene)
{
    TextureList list;
    for (const Visual* visual : FindAll<const Visual>(*scene))
    {
        if (visual->GetEffectInstance())
        {
            for (const ShaderParameters::TextureBinding& binding : visual->GetEffectInstance()->GetTextures())
                list.Add(binding.texture);
        }
    }
    return list.textures;
}
} // namespace

std::string DescribeTexture(const Texture& texture)
{
    const std::uint32_t images = texture.GetDepth() * texture.GetLayerCount();
    return Format("{}, {}x{}{} {}, {:.1f} MB", GetLabel(texture), texture.GetWidth(), texture.GetHeight(),
                  images > 1 ? Format("x{}", images) : "", GetInfo(texture.GetFormat()).name,
                  1e-6 * static_cast<double>(texture.GetByteCount()));
}

void TexturePanel::Show(const Inspector& inspector, Gui& gui, Renderer& renderer)
{
    ImGui::BeginChild("list", {0.0f, 0.3f * ImGui::GetWindowHeight()}, true, ImGuiWindowFlags_HorizontalScrollbar);
    ShowList("Targets", ListTargetTextures(renderer));
    if (inspector.scene)
        ShowList("In the scene", ListSceneTextures(inspector.scene));
    ImGui::EndChild();
    if (const TexturePtr chosen = mChosen.lock())
        ShowChosen(*chosen, gui, renderer);
}

void TexturePanel::ShowList(const char* title, std::span<const TexturePtr> textures)
{
    ImGui::TextDisabled("%s", title);
    ImGui::PushID(title);
    for (const TexturePtr& texture : textures)
    {
        ImGui::PushID(texture.get());
        if (ImGui::Selectable(DescribeTexture(*texture).c_str(), texture == mChosen.lock()))
        {
            mChosen = texture;
            mLevel = mLayer = 0;
        }
        ImGui::PopID();
    }
    ImGui::PopID();
}

void TexturePanel::ShowChosen(const Texture& texture, Gui& gui, Renderer& renderer)
{
    const auto choose = [](const char* name, int& index, std::uint32_t count) {
        if (count > 1)
            ImGui::SliderInt(name, &index, 0, static_cast<int>(count) - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
        return static_cast<std::uint32_t>(index);
    };
    const TextureImage image{choose("level", mLevel, texture.GetLevelCount()),
                             choose("layer", mLayer, texture.GetLayerCount())};
    ImGui::SliderFloat("stops", &mStops, -16.0f, 16.0f, "%.1f");
    ImGui::Checkbox("alpha", &mShowsAlpha);
    try
    {
        // A copy shows any type, level and layer alike.
        const bool isPlain = texture.GetTextureType() == TextureType::Texture2D && image.level == 0;
        const TexturePtr picture = isPlain ? mChosen.lock() : renderer.Read(texture, image);
        renderer.Bind(*picture);
        const float width = ImGui::GetContentRegionAvail().x;
        const float height = width * static_cast<float>(picture->GetHeight()) / static_cast<float>(picture->GetWidth());
        const float gain = std::exp2(mStops);
        gui.ShowImage(picture, {width, std::max(height, 16.0f)}, {gain, gain, gain, mShowsAlpha ? 1.0f : 1e6f});
    }
    catch (const Error& error)
    {
        ShowText(error.what());
    }
}
} // namespace wm

#pragma once

#include <Wildmere/Applications/WindowEvent.h>
#include <Wildmere/Graphics/Canvas/Canvas.h>

#include <imgui.h>

#include <deque>

namespace wm
{
/// Joins a Dear ImGui context of its own to window events and to a Canvas.
class Gui
{
public:
    /// Makes the context current while it lives, so that a game may have another.
    class Current
    {
    public:
        explicit Current(const Gui& gui) { ImGui::SetCurrentContext(gui.mContext); }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { ImGui::SetCurrentContext(mOld); }

    private:
        ImGuiContext* mOld = ImGui::GetCurrentContext();
    };

    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Removes the events that it wants for itself.
    void BeginFrame(std::vector<WindowEvent>& events, const ResizeEvent& sizes, double step);
    [[nodiscard]] bool IsInFrame() const noexcept { return mIsInFrame; }
    /// A widget. The texture is 2D.
    void ShowImage(TexturePtr texture, const Float2& size, const Float4& tint = {1.0f, 1.0f, 1.0f, 1.0f});
    void Draw(Renderer& renderer);

private:
    struct Image
    {
        TexturePtr texture;
        Float4 tint{1.0f, 1.0f, 1.0f, 1.0f};
    };

    /// Returns whether the frame can take further events: it must see each press and release.
    [[nodiscard]] static bool Feed(const WindowEvent& event, float unitsPerPointerUnit);
    void Add(const ImDrawList& list, const ImDrawCmd& command);

    ImGuiContext* mContext = nullptr;
    bool mIsInFrame = false;
    std::deque<WindowEvent> mWaiting;
    std::vector<Image> mImages; ///< Of this frame, the font first. An ImTextureID is an index, plus 1.
    Canvas mCanvas;
    std::vector<CanvasVertex> mVertices;
    std::vector<std::uint32_t> mIndices;
};

inline void ShowText(std::string_view text)
{
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.data(), text.data() + text.size()); // NOLINT(*-stringview-data-usage)
    ImGui::PopTextWrapPos();
}
} // namespace wm

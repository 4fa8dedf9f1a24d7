#include "Inspector/Gui.h"

#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace wm
{
namespace
{
/// The font is made of pixels, so it grows by whole steps: one for each so many rows of the framebuffer.
constexpr std::uint32_t gRowsPerGuiScale = 1400;

constexpr auto gGuiKeys = std::to_array<std::pair<Key, ImGuiKey>>({
    {Key::Tab, ImGuiKey_Tab},
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},
    {Key::Down, ImGuiKey_DownArrow},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Enter, ImGuiKey_Enter},
    {Key::KeypadEnter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
    {Key::A, ImGuiKey_A},
    {Key::C, ImGuiKey_C},
    {Key::V, ImGuiKey_V},
    {Key::X, ImGuiKey_X},
    {Key::Z, ImGuiKey_Z},
});

/// Returns whether Dear ImGui has a use for the key. Its input changed at 1.87, and its modifiers at 1.89.
bool FeedKey(Key key, bool down)
{
    ImGuiIO& io = ImGui::GetIO();
    const bool isControl = key == Key::LeftControl || key == Key::RightControl;
    const bool isShift = key == Key::LeftShift || key == Key::RightShift;
    const auto known = std::ranges::find(gGuiKeys, key, [](const auto& pair) { return pair.first; }); // NOLINT(*-auto)
#if IMGUI_VERSION_NUM >= 18900
    if (isControl || isShift)
        io.AddKeyEvent(isControl ? ImGuiMod_Ctrl : ImGuiMod_Shift, down);
    if (known != gGuiKeys.end())
        io.AddKeyEvent(known->second, down);
#else
    if (isControl || isShift)
        (isControl ? io.KeyCtrl : io.KeyShift) = down;
    if (known != gGuiKeys.end())
    {
        io.KeyMap[known->second] = static_cast<int>(key);
        io.KeysDown[static_cast<int>(key)] = down;
    }
#endif
    return isControl || isShift || known != gGuiKeys.end();
}

/// A release is never kept from the application, so that nothing stays held there.
bool IsWantedByGui(const WindowEvent& event, bool hasNewClick)
{
    const ImGuiIO& io = ImGui::GetIO();
    // A field that was clicked asks for text only in the next frame, and on a slow frame the typing comes sooner.
    const bool wantsText = io.WantTextInput || (hasNewClick && io.WantCaptureMouse);
    if (const auto* key = std::get_if<KeyEvent>(&event))
        return wantsText && key->action != ButtonAction::Release && key->key != Key::F2;
    if (const auto* click = std::get_if<MouseButtonEvent>(&event))
        return io.WantCaptureMouse && click->action != ButtonAction::Release;
    return (wantsText && std::holds_alternative<TextEvent>(event)) ||
           (io.WantCaptureMouse && std::holds_alternative<MouseWheelEvent>(event));
}

ImTextureID ToTextureId(std::size_t index) noexcept
{
    return std::bit_cast<ImTextureID>(std::uint64_t{index + 1});
}
} // namespace

Gui::Gui()
{
    const Current current(*this);
    mContext = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 1.0f; // blended in linear light, a few percent would show too much
    ImGui::GetStyle().Colors[ImGuiCol_PopupBg].w = 1.0f;

    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    const auto font =
        Make<Texture2D>(TextureFormat::RGBA8, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height));
    detail::CopyBytes(std::as_bytes(std::span(texels, font->GetByteCount())), font->Edit().data());
    mImages.push_back({font});
    io.Fonts->SetTexID(ToTextureId(0));
}

Gui::~Gui()
{
    ImGui::DestroyContext(mContext);
}

void Gui::BeginFrame(std::vector<WindowEvent>& events, const ResizeEvent& sizes, double step)
{
    const Current current(*this);
    if (std::exchange(mIsInFrame, true))
        ImGui::EndFrame();
    const std::uint32_t scale = 1 + sizes.framebuffer.height / gRowsPerGuiScale;
    mCanvas.scale = static_cast<float>(scale);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(sizes.framebuffer.width) / mCanvas.scale,
                      static_cast<float>(sizes.framebuffer.height) / mCanvas.scale};
    io.DeltaTime = std::max(static_cast<float>(step), 1e-4f);

    mWaiting.insert(mWaiting.end(), events.begin(), events.end());
    const bool hasNewClick = std::ranges::any_of(
        mWaiting, [](const WindowEvent& event) { return std::holds_alternative<MouseButtonEvent>(event); });
    for (bool takesMore = true; takesMore && !mWaiting.empty(); mWaiting.pop_front())
    {
        // A drag's last move must be seen before its release.
        const bool endsDrag = io.MouseDown[0] && std::holds_alternative<MouseMoveEvent>(mWaiting.front()) &&
                              mWaiting.size() > 1 && std::holds_alternative<MouseButtonEvent>(mWaiting[1]);
        takesMore = Feed(mWaiting.front(), io.DisplaySize.x / static_cast<float>(std::max(sizes.window.width, 1U))) &&
                    !endsDrag;
    }
    ImGui::NewFrame();
    std::erase_if(events, [&](const WindowEvent& event) { return IsWantedByGui(event, hasNewClick); });
    mImages.resize(1);
}

void Gui::ShowImage(TexturePtr texture, const Float2& size, const Float4& tint)
{
    ImGui::Image(ToTextureId(mImages.size()), {size.x, size.y});
    mImages.push_back({std::move(texture), tint});
}

void Gui::Draw(Renderer& renderer)
{
    mIsInFrame = false;
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i)
    {
        for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer)
            Add(*data.CmdLists[i], command);
    }
    mCanvas.Draw(renderer);
    mCanvas.Clear();
}

bool Gui::Feed(const WindowEvent& event, float unitsPerPointerUnit)
{
    ImGuiIO& io = ImGui::GetIO();
    const auto point = [&](const Float2& at) {
        io.MousePos = {unitsPerPointerUnit * at.x, unitsPerPointerUnit * at.y};
    };
    if (const auto* key = std::get_if<KeyEvent>(&event))
        return key->action == ButtonAction::Repeat || !FeedKey(key->key, key->action == ButtonAction::Press);
    if (const auto* click = std::get_if<MouseButtonEvent>(&event))
    {
        point(click->position);
        io.MouseDown[static_cast<std::size_t>(click->button)] = click->action != ButtonAction::Release;
        return false;
    }
    if (const auto* move = std::get_if<MouseMoveEvent>(&event))
        point(move->position);
    else if (const auto* wheel = std::get_if<MouseWheelEvent>(&event))
        io.MouseWheel += wheel->notches.y;
    else if (const auto* text = std::get_if<TextEvent>(&event))
        io.AddInputCharacter(text->character);
    return true;
}

void Gui::Add(const ImDrawList& list, const ImDrawCmd& command)
{
    const std::size_t image = std::bit_cast<std::uint64_t>(command.GetTexID()) - 1;
    if (command.ElemCount == 0 || image >= mImages.size())
        return;
    const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
    const auto [least, most] = std::ranges::minmax(indices);
    mIndices.clear();
    for (const ImDrawIdx index : indices)
        mIndices.push_back(std::uint32_t{index} - least);
    mVertices.clear();
    const auto& [texture, tint] = mImages[image];
    for (const ImDrawVert& vertex : std::span(list.VtxBuffer.Data + command.VtxOffset + least, most - least + 1U))
    {
        const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
        const auto [r, g, b, a] = SrgbColor(channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT),
                                            channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT));
        mVertices.push_back({{vertex.pos.x, vertex.pos.y},
                             {vertex.uv.x, vertex.uv.y},
                             {r * tint.x, g * tint.y, b * tint.z, a * tint.w}});
    }
    const ImVec4& clip = command.ClipRect;
    mCanvas.PushClip({clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
    mCanvas.AddTriangles(mVertices, mIndices, texture);
    mCanvas.PopClip();
}
} // namespace wm

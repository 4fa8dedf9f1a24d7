#include "Window/LiveEffects.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr double gPollSeconds = 0.2;
constexpr std::uint32_t gLetterWidth = 7; ///< Of the font's wider letters, and of a line, at a scale of 1.
constexpr std::uint32_t gLineHeight = 12;

std::string WrapLines(std::string_view text, std::size_t columns)
{
    std::string wrapped;
    for (std::size_t column = 0; const char letter : text)
    {
        if (column == columns && letter != '\n')
            wrapped += '\n';
        column = letter == '\n' ? 0 : column % columns + 1;
        wrapped += letter;
    }
    return wrapped;
}
} // namespace

void LiveEffects::Draw(double seconds, const std::function<void()>& draw)
{
    if (!mLastPoll || seconds - *mLastPoll >= gPollSeconds)
    {
        mLastPoll = seconds;
        watcher.Poll();
    }
    for (;;)
    {
        try
        {
            draw();
            return;
        }
        catch (const Error& error)
        {
            if (!watcher.Reject(error.what()))
                throw;
        }
    }
}

void LiveEffects::ShowErrors(Renderer& renderer) const
{
    const std::string errors = watcher.GetErrors();
    if (errors.empty())
        return;
    const std::uint32_t scale = 1 + renderer.GetHeight() / 700;
    const std::string text = WrapLines(errors, std::max(renderer.GetWidth() / (gLetterWidth * scale), 1U));
    const auto lines = static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
    const std::uint32_t height = std::min((lines + 1) * gLineHeight * scale, renderer.GetHeight());
    const auto top = static_cast<std::int32_t>(renderer.GetHeight() - height);

    const Float4 clearColor = renderer.GetClearColor();
    const std::optional<Viewport> scissor = renderer.GetScissor();
    const Viewport viewport = renderer.GetViewport();
    renderer.SetViewport({0, top, renderer.GetWidth(), height});
    renderer.SetScissor(renderer.GetViewport());
    renderer.SetClearColor({0.2f, 0.0f, 0.0f, 1.0f});
    renderer.ClearColorBuffer();
    const auto margin = static_cast<std::int32_t>(gLineHeight / 2 * scale);
    renderer.Draw(margin, margin, text, {.scale = static_cast<float>(scale)});
    renderer.SetClearColor(clearColor);
    renderer.SetScissor(scissor);
    renderer.SetViewport(viewport);
}
} // namespace wm

#include "Window/InspectorWindow.h"

namespace wm
{
struct InspectorWindow::Parts
{
};

InspectorWindow::InspectorWindow() = default;
InspectorWindow::~InspectorWindow() = default;

void InspectorWindow::TakeEvents(std::vector<WindowEvent>&, const ResizeEvent&, double) {}

void InspectorWindow::Draw(Inspector&, Renderer& renderer, const Input&, const FrameStatistics&)
{
    renderer.Draw(12, static_cast<std::int32_t>(renderer.GetHeight() / 2),
                  "The inspector needs Dear ImGui, which this build of Wildmere lacks.");
}
} // namespace wm

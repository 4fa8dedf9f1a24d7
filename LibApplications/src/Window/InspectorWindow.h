#pragma once

#include "Window/FrameStatistics.h"
#include <Wildmere/Applications/Input.h>
#include <Wildmere/Applications/Inspector.h>

namespace wm
{
/// Shows an Inspector. A build with no Dear ImGui has one that only says so.
class InspectorWindow
{
public:
    InspectorWindow();
    InspectorWindow(const InspectorWindow&) = delete;
    InspectorWindow& operator=(const InspectorWindow&) = delete;
    ~InspectorWindow();

    /// Begins a frame, and removes the events that are meant for it. `sizes` are those from before the events.
    void TakeEvents(std::vector<WindowEvent>& events, const ResizeEvent& sizes, double step);
    /// Over the back buffer, unless no frame was begun. `input` is what was left for the application.
    void Draw(Inspector& inspector, Renderer& renderer, const Input& input, const FrameStatistics& statistics);

private:
    struct Parts;

    std::unique_ptr<Parts> mParts;
};
} // namespace wm

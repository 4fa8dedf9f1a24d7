#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

namespace wm
{
void TimeConstant::UpdateView(const ViewState& view)
{
    Set(view.time);
}

void ViewportConstant::UpdateView(const ViewState& view)
{
    const auto& [x, y, width, height] = view.viewport;
    Set(Float4{static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), static_cast<float>(height)});
}
} // namespace wm

#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
/// Every T at or below `top`, hidden or not: parents first, and children in their order. T may be const.
template <class T>
[[nodiscard]] std::vector<T*> FindAll(std::conditional_t<std::is_const_v<T>, const Spatial, Spatial>& top)
{
    std::vector<T*> found;
    for (std::vector pending{&top}; !pending.empty();)
    {
        auto* const spatial = pending.back();
        pending.pop_back();
        if (T* const match = dynamic_cast<T*>(spatial))
            found.push_back(match);
        if (const auto* node = dynamic_cast<const Node*>(spatial))
        {
            const std::span children = node->GetChildren();
            for (auto child = children.rbegin(); child != children.rend(); ++child) // NOLINT(modernize-loop-convert)
                pending.push_back(child->get());
        }
    }
    return found;
}
} // namespace wm

#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

/// Every T at or below `root`, depth first.
template <class T>
std::vector<T*> FindAll(wm::Spatial& root)
{
    std::vector<T*> found;
    for (std::vector<wm::Spatial*> pending{&root}; !pending.empty();)
    {
        wm::Spatial* const spatial = pending.back();
        pending.pop_back();
        if (auto* match = dynamic_cast<T*>(spatial))
            found.push_back(match);
        if (const auto* node = dynamic_cast<wm::Node*>(spatial))
            for (std::size_t i = node->GetChildren().size(); i-- > 0;)
                pending.push_back(node->GetChildren()[i].get());
    }
    return found;
}

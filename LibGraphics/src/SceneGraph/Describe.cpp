#include "SceneGraph/Describe.h"

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
std::string Describe(const Visual& visual)
{
    if (!visual.GetName().empty())
        return Format("the visual '{}'", visual.GetName());
    for (const Node* above = visual.GetParent(); above != nullptr; above = above->GetParent())
    {
        if (!above->GetName().empty())
            return Format("an unnamed {} below '{}'", visual.GetType().name, above->GetName());
    }
    return Format("an unnamed {}", visual.GetType().name);
}
} // namespace wm

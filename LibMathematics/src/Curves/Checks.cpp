#include "Curves/Checks.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::curves
{
void CheckCount(std::string_view caller, std::string_view things, std::size_t count, std::size_t needed)
{
    if (count != needed)
        throw Error("{}: it needs {} {}, and has {}", caller, needed, things, count);
}

void CheckIndex(std::string_view caller, std::size_t index, std::size_t count)
{
    if (index >= count)
        throw Error("{}: index {} is beyond the {} control points", caller, index, count);
}

void CheckFinite(std::string_view caller, std::string_view thing, std::size_t index, bool finite)
{
    if (!finite)
        throw Error("{}: {} {} is not finite", caller, thing, index);
}
} // namespace wm::curves

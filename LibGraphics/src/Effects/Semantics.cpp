#include "Effects/Semantics.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace wm
{
namespace
{
struct SemanticRegistry
{
    std::mutex mutex;
    std::map<std::string, std::function<ShaderFloatPtr()>, std::less<>> factories;
};

SemanticRegistry& GetSemanticRegistry()
{
    static SemanticRegistry registry;
    return registry;
}
} // namespace

const StockSemantic* FindStockSemantic(std::string_view semantic) noexcept
{
    const auto stock = GetStockSemantics();
    const auto found = std::ranges::find(stock, semantic, &StockSemantic::name);
    return found == stock.end() ? nullptr : &*found;
}

void RegisterSemantic(std::string_view semantic, std::function<ShaderFloatPtr()> create)
{
    if (FindStockSemantic(semantic) != nullptr)
        throw Error("the semantic {} is the engine's; replace its ShaderFloat with SetConstant instead", semantic);
    SemanticRegistry& registry = GetSemanticRegistry();
    const std::scoped_lock lock(registry.mutex);
    registry.factories[std::string(semantic)] = std::move(create);
}

ShaderFloatPtr CreateForSemantic(std::string_view semantic)
{
    if (const StockSemantic* stock = FindStockSemantic(semantic))
        return std::static_pointer_cast<ShaderFloat>(stock->type().create());

    std::function<ShaderFloatPtr()> create;
    {
        SemanticRegistry& registry = GetSemanticRegistry();
        const std::scoped_lock lock(registry.mutex);
        if (const auto found = registry.factories.find(semantic); found != registry.factories.end())
            create = found->second;
    }
    return create ? create() : nullptr;
}
} // namespace wm

#pragma once

#include <Wildmere/Graphics/Effects/ShaderFloat.h>

namespace wm
{
/// A new ShaderFloat for the semantic, the engine's or a registered one; null if there is none.
[[nodiscard]] ShaderFloatPtr CreateForSemantic(std::string_view semantic);

struct StockSemantic
{
    std::string_view name;
    const Rtti& (*type)();
};

/// Defined above this layer, with the stock constants.
[[nodiscard]] std::span<const StockSemantic> GetStockSemantics() noexcept;

/// Null if it is not one of the engine's.
[[nodiscard]] const Rtti* FindStockSemantic(std::string_view semantic) noexcept;
} // namespace wm

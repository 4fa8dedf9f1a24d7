#pragma once

#include <Wildmere/Graphics/Effects/ShaderFloat.h>

namespace wm
{
/// A new ShaderFloat for the semantic, the engine's or a registered one; null if there is none.
[[nodiscard]] ShaderFloatPtr CreateForSemantic(std::string_view semantic);

struct StockSemantic
{
    /// What the value is made from.
    enum class Source : std::uint8_t
    {
        Draw,  ///< Only the view and the visual, so every object of the class gives the same.
        Object ///< A light, material or projector of its own.
    };

    std::string_view name;
    const Rtti& (*type)();
    Source source;
};

/// Defined above this layer, with the stock constants.
[[nodiscard]] std::span<const StockSemantic> GetStockSemantics() noexcept;

/// Null if it is not one of the engine's.
[[nodiscard]] const StockSemantic* FindStockSemantic(std::string_view semantic) noexcept;
} // namespace wm

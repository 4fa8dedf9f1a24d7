#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

#include <span>

namespace wm
{
/// Some objects and all that they hold, and the references among them, as their Serialize functions give those.
class OwnershipGraph
{
public:
    struct Edge
    {
        enum class Kind : std::uint8_t
        {
            Shared,
            Part,
            Borrowed, ///< A pointer that lived only during Serialize.
            Weak
        };

        std::size_t target = 0;
        Kind kind = Kind::Shared;

        [[nodiscard]] bool Holds() const noexcept { return kind <= Kind::Part; }
    };

    enum class Fate : std::uint8_t
    {
        Garbage,
        Reachable, ///< From a shared pointer outside the graph.
        Tied       ///< Only by way of a weak reference, or as the owner of a part that another refers to.
    };

    explicit OwnershipGraph(std::vector<ObjectPtr> seeds);

    [[nodiscard]] std::span<const Edge> GetEdges(std::size_t object) const noexcept;
    [[nodiscard]] std::vector<Fate> FindFates() const;

    std::vector<ObjectPtr> objects; ///< Each once.

private:
    /// Gives `fate` to the garbage that `start` holds, and adds what that refers to, other than its parts, to `ties`.
    void Spread(std::size_t start, Fate fate, std::span<Fate> fates, std::vector<std::size_t>& ties) const;

    std::vector<std::size_t> mFirstEdges{0}; ///< Of each object, and then their end.
    std::vector<Edge> mEdges;
};
} // namespace wm

#pragma once

#include <Wildmere/Applications/Inspector.h>

#include <unordered_set>

namespace wm
{
/// The scene as a list of rows, of which only those in view are made into widgets.
class SceneTree
{
public:
    void Show(Inspector& inspector);

private:
    struct Row
    {
        const SpatialPtr* spatial;
        int depth;
    };

    void ListRows(const SpatialPtr& scene);
    void ShowRow(const Row& row, Inspector& inspector);

    std::array<char, 64> mSought{};
    std::unordered_set<const Spatial*> mOpen;
    const Spatial* mRevealed = nullptr;
    std::vector<Row> mRows;
};

/// Its name, or else its class's.
[[nodiscard]] std::string GetLabel(const Object& object);
} // namespace wm

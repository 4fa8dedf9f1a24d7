#include "Grid.h"

#include <random>

namespace wm::test
{
std::size_t Grid::Index(const Int3& cell) const
{
    const int index = cell.x + size.x * (cell.y + size.y * cell.z);
    return static_cast<std::size_t>(index);
}

std::vector<Int3> Grid::ListCells() const
{
    std::vector<Int3> cells;
    for (int z = 0; z < size.z; ++z)
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                cells.push_back({x, y, z});
    return cells;
}

float Grid::Near(const Int3& cell, const Int3& offset) const
{
    const std::array sides{&field.left, &field.right, &field.top, &field.bottom, &field.front, &field.back};
    Int3 other = cell + offset;
    for (std::size_t axis = 3; axis-- > 0;)
    {
        int& at = other[axis];
        if (at >= 0 && at < size[axis])
            continue;
        const ImageBoundary side = sides[2 * axis + (at < 0 ? 0 : 1)]->value_or(field.boundary);
        if (side.kind == BoundaryKind::Dirichlet)
            return side.value.x;
        while (at < 0 || at >= size[axis])
            at = at < 0 ? -1 - at : 2 * size[axis] - 1 - at;
    }
    const bool isWall = !masked.empty() && masked[Index(other)] && field.masked == BoundaryKind::Neumann;
    return values[Index(isWall ? cell : other)];
}

std::vector<float> Grid::Around(const Int3& cell, const Int3& radius) const
{
    std::vector<float> found;
    for (const Int3& tap : Grid{radius * 2 + Int3{1, 1, 1}}.ListCells())
        found.push_back(Near(cell, tap - radius));
    return found;
}

void Grid::Step(const std::function<float(const Int3&)>& rule)
{
    std::vector<float> next = values;
    for (const Int3& cell : ListCells())
    {
        if (masked.empty() || !masked[Index(cell)])
            next[Index(cell)] = rule(cell);
    }
    values = next;
}

Grid& Grid::Scatter()
{
    std::minstd_rand random(static_cast<unsigned>(size.x));
    values.resize(Index({0, 0, size.z}));
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 1000) / 1000; });
    return *this;
}

Grid& Grid::MaskSome()
{
    std::minstd_rand random(static_cast<unsigned>(size.y));
    while (masked.size() < Index({0, 0, size.z}))
        masked.push_back(random() % 6 == 0);
    return *this;
}

TexturePtr Grid::MakeMask() const
{
    if (masked.empty())
        return nullptr;
    const auto side = [&](std::size_t axis) { return static_cast<std::uint32_t>(size[axis]); };
    TexturePtr mask = IsVolume() ? TexturePtr(Make<Texture3D>(TextureFormat::R8, side(0), side(1), side(2)))
                                 : Make<Texture2D>(TextureFormat::R8, side(0), side(1));
    std::ranges::transform(masked, mask->Edit().begin(), [](bool is) { return is ? std::byte{0} : std::byte{1}; });
    return mask;
}

std::unique_ptr<ImageProcessing> Grid::Upload(Renderer& renderer, std::vector<ImageField> fields) const
{
    fields.insert(fields.begin(), field);
    std::unique_ptr<ImageProcessing> image;
    if (IsVolume())
        image = std::make_unique<ImageProcessing3>(renderer, size, fields);
    else
        image = std::make_unique<ImageProcessing2>(renderer, Int2{size.x, size.y}, fields);
    image->SetValues(values);
    image->SetMask(MakeMask());
    return image;
}

testing::AssertionResult Grid::Equals(std::span<const float> found, float slack) const
{
    if (found.size() != values.size())
        return testing::AssertionFailure() << found.size() << " values, not " << values.size();
    for (const auto [x, y, z] : ListCells())
    {
        if (const std::size_t i = Index({x, y, z}); found[i] != values[i] && !(std::abs(found[i] - values[i]) <= slack))
            return testing::AssertionFailure() << Format("({}, {}, {}) of {}x{}x{} is {}, not {}", x, y, z, size.x,
                                                         size.y, size.z, found[i], values[i]);
    }
    return testing::AssertionSuccess();
}

VisualEffectInstancePtr MakeStep(std::string_view declarations, std::string_view outputs, std::string_view body)
{
    return Compile(Format(R"(
        #include "Image.glsl"
        {}
        pixel Rule {{ {} void main() {{ {} }} }}
        technique Only {{ pass {{ vertex = Cover; pixel = Rule; }} }})",
                          declarations, outputs, body))
        ->CreateInstance();
}
} // namespace wm::test

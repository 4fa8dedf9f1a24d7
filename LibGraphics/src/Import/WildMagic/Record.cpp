#include "Import/WildMagic/Record.h"

#include "Import/Model/Text.h"
#include "Import/WildMagic/ClassLayouts.h"
#include <Wildmere/Core/Diagnostics/Assert.h>

#include <algorithm>

namespace wm::wm5
{
namespace
{
// The parts of a transform, in groups of four numbers. Before them are two matrices that can be derived.
constexpr std::size_t gFirstRowGroup = 8;
constexpr std::size_t gTranslateGroup = 12;
constexpr std::size_t gScaleGroup = 13;
constexpr std::size_t gIsIdentityWord = 56;
constexpr std::size_t gIsRotationWord = 57;

bool IsRotation(const AVector& x, const AVector& y, const AVector& z) noexcept
{
    constexpr float tolerance = 1e-4f;
    return std::abs(Length(x) - 1.0f) < tolerance && std::abs(Length(y) - 1.0f) < tolerance &&
           std::abs(Dot(x, y)) < tolerance && Length(Cross(x, y) - z) < tolerance;
}
} // namespace

std::string_view Record::GetClass() const noexcept
{
    return mLayout->name;
}

bool Record::Is(std::string_view className) const noexcept
{
    const ClassLayout* layout = mLayout;
    while (layout != nullptr && layout->name != className)
        layout = FindLayout(layout->base);
    return layout != nullptr;
}

bool Record::Has(std::string_view field) const noexcept
{
    return std::ranges::find(fields, field, &Field::name) != fields.end();
}

const Record::Field& Record::Find(std::string_view field) const
{
    const auto found = std::ranges::find(fields, field, &Field::name);
    WM_ASSERT(found != fields.end(), "a {} has no field '{}'", GetClass(), field);
    return *found;
}

std::span<const std::byte> Record::GetBytes(std::string_view field) const
{
    const Field& found = Find(field);
    return mStart.At(found.offset).GetRest().first(found.bytes);
}

std::uint32_t Record::GetNumber(std::string_view field, std::size_t index) const
{
    return GetElement<std::uint32_t>(GetBytes(field), index);
}

bool Record::GetFlag(std::string_view field, std::size_t index) const
{
    return GetNumber(field, index) != 0;
}

float Record::GetFloat(std::string_view field, std::size_t index) const
{
    return mStart.At(Find(field).offset + index * sizeof(float)).ReadFinite(field);
}

double Record::GetDouble(std::string_view field) const
{
    const auto number = GetElement<double>(GetBytes(field), 0);
    if (!std::isfinite(number))
        Fail(field, Format("its {} is {}", field, number));
    return number;
}

Float3 Record::GetFloat3(std::string_view field, std::size_t group) const
{
    Cursor cursor = mStart.At(Find(field).offset + group * sizeof(Float4));
    return {cursor.ReadFinite(field), cursor.ReadFinite(field), cursor.ReadFinite(field)};
}

Float4 Record::GetFloat4(std::string_view field, std::size_t group) const
{
    const auto [x, y, z] = GetFloat3(field, group);
    return {x, y, z, GetFloat(field, 4 * group + 3)};
}

std::vector<float> Record::GetFloats(std::string_view field) const
{
    std::vector<float> numbers(Find(field).bytes / sizeof(float));
    std::ranges::generate(numbers, [field, cursor = Open(field)]() mutable { return cursor.ReadFinite(field); });
    return numbers;
}

HMatrix Record::GetMatrix(std::string_view field) const
{
    return HMatrix::FromRows(GetFloat4(field, 0), GetFloat4(field, 1), GetFloat4(field, 2), GetFloat4(field, 3));
}

Transform Record::GetTransform(std::string_view field) const
{
    if (GetFlag(field, gIsIdentityWord))
        return {};
    HMatrix matrix;
    for (std::size_t row = 0; row < 3; ++row)
    {
        for (std::size_t column = 0; column < 3; ++column)
            matrix(row, column) = GetFloat(field, 4 * (gFirstRowGroup + row) + column);
    }
    const APoint translate(GetFloat3(field, gTranslateGroup));
    if (GetFlag(field, gIsRotationWord))
    {
        const Float3 scale = GetFloat3(field, gScaleGroup);
        const auto [x, y, z] =
            std::array{matrix * AVector(1, 0, 0), matrix * AVector(0, 1, 0), matrix * AVector(0, 0, 1)};
        if (IsRotation(x, y, z)) // exporters put mirrors there too
            return {translate, Normalize(HQuaternion::FromAxes(x, y, z)), scale};
        matrix = matrix * HMatrix::Scale(scale);
    }
    return Transform(HMatrix::Translation(translate - APoint()) * matrix);
}

const Record* Record::GetLink(std::string_view field, std::size_t index) const
{
    const std::uint32_t id = index < Find(field).bytes / sizeof(id) ? GetNumber(field, index) : 0;
    return id == 0 ? nullptr : &(*mAll)[id - 1];
}

std::vector<const Record*> Record::GetLinks(std::string_view field) const
{
    std::vector<const Record*> links(Find(field).bytes / sizeof(std::uint32_t));
    for (std::size_t i = 0; i < links.size(); ++i)
        links[i] = GetLink(field, i);
    return links;
}

const Record& Record::RequireLink(std::string_view field, std::size_t index) const
{
    const Record* linked = GetLink(field, index);
    if (linked == nullptr)
        Fail(field, Format("link {} of its {} is null", index, field));
    return *linked;
}

std::string Record::Describe() const
{
    return Format("{}: the {}{}", mStart.Locate(mStart.GetOffset()), GetClass(), name.empty() ? "" : " " + Quote(name));
}

void Record::Fail(std::string_view field, std::string_view cause) const
{
    mStart.Fail(Find(field).offset, Format("the {}{}: {}", GetClass(), name.empty() ? "" : " " + Quote(name), cause));
}
} // namespace wm::wm5

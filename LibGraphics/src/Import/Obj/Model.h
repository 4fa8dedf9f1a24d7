#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::obj
{
inline constexpr std::uint32_t gNoIndex = UINT32_MAX;

/// Indices, from 0, into the model's lists.
struct Corner
{
    std::uint32_t position = 0;
    std::uint32_t texCoord = gNoIndex;
    std::uint32_t normal = gNoIndex;

    bool operator==(const Corner&) const = default;
};

/// One `f`, `l` or `p` statement.
struct Element
{
    std::size_t firstCorner = 0;
    std::uint32_t cornerCount = 0;
    std::uint32_t smoothingGroup = 0; ///< 0 is off.
    std::uint32_t line = 0;
};

enum class ElementKind : std::uint8_t
{
    Face,
    Line,
    Point
};

/// The elements that become one visual. Its names are indices into the model's.
struct Batch
{
    std::size_t object = 0;
    std::size_t group = 0;
    std::size_t material = 0;
    ElementKind kind = ElementKind::Face;
    std::vector<Element> elements;
};

/// An `mtllib` statement's text, which may hold several file names.
struct LibraryStatement
{
    std::string names;
    std::string place;
};

/// What an OBJ file says. Every index is in range.
struct Model
{
    std::vector<Float3> positions;
    std::vector<Float4> colors;    ///< Linear. Empty, or one for each position.
    std::vector<Float2> texCoords; ///< With the origin at the top left.
    std::vector<Float3> normals;   ///< Unit vectors, where a corner uses them.
    std::vector<Corner> corners;
    std::vector<Batch> batches;     ///< In order of first use.
    std::vector<std::string> names; ///< The first is empty.
    std::vector<LibraryStatement> libraries;

    [[nodiscard]] std::span<Corner> GetCorners(const Element& element)
    {
        return std::span(corners).subspan(element.firstCorner, element.cornerCount);
    }
};

/// Throws Error with the file and the line.
[[nodiscard]] Model ParseModel(std::string_view text, ImportContext& context);
} // namespace wm::obj

#pragma once

#include "Support/RenderTest.h"
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm::test
{
using Triangle = std::array<Float3, 3>;

/// A loaded scene, with what tests ask of it.
struct Imported
{
    explicit Imported(const std::filesystem::path& file);
    /// From memory.
    Imported(std::string_view contents, std::string_view name, SceneLoadOptions options = {});

    /// In world space, in the order of `visuals`.
    [[nodiscard]] std::vector<Triangle> GetTriangles() const;
    [[nodiscard]] double GetArea() const;
    /// One attribute of one visual, for each index in turn.
    [[nodiscard]] std::vector<Float4> GetCorners(VertexSemantic semantic, std::size_t visual = 0) const;
    [[nodiscard]] std::span<const AnimationClipPtr> GetClips() const;
    [[nodiscard]] const VisualEffectInstance& GetMaterial(std::string_view name) const;
    /// Holds if one warning has all of `words`.
    [[nodiscard]] testing::AssertionResult Warns(std::initializer_list<std::string_view> words) const;

    ImportReport report;
    NodePtr scene;
    std::vector<VisualPtr> visuals; ///< Depth first.
};

testing::AssertionResult IsRefused(std::string_view contents, std::string_view name,
                                   std::initializer_list<std::string_view> words);
testing::AssertionResult AreNear(const Float4& found, const Float4& expected, float slack = 1e-4f);
testing::AssertionResult AreNear(const Float3& found, const Float3& expected, float slack = 1e-4f);

/// Twice the area, along the normal.
Float3 GetAreaNormal(const Triangle& triangle);
/// `text` with its first `from`, which it must have, replaced.
std::string Replaced(std::string text, std::string_view from, std::string_view to);
std::string EncodeBase64(std::string_view bytes);
std::string EncodePng(std::uint32_t width, std::initializer_list<Rgba> texels);

/// Gathers a glTF file's buffer, views and accessors. Each Add returns an index, from 0.
class GltfWriter
{
public:
    /// `more` is further JSON members, each after a comma.
    template <class T>
    int AddView(const std::vector<T>& values, std::string_view more = "")
    {
        return AddBytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, more);
    }
    int AddBytes(std::string_view bytes, std::string_view more = "");
    int AddAccessor(std::string_view members);

    /// A view and its accessor. T is the type of a component.
    template <class T = float>
    int Add(std::string_view type, const std::vector<T>& values, std::string_view more = "")
    {
        const int code = std::is_floating_point_v<T> ? 5126 : (sizeof(T) == 4 ? 5125 : 5118 + 2 * int{sizeof(T)});
        const bool isSmallUnsigned = std::is_unsigned_v<T> && sizeof(T) < 4;
        return AddDense(AddView(values), code + (isSmallUnsigned ? 1 : 0), type, values.size(), more);
    }
    /// (0, 0, 0), (1, 0, 0) and (0, 1, 0).
    int AddTriangle() { return Add("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    /// `members` is the rest of the file's JSON. If it has no scenes or nodes, one node shows mesh 0.
    [[nodiscard]] std::string ToGltf(std::string_view members) const;
    [[nodiscard]] std::string ToGlb(std::string_view members) const;

private:
    int AddDense(int view, int code, std::string_view type, std::size_t numbers, std::string_view more);
    [[nodiscard]] std::string ToJson(std::string_view members, std::string_view uri) const;

    std::string mBuffer, mViews, mAccessors;
    int mViewCount = 0;
    int mAccessorCount = 0;
};
} // namespace wm::test

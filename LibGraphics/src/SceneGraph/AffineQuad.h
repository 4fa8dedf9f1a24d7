#pragma once

#include "SceneGraph/AffineRows.h"

namespace wm
{
/// Four vectors, a component to a register.
struct VectorQuad
{
    detail::Lanes x, y, z, w;

    /// From the 16 bytes at each of four addresses.
    template <class Address>
    static VectorQuad Gather(const Address& address) noexcept
    {
        VectorQuad quad{detail::Load(address(0U)), detail::Load(address(1U)), detail::Load(address(2U)),
                        detail::Load(address(3U))};
        detail::TransposeLanes(quad.x, quad.y, quad.z, quad.w);
        return quad;
    }
};

/// Four affine matrices, an element to a register. One matrix's arithmetic is a long chain of dependent steps, so four
/// at once take little more time than one.
struct AffineQuad
{
    VectorQuad x, y, z; ///< Rows.

    /// Translation times rotation times scale. The w of `translate` and of `scale` is not used.
    static AffineQuad Compose(const VectorQuad& translate, const VectorQuad& q, const VectorQuad& scale) noexcept
    {
        using namespace detail;
        const Lanes one = Splat(1.0f);
        const Lanes x2 = q.x + q.x;
        const Lanes y2 = q.y + q.y;
        const Lanes z2 = q.z + q.z;
        return {{(one - q.y * y2 - q.z * z2) * scale.x, (q.x * y2 - q.w * z2) * scale.y,
                 (q.z * x2 + q.w * y2) * scale.z, translate.x},
                {(q.x * y2 + q.w * z2) * scale.x, (one - q.x * x2 - q.z * z2) * scale.y,
                 (q.y * z2 - q.w * x2) * scale.z, translate.y},
                {(q.z * x2 - q.w * y2) * scale.x, (q.y * z2 + q.w * x2) * scale.y,
                 (one - q.x * x2 - q.y * y2) * scale.z, translate.z}};
    }

    /// From each of the four matrices `*source(i)`.
    template <class Source>
    static AffineQuad Gather(const Source& source) noexcept
    {
        return {VectorQuad::Gather([&](std::size_t i) { return &source(i)->x; }),
                VectorQuad::Gather([&](std::size_t i) { return &source(i)->y; }),
                VectorQuad::Gather([&](std::size_t i) { return &source(i)->z; })};
    }

    /// Writes each of the four matrices to `*destination(i)`.
    template <class Destination>
    void Scatter(const Destination& destination) const noexcept
    {
        const auto scatterRow = [&](VectorQuad row, detail::Lanes AffineRows::* member) {
            detail::TransposeLanes(row.x, row.y, row.z, row.w);
            destination(0U)->*member = row.x;
            destination(1U)->*member = row.y;
            destination(2U)->*member = row.z;
            destination(3U)->*member = row.w;
        };
        scatterRow(x, &AffineRows::x);
        scatterRow(y, &AffineRows::y);
        scatterRow(z, &AffineRows::z);
    }

    friend AffineQuad operator*(const AffineQuad& a, const AffineQuad& b) noexcept
    {
        using namespace detail;
        const auto row = [&](const VectorQuad& r) {
            const auto mix = [&](Lanes bx, Lanes by, Lanes bz) { return r.x * bx + r.y * by + r.z * bz; };
            return VectorQuad{mix(b.x.x, b.y.x, b.z.x), mix(b.x.y, b.y.y, b.z.y), mix(b.x.z, b.y.z, b.z.z),
                              mix(b.x.w, b.y.w, b.z.w) + r.w};
        };
        return {row(a.x), row(a.y), row(a.z)};
    }

    /// Spheres, with the radius in w, that hold the images of these. Without shear they are the smallest that do.
    [[nodiscard]] VectorQuad TransformSpheres(const VectorQuad& spheres) const noexcept
    {
        using namespace detail;
        const auto place = [&](const VectorQuad& row) {
            return (row.x * spheres.x + row.y * spheres.y) + (row.z * spheres.z + row.w);
        };
        // The greatest stretch, by Gershgorin's bound on the largest eigenvalue of the columns' Gram matrix.
        const auto dot = [&](Lanes VectorQuad::* a, Lanes VectorQuad::* b) {
            return x.*a * x.*b + y.*a * y.*b + z.*a * z.*b;
        };
        const auto magnitude = [](Lanes value) { return Max(value, Splat(0.0f) - value); };
        const Lanes xy = magnitude(dot(&VectorQuad::x, &VectorQuad::y));
        const Lanes yz = magnitude(dot(&VectorQuad::y, &VectorQuad::z));
        const Lanes zx = magnitude(dot(&VectorQuad::z, &VectorQuad::x));
        const Lanes most =
            Max(Max(dot(&VectorQuad::x, &VectorQuad::x) + xy + zx, dot(&VectorQuad::y, &VectorQuad::y) + xy + yz),
                dot(&VectorQuad::z, &VectorQuad::z) + yz + zx);
        return {place(x), place(y), place(z), spheres.w * Sqrt(most)};
    }
};
} // namespace wm

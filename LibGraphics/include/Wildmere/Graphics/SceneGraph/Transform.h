#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>

namespace wm
{
class Archive;

/// An affine transform: scale, then rotate, then translate; or a general matrix. The default is the identity.
/// The inverse is computed when first asked for, so one Transform must not be read by two threads at once.
class Transform
{
public:
    Transform() noexcept = default;
    Transform(const APoint& translate, const HQuaternion& rotate, const Float3& scale = {1.0f, 1.0f, 1.0f}) noexcept;
    /// A general transform. The last row of `matrix` is ignored.
    explicit Transform(const HMatrix& matrix) noexcept : mMatrix(matrix), mGeneral(true)
    {
        for (std::size_t column = 0; column < 4; ++column)
            mMatrix(3, column) = column == 3 ? 1.0f : 0.0f;
    }

    /// Whether it was given as a matrix. Setting the rotation or the scale ends that, and drops any shear.
    [[nodiscard]] bool IsGeneral() const noexcept { return mGeneral; }

    void SetTranslate(const APoint& translate) noexcept;
    void SetRotate(const HQuaternion& rotate) noexcept;
    void SetScale(const Float3& scale) noexcept;
    void SetUniformScale(float scale) noexcept { SetScale({scale, scale, scale}); }

    [[nodiscard]] APoint GetTranslate() const noexcept { return {mMatrix(0, 3), mMatrix(1, 3), mMatrix(2, 3)}; }
    /// A general matrix is decomposed; if it mirrors, its x scale is negative.
    [[nodiscard]] HQuaternion GetRotate() const noexcept;
    [[nodiscard]] Float3 GetScale() const noexcept;

    [[nodiscard]] const HMatrix& GetMatrix() const noexcept { return mMatrix; }
    /// If there is none (a scale is zero), the matrix that takes everything to the origin.
    [[nodiscard]] const HMatrix& GetInverseMatrix() const noexcept;

    void Serialize(Archive& archive);

private:
    HMatrix mMatrix;
    HQuaternion mRotate; ///< This and the scale mean nothing in a general transform.
    Float3 mScale{1.0f, 1.0f, 1.0f};
    bool mGeneral = false;
    mutable std::optional<HMatrix> mInverse;
};

/// First `b`, then `a`. The result is general unless neither is and `a` scales uniformly.
[[nodiscard]] Transform operator*(const Transform& a, const Transform& b) noexcept;

inline APoint operator*(const Transform& transform, const APoint& point) noexcept
{
    return transform.GetMatrix() * point;
}
inline AVector operator*(const Transform& transform, const AVector& vector) noexcept
{
    return transform.GetMatrix() * vector;
}
} // namespace wm

#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>

namespace wm
{
/// The classic material, which the material constants read. Colours are linear.
class Material : public Object
{
    WM_OBJECT(Material, Object)
    Material() noexcept = default;

    Float4 emissive{0.0f, 0.0f, 0.0f, 1.0f};
    Float4 ambient{1.0f, 1.0f, 1.0f, 1.0f};
    Float4 diffuse{1.0f, 1.0f, 1.0f, 1.0f};  ///< w is the opacity.
    Float4 specular{0.0f, 0.0f, 0.0f, 1.0f}; ///< w is the exponent.

    void Serialize(Archive& archive) override;
};

using MaterialPtr = std::shared_ptr<Material>;
} // namespace wm

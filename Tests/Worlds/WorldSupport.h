#pragma once

#include "Support/PipelineTest.h"

namespace wm::test
{
inline testing::AssertionResult IsAt(const APoint& found, const APoint& expected, float slack = 1e-4f)
{
    return IsNear(std::bit_cast<Float4>(found), std::bit_cast<Float4>(expected), slack);
}

inline testing::AssertionResult IsAlong(const AVector& found, const AVector& expected, float slack = 1e-4f)
{
    return IsAt(APoint() + found, APoint() + expected, slack);
}

inline HQuaternion AboutZ(float angle)
{
    return HQuaternion::FromAxisAngle({0, 0, 1}, angle);
}

template <class Child>
std::shared_ptr<Child> Hang(Node& parent, std::shared_ptr<Child> child, const APoint& place = {},
                            std::string_view name = "")
{
    child->SetTranslate(place);
    child->SetName(name);
    parent.AttachChild(child);
    return child;
}

/// Calls a function.
class Hook final : public Controller
{
public:
    explicit Hook(std::function<void()> action) : mAction(std::move(action)) {}
    void Update(double /*time*/) override { mAction(); }

private:
    std::function<void()> mAction;
};

/// Its pixels that are not black.
inline int CountCovered(const Texture& picture)
{
    return static_cast<int>(picture.GetWidth() * picture.GetHeight()) - CountPixels(picture, gBlack);
}

inline Float4 ToShade(std::size_t number)
{
    return {static_cast<float>(number % 3 + 1) / 3, static_cast<float>(number / 3 % 3) / 2,
            static_cast<float>(number / 9 % 3) / 2, 1};
}
} // namespace wm::test

#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <random>

namespace wm::test
{
inline testing::AssertionResult IsNear(const APoint& found, const APoint& expected, float slack = 1e-4f)
{
    if (Length(found - expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << Format("({}, {}, {}) is not ({}, {}, {})", found.x, found.y, found.z,
                                                 expected.x, expected.y, expected.z);
}

/// A visual that is only a bound.
inline VisualPtr MakeBall(const APoint& place = {}, float radius = 1.0f)
{
    auto ball = Make<Visual>(Make<Geometry>(GeometryOptions{.vertices = {}, .bound = Bound({}, radius)}));
    ball->SetTranslate(place);
    return ball;
}

/// The product of the local matrices from the root down, which does not use what Update stores.
inline HMatrix MultiplyOut(const Spatial& spatial)
{
    HMatrix product;
    for (const Spatial* step = &spatial; step != nullptr; step = step->GetParent())
    {
        const Transform local = step->GetLocalTransform();
        product = (local.IsGeneral() ? local.GetMatrix()
                                     : HMatrix::Translation(step->GetTranslate() - APoint()) *
                                           HMatrix::Rotation(step->GetRotate()) * HMatrix::Scale(step->GetScale())) *
                  product;
    }
    return product;
}

/// A random tree, and random changes to it.
class RandomScene
{
public:
    RandomScene(std::uint32_t seed, std::size_t size) : mRandom(seed)
    {
        while (all.size() < size)
            Add();
    }

    float Between(float low, float high) { return std::uniform_real_distribution(low, high)(mRandom); }
    AVector InCube(float half) { return AVector{Between(-half, half), Between(-half, half), Between(-half, half)}; }
    std::size_t Below(std::size_t count) { return mRandom() % count; }

    void Add()
    {
        Node& parent = *nodes[Below(nodes.size())];
        all.push_back(Below(4) == 0 ? SpatialPtr(nodes.emplace_back(Make<Node>())) : MakeBall({}, Between(0.1f, 1.0f)));
        all.back()->SetTranslate(APoint() + InCube(10.0f));
        parent.AttachChild(all.back());
    }

    void Change()
    {
        const SpatialPtr thing = all[Below(all.size())];
        switch (Below(8))
        {
        case 0: thing->SetTranslate(APoint() + InCube(10.0f)); break;
        case 1: thing->SetRotate(HQuaternion::FromAxisAngle(InCube(1.0f), Between(0.0f, 6.0f))); break;
        case 2: thing->SetScale({Between(0.7f, 1.3f), Between(-1.3f, -0.7f), Between(0.7f, 1.3f)}); break;
        case 3:
            thing->SetLocalTransform(Transform(HMatrix::FromRows({1, 0.5f, 0, 1}, {0, 1, 0, 2}, {0, 0.3f, 1, 3}, {})));
            break;
        case 4: thing->SetCulling(static_cast<CullingMode>(Below(3))); break;
        case 5: Add(); break;
        case 6: MoveElsewhere(thing); break;
        default: thing->SetCulling(CullingMode::Dynamic); break;
        }
    }

    NodePtr root = Make<Node>();
    std::vector<NodePtr> nodes{root};
    std::vector<SpatialPtr> all{root};

private:
    void MoveElsewhere(const SpatialPtr& thing)
    {
        Node& parent = *nodes[Below(nodes.size())];
        for (const Node* above = &parent; above != nullptr; above = above->GetParent())
        {
            if (above == thing.get())
                return;
        }
        parent.AttachChild(thing);
    }

    std::mt19937 mRandom;
};
} // namespace wm::test

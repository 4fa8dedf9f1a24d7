// All that joins Bullet to a scene: shapes from meshes and terrain, and nodes that follow bodies.
#pragma once

#include <Wildmere/Graphics.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>
#include <Wildmere/Physics/Collision/Concepts.h>
#include <Wildmere/Physics/RigidBodies/MassProperties.h>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <deque>

namespace wm::samples
{
inline btVector3 ToBullet(const auto& v)
{
    return {v.x, v.y, v.z};
}

/// Bullet reads a body's first place from this, and after each frame gives it one between the last two fixed steps.
class SpatialMotion final : public btMotionState
{
public:
    /// `body` is the place of the body's own frame in the spatial's model space.
    SpatialMotion(SpatialPtr spatial, const btTransform& body) : mSpatial(std::move(spatial)), mBody(body) {}

    void getWorldTransform(btTransform& world) const override
    {
        const auto [x, y, z, w] = mSpatial->GetRotate();
        world = btTransform({x, y, z, w}, ToBullet(mSpatial->GetTranslate())) * mBody;
    }

    void setWorldTransform(const btTransform& world) override
    {
        const btTransform model = world * mBody.inverse();
        const btVector3 place = model.getOrigin();
        const btQuaternion turn = model.getRotation();
        mSpatial->SetTranslate({place.x(), place.y(), place.z()});
        mSpatial->SetRotate({turn.x(), turn.y(), turn.z(), turn.w()});
    }

private:
    SpatialPtr mSpatial;
    btTransform mBody;
};

/// What it is given is unscaled, and has a parent that does not move it.
class BulletWorld
{
public:
    /// It collides as its convex hull. A body's frame is its centre of mass and its principal axes.
    btRigidBody& AddSolid(const VisualPtr& visual, float density)
    {
        const Polyhedron3<float> solid = ToPolyhedron(*visual);
        const auto [mass, center, inertia] = ComputeMassProperties(solid, density);
        const auto principal = DecomposeSymmetric(inertia).value();
        const auto [x, y, z, w] = Quaternion<float>::FromMatrix(principal.vectors);
        const btTransform body({x, y, z, w}, ToBullet(center));

        auto hull = std::make_unique<btConvexHullShape>();
        for (const Float3& vertex : solid.vertices)
            hull->addPoint(body.invXform(ToBullet(vertex)), false);
        hull->optimizeConvexHull();
        hull->setMargin(0.005f);
        hull->recalcLocalAabb();
        hull->initializePolyhedralFeatures(); // so that faces meet at once at all their corners, and stacks stand
        return AddBody({mass, &mMotions.emplace_back(visual, body), mShapes.emplace_back(std::move(hull)).get(),
                        ToBullet(principal.values)});
    }

    /// Its heights have an end, and it is not turned. Bullet cuts each cell along the same diagonal.
    void AddTerrain(const Terrain& terrain)
    {
        const auto [columns, rows] = terrain.GetHeights()->GetSize().value();
        const TerrainOptions& options = terrain.GetOptions();
        std::vector<float>& heights = mHeights.emplace_back();
        for (std::int32_t i = 0; i < columns * rows; ++i)
            heights.push_back(terrain.GetHeights()->GetHeight(i % columns, i / columns) * options.heightScale);
        const auto [lowest, highest] = std::ranges::minmax(heights);
        auto field =
            std::make_unique<btHeightfieldTerrainShape>(columns, rows, heights.data(), lowest, highest, 1, false);
        field->setLocalScaling({options.spacing, 1.0f, options.spacing});

        // Bullet's origin is the middle of the field's box.
        const AVector middle(static_cast<float>(columns - 1) * options.spacing, lowest + highest,
                             static_cast<float>(rows - 1) * options.spacing);
        btRigidBody::btRigidBodyConstructionInfo ground(0.0f, nullptr, mShapes.emplace_back(std::move(field)).get());
        ground.m_startWorldTransform.setOrigin(ToBullet(terrain.GetTranslate() + middle / 2.0f));
        AddBody(ground);
    }

    /// Takes as many fixed steps as have fallen due, and moves the spatials.
    void Advance(float seconds) { mWorld.stepSimulation(seconds, 30, 1.0f / 100.0f); }

private:
    btRigidBody& AddBody(const btRigidBody::btRigidBodyConstructionInfo& description)
    {
        btRigidBody& body = mBodies.emplace_back(description);
        mWorld.addRigidBody(&body);
        return body;
    }

    // The world borrows all of these, and so it comes last.
    std::deque<std::vector<float>> mHeights;
    std::vector<std::unique_ptr<btCollisionShape>> mShapes;
    std::deque<SpatialMotion> mMotions;
    std::deque<btRigidBody> mBodies;
    btDefaultCollisionConfiguration mConfiguration;
    btCollisionDispatcher mDispatcher{&mConfiguration};
    btDbvtBroadphase mBroadphase;
    btSequentialImpulseConstraintSolver mSolver;
    btDiscreteDynamicsWorld mWorld{&mDispatcher, &mBroadphase, &mSolver, &mConfiguration};
};
} // namespace wm::samples

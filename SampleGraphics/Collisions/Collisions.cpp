// Meshes tumble through one another as free rigid bodies, and sparks mark where their triangles cross. A gem flies at
// them, and a ring marks where it is about to strike.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Physics/Collision/CollisionGroup.h>
#include <Wildmere/Physics/RigidBodies/RigidBody.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr APoint gMiddle{0.0f, 1.5f, 0.0f};

VisualPtr Glow(VisualPtr mesh, const Float3& color)
{
    mesh->SetCastsShadows(false);
    return Dress(std::move(mesh), {.baseColor = {0.0f, 0.0f, 0.0f, 1.0f}, .emissive = color});
}

class Collisions : public WindowApplication3
{
public:
    Collisions() : WindowApplication3({.name = "Collisions", .summary = "Meshes, and the places where they meet."}) {}

private:
    struct Tumbler
    {
        VisualPtr visual;
        RigidBody body;
    };

    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetPipeline().settings.environmentIntensity = 0.6f;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});
        AddTumbler(StandardMesh::Torus(0.95f, 0.3f, {.columns = 48, .rows = 20}), SrgbColor(60, 110, 200), {},
                   {0.3f, 0.1f, 0.25f});
        AddTumbler(StandardMesh::Box({0.75f, 0.25f, 0.5f}), SrgbColor(40, 150, 130), {0.3f, 0.1f, 0.75f},
                   {0.05f, 0.1f, 0.6f});
        AddTumbler(StandardMesh::Dodecahedron(0.62f), SrgbColor(150, 70, 170), {-0.85f, 0.1f, -0.1f},
                   {0.2f, 0.4f, 0.0f});
        mGem = Place(GetScene(), Dress(StandardMesh::Icosahedron(0.12f),
                                       {.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.25f}));
        mShot = mGroup.Add(mGem);
        mShot->onContact = [this](auto&, auto) { mHasStruck = true; };
        mTarget = Place(GetScene(), Glow(StandardMesh::Torus(0.11f, 0.012f), {0.4f, 3.0f, 4.0f}));
        mSparks = Place(GetScene(), Make<Node>());
        for (Tumbler& tumbler : mTumblers)
            tumbler.body.Step(1.6f);
        LookAt({0.6f, 3.0f, 4.0f}, gMiddle);
    }

    /// A spring draws it to and fro through the middle.
    void AddTumbler(const VisualPtr& mesh, const Float4& color, const AVector& offset, const AVector& spin)
    {
        RigidBody body(ComputeMassProperties(ToPolyhedron(*mesh), 500.0f));
        body.SetPose(gMiddle + offset);
        body.SetVelocity(Cross({0.0f, 0.35f, 0.0f}, offset));
        body.SetAngularVelocity(spin);
        body.getLoad = [](const RigidBody& self) {
            return BodyLoad{(gMiddle - self.GetCenterOfMass()) * (0.1f * self.GetMassProperties().mass)};
        };
        mTumblers.push_back({Place(GetScene(), Dress(mesh, {.baseColor = color, .roughness = 0.4f})), body});
        mGroup.Add(mesh);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto seconds = static_cast<float>(frame.step);
        for (auto& [visual, body] : mTumblers)
        {
            body.Step(seconds);
            visual->SetTranslate(body.GetPosition());
            visual->SetRotate(body.GetOrientation());
        }
        if (mHasStruck || Length(mGem->GetTranslate() - gMiddle) > 2.5f)
        {
            const AVector start = Around(1.1f + 2.4f * static_cast<float>(mShots++), 1.9f, 1.0f);
            mGem->SetTranslate(gMiddle + start);
            mShot->velocity = (AVector(0.4f, -0.2f, 0.5f) - start) * 0.4f;
            mHasStruck = false;
        }
        mGem->SetTranslate(mGem->GetTranslate() + mShot->velocity * seconds);
        GetScene().Update(); // the group reads the world transforms
        MarkContacts();
        MarkTarget();
    }

    void MarkContacts()
    {
        std::size_t used = 0;
        for (const auto& collision : mGroup.Collide())
        {
            for (const MeshContact& contact : collision.contacts)
            {
                const AVector along = contact.points.back() - contact.points.front();
                if (used == mRods.size())
                    mRods.push_back(Place(*mSparks, Clone(mRod)));
                Visual& rod = *mRods[used++];
                rod.SetTranslate(contact.points.front() + along / 2.0f);
                rod.SetRotate(HQuaternion::LookAlong(along));
                rod.SetScale({1.0f, 1.0f, Length(along) + 0.005f});
            }
        }
        for (std::size_t i = 0; i < mRods.size(); ++i)
            mRods[i]->SetCulling(i < used ? CullingMode::Dynamic : CullingMode::Hidden);
    }

    /// Where the gem would first touch, if nothing else moved.
    void MarkTarget()
    {
        std::optional<MeshContact> first;
        for (const auto& [record, other] : mGroup.FindPairs(5.0f))
        {
            if (record != mShot && other != mShot)
                continue;
            const MeshContact contact = record->FindContacts(*other, 5.0f).front();
            if (!first || contact.time < first->time)
                first = contact;
        }
        mTarget->SetCulling(first ? CullingMode::Dynamic : CullingMode::Hidden);
        if (first)
        {
            mTarget->SetTranslate(first->points.front());
            mTarget->SetRotate(HQuaternion::LookAlong(first->normal) * Pitch(gPi / 2.0f));
        }
    }

    CollisionGroup<Visual> mGroup;
    std::vector<Tumbler> mTumblers;
    VisualPtr mGem, mTarget;
    CollisionGroup<Visual>::RecordPtr mShot;
    int mShots = 0;
    bool mHasStruck = true;
    NodePtr mSparks;
    VisualPtr mRod = Glow(StandardMesh::Box({0.014f, 0.014f, 0.5f}), {3.0f, 0.9f, 0.05f});
    std::vector<VisualPtr> mRods;
};
} // namespace

int main(int argc, char** argv)
{
    return Collisions().Run(argc, argv);
}

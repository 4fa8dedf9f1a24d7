#include <Wildmere/Graphics/Import/GraphicsClasses.h>

#include "Effects/Semantics.h"
#include "LocalEffects/StockEffects.h"
#include <Wildmere/Core/ObjectSystems/ClassRegistry.h>
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/Controllers/IKController.h>
#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Controllers/ParticleController.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>
#include <Wildmere/Graphics/Controllers/TransformController.h>
#include <Wildmere/Graphics/Detail/BillboardNode.h>
#include <Wildmere/Graphics/Detail/ClodMesh.h>
#include <Wildmere/Graphics/Detail/DlodNode.h>
#include <Wildmere/Graphics/Detail/SwitchNode.h>
#include <Wildmere/Graphics/GlobalEffects/Environment.h>
#include <Wildmere/Graphics/GlobalEffects/PlanarReflectionEffect.h>
#include <Wildmere/Graphics/GlobalEffects/PlanarShadowEffect.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>
#include <Wildmere/Graphics/SceneGraph/Material.h>
#include <Wildmere/Graphics/SceneGraph/Primitives.h>
#include <Wildmere/Graphics/SceneGraph/Projector.h>
#include <Wildmere/Graphics/Sorting/BspNode.h>
#include <Wildmere/Graphics/Sorting/ConvexRegionManager.h>
#include <Wildmere/Graphics/Terrain/Terrain.h>

namespace wm
{
namespace
{
void RegisterWithBases(const Rtti& type)
{
    for (const Rtti* each = &type; each->base != nullptr; each = &each->base())
        detail::RegisterEngineClass(*each);
}

template <class... Classes>
void RegisterEach()
{
    (RegisterWithBases(Classes::GetClassType()), ...);
}
} // namespace

void RegisterGraphicsClasses()
{
    [[maybe_unused]] static const bool registered = [] {
        RegisterEach<VertexBuffer, IndexBuffer, RenderTarget>();
        RegisterEach<Texture1D, Texture2D, Texture3D, TextureCube, Texture2DArray, TextureCubeArray>();
        RegisterEach<VisualEffect, VisualEffectInstance>();
        RegisterEach<Camera, Projector, Light, Material, Geometry, CameraNode, LightNode>();
        RegisterEach<TriMesh, TriStrip, TriFan, Polysegment, Polypoint>();
        RegisterEach<AnimationClip, AnimationPlayer, KeyframeController, BlendTransformController, IKController>();
        RegisterEach<Skin, SkinController, MorphTargets, MorphController, PointController, ParticleController>();
        RegisterEach<BillboardNode, SwitchNode, DlodNode, CollapseRecords, ClodMesh, Particles>();
        RegisterEach<BspNode, Portal, ConvexRegion, ConvexRegionManager, HeightMap, HeightImages, Terrain>();
        RegisterEach<Environment, PlanarReflectionEffect, PlanarShadowEffect>();
        for (const StockSemantic& semantic : GetStockSemantics())
            RegisterWithBases(semantic.type());
        RegisterStockEffects();
        return true;
    }();
}
} // namespace wm

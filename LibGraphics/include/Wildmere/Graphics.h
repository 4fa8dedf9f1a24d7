#pragma once

#include <Wildmere/Core.h>
#include <Wildmere/Mathematics/Algebra.h>

#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>
#include <Wildmere/Graphics/Resources/IndexBuffer.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>
#include <Wildmere/Graphics/Resources/Resource.h>
#include <Wildmere/Graphics/Resources/Texture.h>
#include <Wildmere/Graphics/Resources/TextureFormat.h>
#include <Wildmere/Graphics/Resources/VertexBuffer.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Graphics/Resources/VertexFormat.h>

#include <Wildmere/Graphics/Effects/GlobalEffect.h>
#include <Wildmere/Graphics/Effects/OverrideStates.h>
#include <Wildmere/Graphics/Effects/ShaderFloat.h>
#include <Wildmere/Graphics/Effects/ShaderParameters.h>
#include <Wildmere/Graphics/Effects/VisualEffect.h>
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

#include <Wildmere/Graphics/SceneGraph/Bound.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Graphics/SceneGraph/Geometry.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>
#include <Wildmere/Graphics/SceneGraph/Material.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Primitives.h>
#include <Wildmere/Graphics/SceneGraph/Projector.h>
#include <Wildmere/Graphics/SceneGraph/Spatial.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>
#include <Wildmere/Graphics/SceneGraph/Transform.h>
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <Wildmere/Graphics/Controllers/AnimationClip.h>
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/Controllers/Controller.h>
#include <Wildmere/Graphics/Controllers/IKController.h>
#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Controllers/MorphTargets.h>
#include <Wildmere/Graphics/Controllers/ParticleController.h>
#include <Wildmere/Graphics/Controllers/PointController.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>
#include <Wildmere/Graphics/Controllers/TransformController.h>

#include <Wildmere/Graphics/CurvesSurfaces/FreeFormDeformation.h>
#include <Wildmere/Graphics/CurvesSurfaces/Tessellate.h>
#include <Wildmere/Graphics/Detail/BillboardNode.h>
#include <Wildmere/Graphics/Detail/ClodMesh.h>
#include <Wildmere/Graphics/Detail/CollapseRecords.h>
#include <Wildmere/Graphics/Detail/DetailLevels.h>
#include <Wildmere/Graphics/Detail/DlodNode.h>
#include <Wildmere/Graphics/Detail/Particles.h>
#include <Wildmere/Graphics/Detail/SwitchNode.h>
#include <Wildmere/Graphics/Picking/Picker.h>
#include <Wildmere/Graphics/Sorting/BspNode.h>
#include <Wildmere/Graphics/Sorting/ConvexRegion.h>
#include <Wildmere/Graphics/Sorting/ConvexRegionManager.h>
#include <Wildmere/Graphics/Terrain/HeightSource.h>
#include <Wildmere/Graphics/Terrain/Terrain.h>

#include <Wildmere/Graphics/ShaderFloats/CameraConstants.h>
#include <Wildmere/Graphics/ShaderFloats/LightConstants.h>
#include <Wildmere/Graphics/ShaderFloats/MaterialConstants.h>
#include <Wildmere/Graphics/ShaderFloats/MatrixConstants.h>
#include <Wildmere/Graphics/ShaderFloats/ProjectorConstants.h>
#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

#include <Wildmere/Graphics/LocalEffects/LightEffects.h>
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/LocalEffects/ParticleEffect.h>
#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>

#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/Renderers/RendererOptions.h>

#include <Wildmere/Graphics/GlobalEffects/Environment.h>
#include <Wildmere/Graphics/GlobalEffects/ForwardPipeline.h>
#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>
#include <Wildmere/Graphics/GlobalEffects/PlanarReflectionEffect.h>
#include <Wildmere/Graphics/GlobalEffects/PlanarShadowEffect.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>

#include <Wildmere/Graphics/Canvas/Canvas.h>
#include <Wildmere/Graphics/Canvas/Font.h>
#include <Wildmere/Graphics/Diagnosis/DebugLines.h>
#include <Wildmere/Graphics/Diagnosis/Diagnose.h>
#include <Wildmere/Graphics/ImageProcessing/ImageFilter.h>
#include <Wildmere/Graphics/ImageProcessing/ImageProcessing.h>
#include <Wildmere/Graphics/ImageProcessing/ImageTiling.h>
#include <Wildmere/Graphics/Import/EffectWatcher.h>
#include <Wildmere/Graphics/Import/GraphicsClasses.h>
#include <Wildmere/Graphics/Import/LoadEffect.h>
#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Import/SaveScene.h>

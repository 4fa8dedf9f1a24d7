#pragma once

#include "Inspector/Gui.h"
#include <Wildmere/Applications/Inspector.h>
#include <Wildmere/Graphics/Diagnosis/DebugLines.h>

namespace wm
{
/// Shows and edits the selection, and marks it in the scene.
class Properties
{
public:
    void Show(const SpatialPtr& spatial, const Inspector& inspector, Gui& gui, Renderer& renderer);
    /// Over the scene.
    void DrawMarks(const SpatialPtr& spatial, const CameraPtr& camera, Renderer& renderer);

private:
    void ShowDiagnosis(const SpatialPtr& spatial, const Inspector& inspector, Renderer& renderer);
    void ShowTransform(Spatial& spatial);
    void Mark(const Spatial& spatial, float size);

    bool mMarksBounds = false;
    bool mMarksNormals = false;
    bool mMarksSkeletons = false;
    bool mMarksFrusta = false;
    DebugLines mLines;

    const Spatial* mDiagnosed = nullptr;
    std::string mDiagnosis;
    Float3 mDegrees;       ///< As they were last dragged, as many angles give one rotation.
    HQuaternion mRotation; ///< That they give.
};
} // namespace wm

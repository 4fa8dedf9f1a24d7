#include "ClipControls.h"
#include "OwnLights.h"

#include <algorithm>
#include <iostream>

namespace
{
using namespace wm;

APoint ToPoint(const std::vector<float>& xyz)
{
    return {xyz[0], xyz[1], xyz[2]};
}

class Viewer : public WindowApplication3
{
public:
    Viewer()
        : WindowApplication3({.name = "wmviewer",
                              .summary =
                                  "Shows a model. Drag to turn it, right-drag to pan, and scroll to zoom.\n"
                                  "F frames it, Tab flies (WASD, Q, E), F1 shows statistics, and Escape quits.\n"
                                  "A click, or F2, inspects. Drop a model, an .hdr or an effect on it to change that.\n"
                                  "N and P choose a clip, Space pauses, comma and period scrub, and L lists them."})
    {
        commandLine.AddPositional("MODEL", mModel,
                                  "A glTF, GLB, OBJ or .wmof file, or Wild Magic's .wmof, .wmvf or .wmhf");
        commandLine.AddList("--eye X,Y,Z", mEye, 3, 3, "Where the camera is");
        commandLine.AddList("--target X,Y,Z", mTarget, 3, 3, "What it looks at; by default, the model's middle");
        commandLine.AddOption("--fov DEGREES", mFov, "The vertical field of view");
        commandLine.AddOption("--camera NAME", mCameraName, "Look through one of the model's own cameras");
        commandLine.AddOption("--animation NAME|INDEX", mAnimation, "Loop a clip, from the place that --time gives");
        commandLine.AddFlag("--list-animations", mListAnimations, "Print the clips, and end");
        commandLine.AddFlag("--lod", mDetailLevels, "Give the meshes coarser levels of detail");
        commandLine.AddList("--background R,G,B[,A]", mBackground, 3, 4, "A linear colour, in place of the sky");
        commandLine.AddOption("--environment F.hdr", mEnvironment, "A panorama to light the model, and be its sky");
        commandLine.AddChoice(
            "--tonemap T", GetPipeline().settings.toneMapping,
            {{"none", ToneMapping::Off}, {"neutral", ToneMapping::Neutral}, {"aces", ToneMapping::Aces}},
            "none, neutral or aces");
        commandLine.AddOption("--exposure EV", mExposure, "Stops brighter; negative for darker");
        commandLine.AddOption("--bloom SHARE", mBloom, "How much light is scattered, from 0 to 1");
        commandLine.AddFlag("--no-shadows", mNoShadows, "Draw no shadows");
        commandLine.AddFlag("--no-occlusion", mNoOcclusion, "Draw no ambient occlusion");
        commandLine.AddOption("--effect F.fx", mEffect,
                              "Draw every mesh with this .fx or .wmfx effect, as it is edited");
        commandLine.AddFlag("--own-lights", mOwnLights, "Use only the model's lights, if it has any, at full strength");
    }

private:
    [[nodiscard]] bool NeedsWindow() const override { return !mListAnimations; }

    void CheckArguments() const override
    {
        if (mFov && (*mFov <= 0.0f || *mFov >= 180.0f))
            throw UsageError("--fov: {} is not between 0 and 180", *mFov);
        if (!mEye.empty() && mEye == mTarget)
            throw UsageError("--eye and --target are the same point");
        if (mCameraName && !(mEye.empty() && mTarget.empty()))
            throw UsageError("--camera cannot go with --eye or --target");
        if (std::abs(mExposure) > 64.0f || mBloom < 0.0f || mBloom > 1.0f)
            throw UsageError("--exposure is from -64 to 64, and --bloom from 0 to 1");
        if (std::ranges::any_of(mBackground, [](float value) { return value < 0.0f; }) ||
            (mBackground.size() == 4 && mBackground[3] > 1.0f))
            throw UsageError("--background: no value may be negative, and alpha is at most 1");
    }

    void OnInitialize() override
    {
        SetUpPipeline();
        OpenModel(mModel);
        if (!mEnvironment.empty())
            OpenEnvironment(mEnvironment);
        if (!mEffect.empty())
            OpenEffect(mEffect);
        if (!mBackground.empty())
        {
            const float alpha = mBackground.size() == 4 ? mBackground[3] : 1.0f;
            GetRenderer().SetClearColor(Float4{mBackground[0], mBackground[1], mBackground[2], 1.0f} * alpha);
        }
        if (mCameraName)
            LookThrough(FindCamera(*mCameraName));
        else
            PlaceCamera();
    }

    void OnUpdate(const FrameTime& time) override
    {
        mClips.Update(GetInput(), time);
        if (Inspector& inspector = GetInspector(); !inspector.open && GetInput().WasClicked(MouseButton::Left))
        {
            const std::optional<PickRecord> hit = Picker().Pick(GetScene(), GetPickProbe(GetInput().GetPointer()));
            inspector.selection = hit ? hit->visual : nullptr;
            inspector.open = hit.has_value();
        }
        // The clip planes of a model's camera suit only the place where its author put it.
        fitClipPlanes = fitClipPlanes || GetCamera().GetPosition() != mAuthorsEye;
    }

    void OnDraw() override
    {
        WindowApplication3::OnDraw();
        mClips.Draw(GetRenderer());
    }

    void OnDrawOverlay() override
    {
        if (!mDropError.empty())
            GetRenderer().Draw(8, 8, mDropError, {.color = {1.0f, 0.1f, 0.1f, 1.0f}, .scale = 1.0f});
    }

    /// A file that cannot be opened changes nothing.
    void OnDrop(const DropEvent& drop) override
    {
        mDropError.clear();
        for (const std::filesystem::path& file : drop.files)
        {
            try
            {
                OpenDropped(file);
            }
            catch (const Error& error)
            {
                Log(LogLevel::Warning, "{}", error.what());
                mDropError += Format("{}\n", error.what());
            }
        }
    }

    void OpenDropped(const std::filesystem::path& file)
    {
        const Name extension = Format("{}", file.extension()); // which compares in any case
        if (extension == ".hdr")
            OpenEnvironment(file);
        else if (extension == ".fx" || extension == ".wmfx")
            OpenEffect(file);
        else
        {
            mAnimation.reset();
            OpenModel(file);
            FrameScene();
            if (!mEffect.empty())
                OpenEffect(mEffect);
        }
    }

    void OpenModel(const std::filesystem::path& file)
    {
        ImportReport& report = GetInspector().importReport;
        const NodePtr model = LoadScene(file, {.report = &report, .detailLevels = mDetailLevels});
        for (const ImportReport::Warning& warning : report.warnings)
            Log(LogLevel::Warning, "{}", warning.text);
        mModel = file;
        SetTitle(Format("{} - wmviewer", mModel.filename()));
        GetScene().DetachAllChildren();
        GetScene().AttachChild(model);
        SetUpClips();
        for (Terrain* terrain : FindAll<Terrain>(GetScene()))
            terrain->WaitForPages();
        GetScene().Update(GetFrameTime().seconds);
        if (GetScene().GetWorldBound().IsEmpty())
            Log(LogLevel::Warning, "{}: the model has nothing to draw", mModel);

        mLights = OwnLights(GetScene());
        if (!mEnvironment.empty())
            return;
        if (!mOwnLights)
            mLights.Dim();
        else if (useDefaultEnvironment = mLights.IsEmpty(); !useDefaultEnvironment)
            GetPipeline().settings.environment.reset();
    }

    void OpenEnvironment(const std::filesystem::path& file)
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = Make<Environment>(GetRenderer(), *LoadTexture(file, {.mipmaps = false}));
        settings.environmentSun = EnvironmentSun::On;
        mEnvironment = file;
        mLights.Restore();
    }

    void SetUpClips()
    {
        mClips = ClipControls();
        const std::vector<Spatial*> all = FindAll<Spatial>(GetScene());
        const auto played = std::ranges::find_if(
            all, [](const Spatial* each) { return each->FindController<AnimationPlayer>() != nullptr; });
        if (played != all.end())
            mClips = ClipControls((*played)->GetController<AnimationPlayer>());
        if (mAnimation && !mClips.Play(*mAnimation))
            throw Error("{}: there is no animation '{}'; --list-animations shows those that there are", mModel,
                        *mAnimation);
        mClips.Update({}, GetFrameTime());
        if (mListAnimations)
        {
            std::cout << mClips.List();
            Close();
        }
    }

    void SetUpPipeline()
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.exposure = std::exp2(mExposure);
        settings.bloom = mBloom;
        settings.sky = mBackground.empty();
        settings.shadows.enabled = !mNoShadows;
        settings.occlusion.enabled = !mNoOcclusion;
        settings.environmentSun = mOwnLights ? EnvironmentSun::Fallback : EnvironmentSun::On;
    }

    /// An effect that extends the stock material keeps each mesh's colours and maps.
    void OpenEffect(const std::filesystem::path& file)
    {
        const VisualEffectPtr effect = GetEffectWatcher().Load(file);
        for (const Visual* visual : FindAll<Visual>(GetScene()))
        {
            if (const auto missing = FindMissingAttribute(*visual, *effect, effect->GetTechniques().front()))
                throw Error("{}: the mesh '{}' has no {}, which the effect needs", file, visual->GetName(),
                            GetName(*missing));
        }
        mEffect = file;
        for (Visual* visual : FindAll<Visual>(GetScene()))
        {
            if (visual->GetEffectInstance())
                visual->GetEffectInstance()->SetEffect(effect);
            else
                visual->SetEffectInstance(effect->CreateInstance());
        }
    }

    /// The name is the camera's, or its node's.
    [[nodiscard]] const Camera& FindCamera(const std::string& name) const
    {
        std::string names;
        for (const CameraNode* node : FindAll<CameraNode>(GetScene()))
        {
            const Camera& camera = *node->GetCamera();
            const Node* const parent = node->GetParent();
            for (const std::string& candidate : {camera.GetName(), node->GetName(), parent->GetName()})
                if (candidate == name)
                    return camera;
            names += Format("{}'{}'", names.empty() ? "" : ", ",
                            node->GetName().empty() ? camera.GetName() : node->GetName());
        }
        throw Error("{}: there is no camera '{}'; it has {}", mModel, name, names.empty() ? "none" : names);
    }

    void LookThrough(const Camera& authors)
    {
        Camera& camera = GetCamera();
        camera.SetPosition(authors.GetPosition());
        camera.SetOrientation(authors.GetOrientation());
        camera.SetFrustum(authors.GetFrustum());
        ApplyFov();
        mAuthorsEye = camera.GetPosition();
        fitClipPlanes = false;
    }

    void PlaceCamera()
    {
        ApplyFov();
        const APoint middle = FrameScene().GetCenter();
        const APoint target = mTarget.empty() ? middle : ToPoint(mTarget);
        if (mEye.empty())
            LookAt(GetCamera().GetPosition() + (target - middle), target);
        else if (const APoint eye = ToPoint(mEye); eye != target)
            LookAt(eye, target);
        else
            LookAt(eye, eye + AVector(0.0f, 0.0f, -GetCameraRig()->focusDistance));
    }

    void ApplyFov()
    {
        Camera& camera = GetCamera();
        const Frustum frustum = camera.GetFrustum();
        if (mFov)
            camera.SetPerspective(Degrees(*mFov), camera.GetAspect(),
                                  frustum.nearDistance > 0.0f ? frustum.nearDistance : 1e-4f * frustum.farDistance,
                                  frustum.farDistance);
    }

    std::filesystem::path mModel;
    std::vector<float> mEye;
    std::vector<float> mTarget;
    std::optional<float> mFov;
    std::optional<std::string> mCameraName;
    std::optional<std::string> mAnimation;
    std::vector<float> mBackground;
    std::filesystem::path mEffect;
    std::filesystem::path mEnvironment;
    float mExposure = 0.0f;
    float mBloom = 0.0f;
    bool mOwnLights = false;
    bool mNoShadows = false;
    bool mNoOcclusion = false;
    bool mListAnimations = false;
    bool mDetailLevels = false;
    APoint mAuthorsEye;
    ClipControls mClips;
    OwnLights mLights;
    std::string mDropError;
};
} // namespace

int main(int argc, char** argv)
{
    return Viewer().Run(argc, argv);
}

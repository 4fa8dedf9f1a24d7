#pragma once

#include "Renderers/Batching/DrawView.h"
#include "Renderers/Batching/InstanceKey.h"
#include "Renderers/Lights/LightTable.h"
#include "Renderers/Stores.h"
#include "SceneGraph/SceneStorage.h"

namespace wm
{
/// The effect instances of one Renderer::Draw. It updates and packs their constants, and gives passes whose values are
/// equal one number, whichever instances they came from.
class ShadingTable
{
public:
    /// A pass of an effect, as this draw uses it.
    struct PassUse
    {
        const VisualEffect* effect = nullptr;
        const fx::Program* program = nullptr; ///< Null if this draw leaves the pass out.
        const PipelineStore::EffectRecord* record = nullptr;
        std::uint32_t programIndex = 0;
        std::uint32_t inherited = 0;
        std::uint32_t place = 0; ///< In its technique.
        RenderQueue queue = RenderQueue::Opaque;
        RenderStates states;
        std::uint32_t statesId = 0;
        std::uint32_t firstOption = 0; ///< Into mSuppliedOptions, which has an entry for each of the program's.
        /// The view block, for instances that have left all of it to the engine.
        std::optional<std::uint32_t> automaticView{};
    };

    /// All that must be equal for visuals to be drawn together, but for the mesh.
    struct Shading
    {
        std::uint32_t pass;     ///< Into GetPasses.
        std::uint32_t options;  ///< For GetOptions.
        std::uint32_t replaced; ///< See fx::ObjectPlace.
        std::uint32_t images;   ///< For GetImages.
        std::uint32_t view;     ///< Words into the data.
        std::uint32_t material;
        std::uint32_t morphed; ///< 1 if the vertex index finds morph targets, and else 0.
    };

    /// One pass of one visual.
    struct Step
    {
        std::uint32_t shading;
        std::uint32_t recordSlots;
        std::uint32_t firstPlace; ///< Into mPlaces: the object constants that its record holds.
        std::uint32_t placeCount;
        RenderQueue queue;
    };

    /// Blocks and arrays go in `data`.
    ShadingTable(Stores& stores, WordTable& data) noexcept : mStores(stores), mData(data) {}

    /// `view` must last until the next call.
    void Begin(const DrawView& view);

    /// Of the nodes above the visuals that come next; null for none.
    void SetInheritedStates(const OverrideStates* states);

    /// The passes of a visual. They last until the next call, as does its place as the visual that WriteConstants
    /// reads.
    std::span<const Step> Prepare(const Visual& visual)
    {
        mVisual = &visual;
        const VisualEffectInstance* instance = visual.GetEffectInstance().get();
        if (instance == nullptr || !instance->GetEffect()) [[unlikely]]
            RefuseBareVisual();
        mPose = SceneStorage::FindPose(visual);
        const std::uint64_t key = mInstanceKey.Find(*instance, mStores.pipelines) + mInherited;
        const Interned found = mInstanceIds.Intern(key, [&](std::uint32_t id) {
            return mInstances[id].inherited == mInherited && mInstances[id].deformation == IdentifyDeformation();
        });
        if (found.isNew)
            return AddInstance();
        const Instance& known = mInstances[found.id];
        if (known.varies || !SceneStorage::GetOverrides(visual).empty())
            return PrepareApart(known);
        mValues = instance->GetConstants();
        return {mSteps.data() + known.firstStep, known.stepCount};
    }

    /// Updates the visual's object constants, and writes them into its instance record.
    void WriteConstants(const Step& step, std::uint32_t* record);

    [[nodiscard]] std::span<const PassUse> GetPasses() const noexcept { return mPasses; }
    [[nodiscard]] std::span<const Shading> GetShadings() const noexcept { return mShadings; }
    [[nodiscard]] std::span<const std::uint32_t> GetOptions(const Shading& shading) const noexcept
    {
        return mLists.Get(shading.options);
    }
    /// Replaces `images`.
    void GetImages(const Shading& shading, std::vector<gpu::SampledImage>& images) const;

private:
    struct Instance
    {
        std::uint32_t firstStep = 0;
        std::uint32_t stepCount = 0;
        std::uint32_t inherited = 0;
        const void* deformation = nullptr;
        bool varies = false; ///< A view or material constant has a per-visual updater, so no steps are kept.
    };

    /// Where an array's elements lie: the first one's slot, and their number.
    using ArrayPlace = std::array<std::uint32_t, 2>;

    struct SuppliedArray
    {
        const ShaderFloat* value;
        const fx::Constant* declared;
        ArrayPlace place;
    };

    /// What is looked up by address is kept apart for each set of inherited states.
    template <class T>
    [[nodiscard]] std::uint64_t GetKey(const T* address) const noexcept
    {
        return reinterpret_cast<std::uintptr_t>(address) + mInherited;
    }

    /// Null for a rigid visual, and equal for deformed ones that can share their steps.
    [[nodiscard]] const void* IdentifyDeformation() const noexcept
    {
        if (mPose == nullptr)
            return nullptr;
        return mPose->targets ? static_cast<const void*>(mPose->targets.get()) : this;
    }

    [[noreturn]] void RefuseBareVisual() const;
    std::span<const Step> AddInstance();
    /// For a visual with overrides, or whose instance varies.
    std::span<const Step> PrepareApart(const Instance& instance);
    /// Sets mValues. Returns whether the overrides need no more than a change of the record.
    bool ApplyOverrides();
    /// Appends a step for each pass.
    void AddSteps();
    std::uint32_t FindPass(const VisualTechnique& technique, std::uint32_t place);
    std::uint32_t ListOptions(const PassUse& pass);
    [[nodiscard]] const ShaderFloat* FindSupplied(std::string_view semantic);
    [[nodiscard]] bool IsAutomatic(const PassUse& pass, std::uint32_t constant) const noexcept;
    std::uint32_t PackBlock(PassUse& pass, fx::ConstantGroup group);
    std::uint32_t BindImages(const PassUse& pass);
    /// Updates a constant, and writes its value, or for an array, where its elements are.
    void Write(const fx::EffectDescription& effect, std::uint32_t constant, std::uint32_t* destination);
    void WriteSupplied(const fx::EffectDescription& effect, const fx::Constant& declared, std::uint32_t* destination);
    ArrayPlace PackArray(const fx::EffectDescription& effect, const fx::Constant& declared, const ShaderFloat& value);

    Stores& mStores;
    WordTable& mData;
    const DrawView* mView = nullptr;
    const Visual* mVisual = nullptr;
    const Pose* mPose = nullptr;             ///< The visual's.
    std::span<const ShaderFloatPtr> mValues; ///< The visual's constants: its instance's, or mOverridden.
    std::vector<ShaderFloatPtr> mOverridden; ///< Aliases that own nothing.

    std::vector<OverrideStates> mInheritedStates; ///< The first has none.
    std::uint32_t mInherited = 0;                 ///< Into those.
    LightTable mLights;
    ShaderFloat mDefault; ///< Of the constant being written, when nothing supplies it.
    std::vector<std::optional<std::uint32_t>> mSuppliedOptions;
    std::vector<SuppliedArray> mSuppliedArrays;
    InstanceKey mInstanceKey;
    IdTable mInstanceIds;
    std::vector<Instance> mInstances;
    std::vector<Step> mSteps;
    std::vector<fx::ObjectPlace> mPlaces;
    IdTable mPassIds;
    std::vector<PassUse> mPasses;
    WordTable mShadingKeys;
    std::vector<Shading> mShadings;
    WordTable mLists; ///< Of options, and of images with their samplers.
    std::vector<std::uint32_t> mBlock;
    std::vector<std::uint32_t> mElements;
};
} // namespace wm

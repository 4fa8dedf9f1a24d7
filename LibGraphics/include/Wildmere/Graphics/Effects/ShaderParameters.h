#pragma once

#include <Wildmere/Graphics/Effects/ShaderFloat.h>
#include <Wildmere/Graphics/Effects/VisualEffect.h>
#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
/// The constants, textures and options of one use of an effect, by the names that the effect declares.
/// A name that it does not declare, or a value that does not fit, throws Error and changes nothing.
class ShaderParameters : public Object
{
    WM_OBJECT(ShaderParameters, Object)

    struct TextureBinding
    {
        TexturePtr texture; ///< Null reads as white.
        SamplerState sampler;

        void Fields(auto& visit) { visit(texture, sampler); }
    };

    [[nodiscard]] const VisualEffectPtr& GetEffect() const noexcept { return mEffect; }

    /// Attaches a ShaderFloat, which other instances may share, and clones do. Other constants are copied by Clone.
    void SetConstant(std::string_view name, ShaderFloatPtr constant);
    /// Sets a plain value, in place of any ShaderFloat that was attached.
    template <ShaderValue T>
    void SetConstant(std::string_view name, const T& value)
    {
        if (ShaderFloat* own = FindPlainConstant(name, detail::CountValueBytes(value)))
            own->Set(value);
        else
            Replace(name, Make<ShaderFloat>(value), Source::Own);
    }
    [[nodiscard]] const ShaderFloatPtr& GetConstant(std::string_view name) const;

    /// If the effect has an option NAMETexCoord whose default is -1, a first texture raises it to 0 and null resets it.
    void SetTexture(std::string_view name, TexturePtr texture);
    [[nodiscard]] const TexturePtr& GetTexture(std::string_view name) const;
    /// In place of the state that the effect declares.
    void SetSampler(std::string_view name, const SamplerState& sampler);
    [[nodiscard]] const SamplerState& GetSampler(std::string_view name) const;

    /// The value is converted to the option's type. Each combination of options is compiled when first drawn.
    void SetOption(std::string_view name, double value);
    [[nodiscard]] double GetOption(std::string_view name) const;

    /// These three are in the order of the effect's description.
    [[nodiscard]] std::span<const ShaderFloatPtr> GetConstants() const { return CatchUp().mConstants; }
    [[nodiscard]] std::span<const TextureBinding> GetTextures() const { return CatchUp().mTextures; }
    [[nodiscard]] std::span<const std::uint32_t> GetOptionBits() const { return CatchUp().mOptions; }

    /// Values are stored by name, so they still load when the effect has gained or lost declarations.
    void Serialize(Archive& archive) override;
    void PostLoad() override;

protected:
    // These are for VisualEffectInstance, and are not part of the API.
    ShaderParameters() = default;
    explicit ShaderParameters(VisualEffectPtr effect);

    /// Lays the values out for `effect`; see VisualEffectInstance::SetEffect.
    virtual void MoveTo(VisualEffectPtr effect);
    /// Moves the values over, if the effect has been replaced since they were laid out.
    const ShaderParameters& CatchUp() const
    {
        if (mEffect && mEffect->mDescription != mLayout) [[unlikely]]
            const_cast<ShaderParameters*>(this)->MoveTo(mEffect); // they are the same values
        return *this;
    }
    /// What the values are laid out for.
    [[nodiscard]] const fx::EffectDescription& GetLayout() const noexcept { return *mLayout; }
    /// For any change but that of an object constant's value.
    void ForgetKey() noexcept { mKey = {}; }

private:
    friend class InstanceKey;

    struct Key
    {
        std::uint64_t value = 0;
        std::uint64_t edits = 0; ///< ShaderFloat's count of them, when it was computed.
    };

    enum class Source : std::uint8_t
    {
        Own,
        Attached
    };

    enum class MissingSemantic : std::uint8_t
    {
        Refused,
        Ignored
    };

    struct Choices;

    void SerializeConstants(Archive& archive, const fx::EffectDescription& effect);
    void SerializeTextures(Archive& archive, const fx::EffectDescription& effect);
    void SerializeOptions(Archive& archive, const fx::EffectDescription& effect);
    [[nodiscard]] const fx::EffectDescription& Describe() const;
    /// Whether the program has set it.
    [[nodiscard]] bool IsChanged(std::size_t constant) const;
    void ResetTexturesAndOptions();
    /// For those that are null.
    void AddDefaultConstants(MissingSemantic missing);
    void Replace(std::string_view name, ShaderFloatPtr constant, Source source);
    /// The constant, if a value of that size can be written into it unseen by anyone else.
    ShaderFloat* FindPlainConstant(std::string_view name, std::size_t bytes);

    VisualEffectPtr mEffect;
    std::shared_ptr<const fx::EffectDescription> mLayout;
    mutable Key mKey;
    std::vector<ShaderFloatPtr> mConstants;
    std::vector<Source> mSources; ///< Of each constant.
    std::vector<TextureBinding> mTextures;
    std::vector<std::uint32_t> mOptions;
    std::shared_ptr<const Choices> mUnplaced; ///< What an edit of the effect left no place for, until another does.
};
} // namespace wm

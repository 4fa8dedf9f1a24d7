#include <Wildmere/Graphics/ImageProcessing/ImageProcessing.h>

#include "ImageProcessing/FieldSet.h"
#include "ImageProcessing/FieldValues.h"
#include "ImageProcessing/TextureSize.h"

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::string_view gSourceName = "image";

/// The names that Image.glsl's IMAGE(name) declares are `name` and these.
constexpr std::string_view gOffsetsSuffix = "_wmOffsets";
constexpr std::string_view gLayoutSuffix = "_wmLayout";
constexpr std::string_view gIsVolumeSuffix = "_wmIsVolume";
constexpr std::string_view gHasWallsSuffix = "_wmHasWalls";

/// Empty if none has that name. It is the effect's own string, so nothing is allocated.
template <class Declaration>
std::string_view FindDeclared(const std::vector<Declaration>& all, std::string_view name, std::string_view suffix)
{
    const auto found = std::ranges::find_if(all, [&](const Declaration& each) {
        return each.name.size() == name.size() + suffix.size() && each.name.starts_with(name) &&
               each.name.ends_with(suffix);
    });
    return found != all.end() ? std::string_view(found->name) : std::string_view();
}

const fx::Program& GetOnlyProgram(const VisualEffectInstance& effect)
{
    const VisualTechnique& technique = effect.GetTechnique();
    const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
    if (technique.passes.size() != 1)
        throw Error("the technique '{}' of the effect '{}' has {} passes, and an image's step has one", technique.name,
                    description.name, technique.passes.size());
    const fx::Program& program = description.programs[technique.passes.front().program];
    if (program.discards)
        throw Error("the technique '{}' of the effect '{}' discards, which would leave a cell an older value; write "
                    "the cell's own",
                    technique.name, description.name);
    return program;
}

Int3 MeasureImage(const TexturePtr& image)
{
    WM_ASSERT(image, "the image to process is null");
    return MeasureTexture(*image);
}
} // namespace

struct ImageProcessing::Parts
{
    using Field = FieldSet::Field;
    using Written = std::array<Field*, gMaxColorAttachments>;

    /// Returns as many of `written` as the effect has outputs.
    std::span<Field*> ChooseWritten(const VisualEffectInstance& effect, const ImageStepOptions& options,
                                    Written& written)
    {
        const std::size_t outputs = GetOnlyProgram(effect).colorOutputs;
        const auto named = static_cast<std::size_t>(std::ranges::find(options.fields, "") - options.fields.begin());
        const std::size_t offered = named > 0 ? named : fields.GetFields().size();
        if (outputs == 0 || outputs > offered || outputs < named)
            throw Error("the technique '{}' of the effect '{}' has {} outputs, for {} fields",
                        effect.GetTechnique().name, effect.GetEffect()->GetDescription().name, outputs, offered);
        for (std::size_t i = 0; i < outputs; ++i)
        {
            Field* field = named > 0 ? &fields.Find(options.fields[i]) : &fields.GetFields()[i];
            if (std::ranges::count(std::span(written).first(i), field) != 0)
                throw Error("a step cannot write the field '{}' twice", field->name);
            written[i] = field;
        }
        return std::span(written).first(outputs);
    }

    /// Returns whether the effect declares such an image. The mask applies only in this image's own steps.
    bool Bind(ShaderParameters& effect, std::string_view name, const Field& field, const Texture* mask) const
    {
        const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
        const std::string_view layout = FindDeclared(description.constants, name, gLayoutSuffix);
        if (layout.empty())
            return false;
        effect.SetTexture(name, field.current);
        effect.SetTexture(FindDeclared(description.samplers, name, gOffsetsSuffix), offsets);
        effect.SetConstant(layout, field.layout);
        effect.SetOption(FindDeclared(description.options, name, gIsVolumeSuffix), offsets ? 1.0 : 0.0);
        effect.SetOption(FindDeclared(description.options, name, gHasWallsSuffix),
                         mask != nullptr && field.masked == BoundaryKind::Neumann ? 1.0 : 0.0);
        return true;
    }

    /// Gives the effect the mask, and each field that it declares.
    void BindAll(VisualEffectInstance& effect, const Field& source)
    {
        const fx::EffectDescription& description = effect.GetEffect()->GetDescription();
        const TexturePtr mask = fields.GetMask();
        if (!Bind(effect, gSourceName, source, mask.get()))
            throw Error("the effect '{}' cannot be an image's step, as it does not include Image.glsl",
                        description.name);
        effect.SetTexture("wm_mask", mask);
        effect.SetOption("wm_hasMask", mask ? 1.0 : 0.0);
        for (const Field& field : fields.GetFields())
        {
            if (field.name != gSourceName)
                Bind(effect, field.name, field, mask.get());
        }
        for (const std::uint32_t index : GetOnlyProgram(effect).blockConstants)
        {
            const std::string_view constant = description.constants[index].name;
            const std::string_view name = constant.substr(0, constant.size() - gLayoutSuffix.size());
            if (constant.ends_with(gLayoutSuffix) && !effect.GetTexture(name))
                throw Error("the effect '{}' reads the image '{}', which is not a field and has not been supplied",
                            description.name, name);
        }
    }

    FieldSet fields;
    TexturePtr offsets; ///< Null in 2D.
};

ImageProcessing::ImageProcessing(Renderer& renderer, int dimensions, const Int3& size, std::vector<ImageField> fields)
    : mDimensions(dimensions), mTiling(size, renderer.GetMaxTextureSide())
{
    if (fields.empty())
        fields.emplace_back();
    mParts = std::make_unique<Parts>(
        Parts{{renderer, mTiling, fields}, dimensions == 3 ? mTiling.CreateOffsetTexture() : nullptr});
}

ImageProcessing::~ImageProcessing() = default;

void ImageProcessing::SetImage(const TexturePtr& image, std::string_view field)
{
    WM_ASSERT(image, "the image to process is null");
    mParts->fields.Fill(mParts->fields.Find(field), ToTiles(image));
}

void ImageProcessing::SetValues(std::span<const float> values, std::string_view field)
{
    FieldSet::Field& filled = mParts->fields.Find(field);
    const std::size_t channels = GetInfo(filled.current->GetFormat()).channels;
    if (values.size() != channels * mTiling.GetCellCount())
        throw Error("the field '{}' is {} with {} channels, so it takes {} values, not {}", filled.name,
                    Describe(GetSize()), channels, channels * mTiling.GetCellCount(), values.size());
    mParts->fields.Fill(filled, TileValues(mTiling, values, channels));
}

void ImageProcessing::SetMask(const TexturePtr& mask)
{
    mParts->fields.SetMask(mask ? ToTiles(mask) : nullptr);
}

void ImageProcessing::Step(const VisualEffectInstancePtr& effect, const ImageStepOptions& options)
{
    WM_ASSERT(effect, "an image's step has no effect instance");
    Run(std::span(&effect, 1), options);
}

void ImageProcessing::Step(const ImageFilter& filter, const ImageStepOptions& options)
{
    Run(filter.GetPasses(mDimensions), options);
}

const TexturePtr& ImageProcessing::GetTexture(std::string_view field) const
{
    return mParts->fields.Find(field).current;
}

TexturePtr ImageProcessing::GetMaskTexture() const
{
    return mParts->fields.GetMask();
}

void ImageProcessing::Supply(ShaderParameters& effect, std::string_view name, std::string_view field) const
{
    if (!mParts->Bind(effect, name, mParts->fields.Find(field), nullptr))
        throw Error("the effect '{}' does not declare IMAGE({})", effect.GetEffect()->GetDescription().name, name);
}

std::vector<float> ImageProcessing::ReadValues(std::string_view field) const
{
    return ListValues(mTiling, *ReadTiles(field));
}

Texture2DPtr ImageProcessing::ReadTiles(std::string_view field) const
{
    return mParts->fields.GetRenderer().Read(*GetTexture(field));
}

void ImageProcessing::Run(std::span<const VisualEffectInstancePtr> passes, const ImageStepOptions& options)
{
    Parts::Written places{};
    const std::span<FieldSet::Field*> written = mParts->ChooseWritten(*passes.front(), options, places);
    const FieldSet::Field* source = options.source.empty() ? written.front() : &mParts->fields.Find(options.source);
    for (std::uint32_t step = 0; step < options.count; ++step)
    {
        for (const VisualEffectInstancePtr& pass : passes)
        {
            mParts->BindAll(*pass, *source);
            mParts->fields.Advance(written, pass);
            source = written.front();
        }
    }
}

TexturePtr ImageProcessing::ToTiles(const TexturePtr& image) const
{
    if (mDimensions == 3)
        return mTiling.CreateTiledImage(*image);
    RequireShape(*image, TextureType::Texture2D, GetSize());
    return image;
}

ImageProcessing2::ImageProcessing2(Renderer& renderer, const Int2& size, std::vector<ImageField> fields)
    : ImageProcessing(renderer, 2, {size.x, size.y, 1}, std::move(fields))
{
}

ImageProcessing2::ImageProcessing2(Renderer& renderer, const TexturePtr& image, std::vector<ImageField> fields)
    : ImageProcessing2(renderer, {MeasureImage(image).x, MeasureImage(image).y}, std::move(fields))
{
    SetImage(image);
}

ImageProcessing3::ImageProcessing3(Renderer& renderer, const Int3& size, std::vector<ImageField> fields)
    : ImageProcessing(renderer, 3, size, std::move(fields))
{
}

ImageProcessing3::ImageProcessing3(Renderer& renderer, const TexturePtr& image, std::vector<ImageField> fields)
    : ImageProcessing3(renderer, MeasureImage(image), std::move(fields))
{
    SetImage(image);
}

Texture3DPtr ImageProcessing3::Read(std::string_view field) const
{
    return GetTiling().CreateVolume(*ReadTiles(field));
}
} // namespace wm

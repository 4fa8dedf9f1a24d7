#include "Import/Gltf/Animations.h"

#include "Import/Gltf/Accessor.h"
#include "Import/Model/Text.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <set>

namespace wm::gltf
{
namespace
{
Interpolation ReadInterpolation(const Json& given)
{
    constexpr std::array<std::string_view, 3> names{"STEP", "LINEAR", "CUBICSPLINE"};
    const auto* const found = std::ranges::find(names, given.AsText("LINEAR"));
    if (found == names.end())
        given.Fail(Format("{} is not an interpolation", Quote(given.AsText())));
    return static_cast<Interpolation>(found - names.begin());
}

std::optional<AnimatedProperty> ReadProperty(const Json& path)
{
    constexpr std::array<std::string_view, 4> names{"translation", "rotation", "scale", "weights"};
    const auto* const found = std::ranges::find(names, path.AsText());
    return found != names.end() ? std::optional(static_cast<AnimatedProperty>(found - names.begin())) : std::nullopt;
}

std::vector<float> ReadKeyValues(const Accessor& output, AnimatedProperty property)
{
    const auto flatten = [](const auto& vectors) {
        std::vector<float> numbers(std::as_bytes(std::span{vectors}).size() / sizeof(float));
        detail::CopyBytes(std::as_bytes(std::span(vectors)), std::as_writable_bytes(std::span(numbers)).data());
        return numbers;
    };
    if (property == AnimatedProperty::MorphWeights)
        return output.Read<float>();
    return property == AnimatedProperty::Rotation ? flatten(output.Read<Float4>()) : flatten(output.Read<Float3>());
}

class ClipReader
{
public:
    ClipReader(Document& document, std::span<const SceneNode> nodes, std::span<const std::size_t> order)
        : mDocument(&document), mNodes(nodes), mOrder(order)
    {
        // A node keeps its own name if it is the first to have it, so that one file's clips can move another's model.
        for (const std::size_t node : order)
            Name(*nodes[node].spatial, nodes[node].spatial->GetName(), node);
        for (const std::size_t node : order)
            for (std::size_t i = 0; i < nodes[node].morphed.size(); ++i)
                if (nodes[node].morphed[i] != nodes[node].spatial)
                    Name(*nodes[node].morphed[i], mTargets[nodes[node].spatial.get()].name, i);
    }

    AnimationClipPtr Read(const Json& animation)
    {
        float duration = 0.0f;
        for (const Json& sampler : animation["samplers"].GetElements())
            for (const float time : GetTimes(sampler["input"]))
                duration = std::max(duration, time);

        std::vector<AnimationChannel> channels;
        std::set<std::pair<std::size_t, AnimatedProperty>> seen;
        for (const Json& channel : animation["channels"].GetElements())
        {
            const Json target = channel["target"];
            const std::optional<AnimatedProperty> property = ReadProperty(target["path"]);
            const std::size_t node = target["node"] ? target["node"].AsIndex((*mDocument)["nodes"]) : 0;
            if (!target["node"] || !property)
                channel.Warn(ImportAction::Dropped, "a channel for anything but a node's place or weights is left out");
            else if (!seen.emplace(node, *property).second)
                channel.Warn(ImportAction::Repaired, "a second channel for one property is left out");
            else if (mNodes[node].spatial)
                AddChannels(channel["sampler"].LookUpIn(animation["samplers"]), mNodes[node], *property, channels);
        }
        return Make<AnimationClip>(animation["name"].AsText(""), std::move(channels), duration);
    }

    /// Binds those that a clip moves, parents first.
    void Bind(AnimationPlayer& player)
    {
        const auto bind = [&](const SpatialPtr& spatial) {
            if (Target& target = mTargets[spatial.get()]; std::exchange(target.isMoved, false))
                player.Bind(target.name, spatial);
        };
        for (const std::size_t node : mOrder)
        {
            bind(mNodes[node].spatial);
            std::ranges::for_each(mNodes[node].morphed, bind);
        }
    }

private:
    struct Target
    {
        std::string name;
        bool isMoved = false;
    };

    void Name(const Spatial& spatial, std::string name, std::size_t number)
    {
        while (name.empty() || !mNames.insert(name).second)
            name += Format("#{}", number);
        mTargets[&spatial] = {std::move(name)};
    }

    const std::vector<float>& GetTimes(const Json& input)
    {
        const auto [known, isNew] = mTimes.try_emplace(input.AsSize());
        if (isNew)
            known->second = Accessor(*mDocument, input).Read<float>();
        if (isNew && !std::ranges::is_sorted(known->second))
            input.Warn(ImportAction::Repaired, "keys that are out of order are sorted");
        mDocument->GetContext().SpendBytes(known->second.size(), sizeof(float));
        return known->second;
    }

    void AddChannels(const Json& sampler, const SceneNode& node, AnimatedProperty property,
                     std::vector<AnimationChannel>& channels)
    {
        const bool morphs = property == AnimatedProperty::MorphWeights;
        const Accessor output(*mDocument, sampler["output"]);
        AnimationChannel channel{"", property, GetTimes(sampler["input"]), ReadKeyValues(output, property),
                                 ReadInterpolation(sampler["interpolation"])};
        const std::size_t needed = channel.times.size() * (channel.interpolation == Interpolation::Cubic ? 3 : 1);
        if (needed == 0 || (morphs && node.morphed.empty()))
        {
            sampler.Warn(ImportAction::Dropped,
                         "a channel with no keys, or with no morph targets to weigh, is left out");
            return;
        }
        if (output.GetCount() < needed || output.GetCount() % needed != 0 || (!morphs && output.GetCount() != needed))
            sampler.Fail(Format("it has {} values for {} keys", output.GetCount(), channel.times.size()));

        for (const SpatialPtr& spatial : morphs ? std::span(node.morphed) : std::span(&node.spatial, 1))
        {
            Target& target = mTargets[spatial.get()];
            mDocument->GetContext().SpendBytes(channel.values.size() + channel.times.size() + target.name.size(),
                                               sizeof(Float4));
            target.isMoved = true;
            channels.emplace_back(channel).target = target.name;
        }
    }

    Document* mDocument;
    std::span<const SceneNode> mNodes;
    std::span<const std::size_t> mOrder;
    std::set<std::string> mNames;
    std::map<const Spatial*, Target> mTargets;
    std::map<std::size_t, std::vector<float>> mTimes; ///< By accessor.
};
} // namespace

AnimationPlayerPtr ReadAnimations(Document& document, std::span<const SceneNode> nodes,
                                  std::span<const std::size_t> order)
{
    if (document["animations"].GetSize() == 0)
        return nullptr;
    ClipReader reader(document, nodes, order);
    std::vector<AnimationClipPtr> clips;
    for (const Json& animation : document["animations"].GetElements())
        clips.push_back(reader.Read(animation));
    auto player = Make<AnimationPlayer>(std::move(clips));
    reader.Bind(*player);
    return player;
}
} // namespace wm::gltf

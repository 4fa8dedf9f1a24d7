#pragma once

#include <Wildmere/Graphics/SceneGraph/LightNode.h>

/// A model's own lights. Exporters write real intensities, which at exposure 1 would burn it to white.
class OwnLights
{
public:
    OwnLights() = default;
    /// The scene has been updated.
    explicit OwnLights(wm::Node& scene);

    [[nodiscard]] bool IsEmpty() const noexcept { return mLamps.empty(); }
    /// Dims them alike, until together they show matt white as no more than a half.
    void Dim() const;
    void Restore() const { Scale(1.0f); }

private:
    struct Lamp
    {
        wm::LightPtr light;
        float intensity = 0.0f; ///< As its author set it.
    };

    void Scale(float factor) const;

    std::vector<Lamp> mLamps;
    float mLux = 0.0f; ///< Of them all, at the model.
};

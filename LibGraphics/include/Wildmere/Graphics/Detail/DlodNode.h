#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
enum class DetailMeasure : std::uint8_t
{
    Distance,  ///< Metres from the eye to the middle of the node's bound. Thresholds rise.
    ScreenSize ///< The share of the picture's height that its bound spans. Thresholds fall.
};

struct DlodOptions
{
    DetailMeasure measure = DetailMeasure::Distance;
    /// Where each child gives way to the next. Where there is no next, nothing is shown.
    std::vector<float> thresholds{};
    /// The share by which a threshold must be passed before a view changes its choice; less than 1.
    float hysteresis = 0.1f;

    void Fields(auto& visit) { visit(measure, thresholds, hysteresis); }
};

/// Its children are levels of detail, the finest first, of which each view shows one.
class DlodNode : public Node
{
    WM_OBJECT(DlodNode, Node)
    /// These two throw Error for thresholds that are not positive and in order, or an impossible hysteresis.
    explicit DlodNode(DlodOptions options = {});
    void SetOptions(DlodOptions options);
    [[nodiscard]] const DlodOptions& GetOptions() const noexcept { return mOptions; }

    void Serialize(Archive& archive) override;

private:
    void Select(Selection& selection) const final;
    /// How many thresholds, each moved outwards by the factor `margin`, `value` has passed.
    [[nodiscard]] std::uint32_t CountPassed(float value, float margin) const noexcept;

    DlodOptions mOptions;
};

using DlodNodePtr = std::shared_ptr<DlodNode>;
} // namespace wm

#include <Wildmere/Graphics/Terrain/Terrain.h>

#include "SceneGraph/SceneStorage.h"
#include "Terrain/PageLoader.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>
#include <map>

namespace wm
{
namespace
{
constexpr float gMostPagesInRange = 64.0f;
/// Beyond this a float cannot tell samples apart.
constexpr float gFarthestSample = 16'777'216.0f;
} // namespace

/// Keeps the pages that are in range attached.
class Terrain::Pager
{
public:
    explicit Pager(Terrain& terrain)
        : mTerrain(&terrain),
          mPageSide(terrain.mOptions.spacing * static_cast<float>(terrain.mOptions.pageCells)),
          mLoader(terrain.mHeights, terrain.mOptions)
    {
    }

    void Request()
    {
        FindEyes();
        // Half a page of slack keeps a camera that wavers from making the same pages again and again.
        std::erase_if(mPages, [&](const auto& page) {
            const bool isLeft = MeasureDistance(page.first) > mTerrain->mOptions.range + 0.5f * mPageSide ||
                                (page.second && page.second->GetParent() != mTerrain);
            if (isLeft && page.second)
                mTerrain->DetachChild(*page.second);
            return isLeft;
        });
        mMissing.clear();
        for (const APoint& eye : mEyes)
            ListMissing(eye);
        std::ranges::sort(mMissing, std::greater(),
                          [&](PageKey page) { return std::pair(MeasureDistance(page), page); });
        mMissing.erase(std::ranges::unique(mMissing).begin(), mMissing.end());
        mLoader.Request(mMissing);
    }

    void Wait() { mLoader.Wait(); }

    void Attach()
    {
        std::exception_ptr failure;
        for (PageLoader::Page& page : mLoader.TakeFinished())
        {
            VisualPtr& visual = mPages[page.key];
            failure = failure ? failure : page.failure;
            if (!page.geometry)
                continue;
            visual = Make<Visual>(std::move(page.geometry), mTerrain->mEffect);
            SceneStorage::MakeGenerated(*visual);
            mTerrain->AttachChild(visual);
        }
        if (failure)
            std::rethrow_exception(failure);
    }

private:
    void FindEyes()
    {
        mEyes.clear();
        const std::optional<AffineRows> fromWorld = SceneStorage::ComputeRelative(*mTerrain).Invert();
        const float farthest = gFarthestSample * mTerrain->mOptions.spacing;
        for (const CameraPtr& camera : mTerrain->cameras)
        {
            const APoint eye = camera && fromWorld ? *fromWorld * camera->GetPosition() : APoint();
            if (std::abs(eye.x) < farthest && std::abs(eye.z) < farthest)
                mEyes.push_back(eye);
        }
        if (mTerrain->cameras.empty())
            mEyes.emplace_back();
    }

    /// Across the ground, from the nearest eye to the nearest part of the page.
    [[nodiscard]] float MeasureDistance(PageKey page) const noexcept
    {
        const auto gap = [&](float eye, std::int32_t index) {
            return std::max(std::abs(eye - (static_cast<float>(index) + 0.5f) * mPageSide) - 0.5f * mPageSide, 0.0f);
        };
        float least = std::numeric_limits<float>::infinity();
        for (const APoint& eye : mEyes)
            least = std::min(least, Length(Float2{gap(eye.x, page.first), gap(eye.z, page.second)}));
        return least;
    }

    void ListMissing(const APoint& eye)
    {
        const float range = mTerrain->mOptions.range;
        const auto locate = [&](float place) { return static_cast<std::int32_t>(std::floor(place / mPageSide)); };
        PageKey first{locate(eye.x - range), locate(eye.z - range)};
        PageKey last{locate(eye.x + range), locate(eye.z + range)};
        if (const std::optional<HeightSize> size = mTerrain->mHeights->GetSize())
        {
            const auto cells = static_cast<std::int32_t>(mTerrain->mOptions.pageCells);
            first = {std::max(first.first, 0), std::max(first.second, 0)};
            last = {std::min(last.first, (size->columns - 2) / cells), std::min(last.second, (size->rows - 2) / cells)};
        }
        for (std::int32_t column = first.first; column <= last.first; ++column)
        {
            for (std::int32_t row = first.second; row <= last.second; ++row)
            {
                if (MeasureDistance({column, row}) <= range && !mPages.contains({column, row}))
                    mMissing.emplace_back(column, row);
            }
        }
    }

    Terrain* mTerrain;
    float mPageSide;
    std::map<PageKey, VisualPtr> mPages; ///< Null for one that failed.
    std::vector<APoint> mEyes;
    std::vector<PageKey> mMissing;
    PageLoader mLoader;
};

Terrain::Terrain()
{
    SceneStorage::MakeTending(*this);
}

Terrain::Terrain(HeightSourcePtr heights, VisualEffectInstancePtr effect, const TerrainOptions& options)
    : mHeights(std::move(heights)), mEffect(std::move(effect)), mOptions(options)
{
    WM_ASSERT(mHeights, "a terrain needs heights");
    CheckOptions();
    SceneStorage::MakeTending(*this);
}

Terrain::~Terrain() = default;

void Terrain::WaitForPages()
{
    Tend();
    if (!mPager)
        return;
    mPager->Wait();
    mPager->Attach();
}

std::optional<GroundPoint> Terrain::FindGround(const APoint& point) const
{
    const AffineRows world = SceneStorage::ComputeRelative(*this);
    const std::optional<AffineRows> fromWorld = world.Invert();
    if (!mHeights || !fromWorld)
        return std::nullopt;
    const APoint local = *fromWorld * point;
    const Float2 grid = Float2{local.x, local.z} / mOptions.spacing;
    Float2 least{-gFarthestSample, -gFarthestSample};
    Float2 most = -least;
    if (const std::optional<HeightSize> size = mHeights->GetSize())
    {
        least = {};
        most = {static_cast<float>(size->columns - 1), static_cast<float>(size->rows - 1)};
    }
    const bool isWithin = grid.x >= least.x && grid.x <= most.x && grid.y >= least.y && grid.y <= most.y;
    if (!isWithin)
        return std::nullopt;

    // A cell's diagonal runs from (1, 0) to (0, 1), and each triangle has its right angle at one of the other corners.
    const Float2 cell{std::min(std::floor(grid.x), most.x - 1.0f), std::min(std::floor(grid.y), most.y - 1.0f)};
    const int across = grid.x - cell.x + grid.y - cell.y > 1.0f ? 1 : 0;
    const auto sample = [&](int column, int row) {
        return APoint(
            PlaceSample(*mHeights, mOptions, static_cast<int>(cell.x) + column, static_cast<int>(cell.y) + row));
    };
    const AVector east = sample(1, across) - sample(0, across);
    const AVector south = sample(across, 1) - sample(across, 0);
    const Float2 offset = grid - cell - Float2{1.0f, 1.0f} * static_cast<float>(across);
    const float height = sample(across, across).y + east.y * offset.x + south.y * offset.y;
    const AVector normal = Normalize(Cross(world * south, world * east));
    return GroundPoint{world * APoint(local.x, height, local.z), world.IsMirroring() ? -normal : normal};
}

void Terrain::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive(mHeights, mEffect, mOptions, cameras);
    if (archive.IsLoading())
        CheckOptions();
}

void Terrain::Tend()
{
    if (!mHeights)
        return;
    if (!mPager)
        mPager = std::make_unique<Pager>(*this);
    mPager->Attach();
    mPager->Request();
}

void Terrain::CheckOptions() const
{
    const auto& [spacing, heightScale, textureSize, range, pageCells] = mOptions;
    if (!std::has_single_bit(pageCells) || pageCells < 2 || pageCells > 128)
        throw Error("a terrain's pageCells must be a power of two from 2 to 128, not {}", pageCells);
    if (!(std::min({spacing, textureSize, range}) > 0.0f) ||
        !std::isfinite(gFarthestSample * spacing + heightScale + textureSize + range))
        throw Error("a terrain cannot have a spacing of {}, a heightScale of {}, a textureSize of {} and a range of {}",
                    spacing, heightScale, textureSize, range);
    if (range > gMostPagesInRange * spacing * static_cast<float>(pageCells))
        throw Error("a terrain's range of {} is more than {} of its pages", range, gMostPagesInRange);
}
} // namespace wm

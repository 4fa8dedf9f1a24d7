#include "Content.h"
#include "Match.h"

namespace watch
{
using namespace wm;

namespace
{
class LocalMatch final : public Match
{
public:
    LocalMatch(ResourceManager& resources, std::filesystem::path saveFile)
        : mLevel(MakeLevel(resources)), mSaveFile(std::move(saveFile))
    {
        mLevel->Spawn("Player");
    }

    void Update(double seconds, const Float3& way) override
    {
        GetPlayer()->Call("Steer", {way});
        mLevel->Tick(seconds);
    }

    std::string Save() override
    {
        mLevel->Save(mSaveFile);
        return "Saved";
    }

    std::string Load() override
    {
        mLevel->Load(mSaveFile);
        return "Loaded";
    }

    FactRegistry& GetFacts() override { return mLevel->GetFacts(); }
    NodePtr GetScene() override { return mLevel->GetScene(); }
    FactComponentPtr FindPlayerFacts() override { return GetPlayer()->GetFacts(); }
    SpatialPtr FindPlayerNode() override { return GetPlayer()->GetNode(); }

private:
    /// A load replaces every actor, so none is kept.
    [[nodiscard]] ActorPtr GetPlayer() const { return mLevel->ListActors("Player").at(0); }

    std::unique_ptr<Level> mLevel;
    std::filesystem::path mSaveFile;
};
} // namespace

std::unique_ptr<Match> StartMatch(ResourceManager& resources, std::filesystem::path saveFile)
{
    return std::make_unique<LocalMatch>(resources, std::move(saveFile));
}
} // namespace watch

#include "ClipControls.h"

#include <algorithm>

using namespace wm;

std::string ClipControls::List() const
{
    std::string text;
    for (std::size_t i = 0; i < GetClips().size(); ++i)
        text += Describe(i) + '\n';
    return text;
}

bool ClipControls::Play(std::string_view clip)
{
    for (std::size_t i = 0; i < GetClips().size(); ++i)
    {
        if (GetClips()[i]->GetName() == clip || Format("{}", i) == clip)
            mPlaying = i;
        if (GetClips()[i]->GetName() == clip)
            break;
    }
    return mPlaying.has_value();
}

void ClipControls::Update(const Input& input, const FrameTime& frame)
{
    const std::size_t count = GetClips().size();
    if (count == 0)
        return;
    if (const bool onwards = input.WasPressed(Key::N); onwards || input.WasPressed(Key::P))
    {
        // The rest pose comes between the last and the first.
        const std::size_t next = (mPlaying.value_or(count) + (onwards ? 1 : count)) % (count + 1);
        mPlaying = next < count ? std::optional(next) : std::nullopt;
        mStart = frame.seconds;
        mShowsList = true;
        mPlayer->Stop();
    }
    mShowsList = mShowsList != input.WasPressed(Key::L);
    const double scrub = (input.IsDown(Key::Period) ? 0.5 : 0.0) - (input.IsDown(Key::Comma) ? 0.5 : 0.0);
    mIsPaused = mIsPaused != input.WasPressed(Key::Space) || scrub != 0.0;
    if (mIsPaused)
        mStart += frame.step * (1.0 - scrub);
    if (mPlaying)
        mPlayer->Play(GetClips()[*mPlaying], {.speed = 0.0f}).time = frame.seconds - mStart;
}

void ClipControls::Draw(Renderer& renderer) const
{
    constexpr std::size_t mostLines = 20;
    if (!mShowsList)
        return;
    const std::size_t first = mPlaying.value_or(0) / mostLines * mostLines;
    const auto bottom = static_cast<std::int32_t>(renderer.GetViewport().height);
    const std::size_t end = std::min(first + mostLines, GetClips().size());
    for (std::size_t i = first; i < end; ++i)
    {
        std::string line = Describe(i);
        if (i == mPlaying && !mPlayer->GetPlaybacks().empty())
            line += Format("  <  {:.2f}{}", mPlayer->GetPlaybacks().back().GetClipTime(), mIsPaused ? ", paused" : "");
        renderer.Draw(8, bottom - 8 - 14 * static_cast<std::int32_t>(end - i), line);
    }
}

std::span<const AnimationClipPtr> ClipControls::GetClips() const noexcept
{
    return mPlayer ? mPlayer->GetClips() : std::span<const AnimationClipPtr>();
}

std::string ClipControls::Describe(std::size_t index) const
{
    return Format("{:>2}  {:<24} {:.2f} s", index, GetClips()[index]->GetName(), GetClips()[index]->GetDuration());
}

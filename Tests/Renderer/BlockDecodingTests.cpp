#include "Support/Drawing.h"
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <random>

namespace wm::test
{
namespace
{
using BlockDecoding = DrawingTest;

TEST_F(BlockDecoding, TheCpuReadsRandomBlocksAsTheDeviceDoes)
{
    using enum TextureFormat;
    // 4,096 blocks reach every mode, and every partition. Only BC6H and BC7 are specified to the bit.
    constexpr std::uint32_t side = 256;
    const auto target = Make<RenderTarget>(RenderTargetOptions{.width = side, .height = side, .colors = {RGBA32F}});
    std::mt19937 random(7);
    for (const TextureFormat format : {BC1, BC2, BC3, BC4, BC5, BC6H, BC7})
    {
        const auto blocks = Make<Texture2D>(format, side, side);
        const std::span<std::byte> bytes = blocks->Edit();
        std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random()); });
        for (std::size_t block = 0; format == BC7 && block < bytes.size() / 16; ++block)
            bytes[16 * block] = (bytes[16 * block] | std::byte{1}) << (block % 8);

        renderer->Enable(target);
        renderer->ClearBuffers();
        const VisualPtr pane = MakePane(MakeTextured(blocks));
        pane->Update(0.0);
        renderer->Draw(*pane);
        const Texture2DPtr sampled = renderer->ReadColor();
        renderer->Disable(target);

        const TexturePtr decoded = ConvertTexture(*blocks, {.format = RGBA32F});
        const float slack = format == BC6H ? 0.0f : (format == BC7 ? 1e-5f : 3.1f / 255.0f);
        for (std::uint32_t i = 0; i < side * side; ++i)
        {
            const Float4 miss = decoded->GetTexel(i % side, i / side) - sampled->GetTexel(i % side, i / side);
            if (!(std::max({std::abs(miss.x), std::abs(miss.y), std::abs(miss.z), std::abs(miss.w)}) <= slack))
                FAIL() << GetInfo(format).name << " misses texel " << i << " by " << Length(miss);
        }
        EXPECT_EQ(blocks->GetTexel(13, 6), decoded->GetTexel(13, 6));
    }
}
} // namespace
} // namespace wm::test

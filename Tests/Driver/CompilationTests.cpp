#include "Renderers/Compilation.h"

#include "Support/TestSupport.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <atomic>

namespace wm::test
{
namespace
{
TEST(Compilation, OneThatFailsOnItsThreadFailsEachTimeThatItIsAskedFor)
{
    std::atomic<int> attempts = 0;
    gpu::Compilation<int> compilation([&]() -> int { throw Error("attempt {} is refused", ++attempts); });
    const auto fails = [&] { return ThrowsError([&] { compilation.Complete(Waiting::Poll); }, {"attempt 1 is"}); };
    ASSERT_TRUE(Eventually([&] { return static_cast<bool>(fails()); }));
    EXPECT_TRUE(fails());
}
} // namespace
} // namespace wm::test

#include "Things.h"

#include <thread>

namespace wm::test
{
namespace
{
using Tracking = ThingTest;

/// Counts what it has lent.
class CountingHeap final : public std::pmr::memory_resource
{
public:
    std::atomic<std::size_t> lentBytes = 0;
    std::function<void()> beforeAllocating;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override
    {
        if (beforeAllocating)
            beforeAllocating();
        lentBytes += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override
    {
        lentBytes -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST_F(Tracking, CountsOnlyTheEnginesAllocationsFromItsStart)
{
    Array1<char> earlier(500);
    const MemoryTracker tracker;
    EXPECT_TRUE(ThrowsError([] { const MemoryTracker second; }, {"only one"}));
    const auto standard = std::make_shared<std::vector<char>>(5000);
    earlier = {};
    EXPECT_EQ(tracker.GetUsage().blocks, 0U);
    {
        const Array2<float> large(100, 100);
        const Array1<char> small(10);
        EXPECT_EQ(tracker.GetUsage().bytes, 40'010U);
        EXPECT_EQ(tracker.GetUsage().blocks, 2U);
    }
    EXPECT_EQ(tracker.GetUsage().bytes, 0U);
    EXPECT_EQ(tracker.GetUsage().peakBytes, 40'010U);
}

TEST_F(Tracking, ReportsALeakByFileAndLine)
{
    const LogCatcher log;
    std::vector<ThingPtr> leaked;
    Array1<char> array;
    int line = 0;
    {
        const MemoryTracker tracker;
        std::ignore = Make<Thing>();
        line = __LINE__;
        leaked = {Make<Thing>(), Make<Thing>()};
        array = Array1<char>(9000);
        const std::vector<MemorySite> sites = tracker.ListLiveSites();
        ASSERT_EQ(sites.size(), 2U);
        EXPECT_TRUE(sites[0].file.ends_with("MemoryTests.cpp"));
        EXPECT_EQ(sites[0].bytes, 9000U);
        EXPECT_GE(sites[1].bytes, 2 * sizeof(Thing));
    }
    EXPECT_EQ(log.Count("leaked"), 2);
    EXPECT_EQ(log.Count(Format("MemoryTests.cpp:{}: leaked 9000 bytes in 1 block", line + 2)), 1);
    EXPECT_EQ(log.Count(Format("MemoryTests.cpp:{}: leaked", line + 1)), 1);
    EXPECT_EQ(log.Count("in 2 blocks"), 1);
}

TEST_F(Tracking, PutsWhatACallMakesDownToItsCaller)
{
    const ThingPtr original = MakeBulky("bulky", 1000);
    const Bytes saved = Save(original);
    InStream stream;
    const LogCatcher quiet;
    const MemoryTracker tracker;
    const std::uint32_t line = __LINE__;
    const ThingPtr copy = Clone(original);
    stream.Load(saved, "Saved.wmof");
    const std::vector<MemorySite> sites = tracker.ListLiveSites();
    ASSERT_EQ(sites.size(), 2U);
    EXPECT_EQ(std::pair(sites[0].line, sites[1].line), std::pair(line + 1, line + 2));
    EXPECT_GT(sites[1].bytes, 1000 + sizeof(Thing));
}

TEST_F(Tracking, ABudgetsBreachThrowsAndChangesNothing)
{
    MemoryTracker tracker({.budget = 1000});
    Array1<char> first(600);
    const std::string line = Format("MemoryTests.cpp:{}:", __LINE__ + 1);
    EXPECT_TRUE(ThrowsError([] { Array1<char>(401); }, {line, "401 more bytes", "budget of 1000", "600 in use"}));
    EXPECT_THROW(std::ignore = Make<BulkData>(400U), OutOfMemory);
    EXPECT_EQ(tracker.GetUsage().bytes, 600U);
    EXPECT_EQ(Array1<char>(400).size(), 400U);
    tracker.SetBudget(10);
    EXPECT_THROW(Array1<char>(1), OutOfMemory);
    first = {};
    EXPECT_EQ(Array1<char>(10).size(), 10U);
}

TEST_F(Tracking, ALoadThatBreachesABudgetAnywhereLeavesNothing)
{
    const auto root = MakeBulky("root", 300);
    root->parts = {MakeBulky("a", 100), MakeBulky("b", 200)};
    root->parts[0]->link = root;
    const Bytes saved = Save(root);
    root->parts[0]->link = nullptr;
    MemoryTracker tracker;
    int failures = 0;
    for (std::size_t budget = 0;; budget += 50, ++failures)
    {
        tracker.SetBudget(budget);
        try
        {
            FreeCycles(Load(saved));
            break;
        }
        catch (const OutOfMemory& error)
        {
            ASSERT_TRUE(std::string_view(error.what()).starts_with("Saved.wmof: ")) << error.what();
            ASSERT_EQ(tracker.GetUsage().bytes, 0U);
        }
    }
    EXPECT_GT(failures, 20);
}

TEST_F(Tracking, AGamesHeapGetsEveryBlockBackEvenAfterTheTracker)
{
    CountingHeap heap;
    ThingPtr before = Make<Thing>();
    ThingPtr during;
    const LogCatcher quiet;
    {
        const MemoryTracker tracker({.heap = &heap});
        during = MakeBulky("during", 5000);
        before = nullptr;
        EXPECT_EQ(heap.lentBytes, tracker.GetUsage().bytes);
    }
    const std::size_t lent = heap.lentBytes;
    EXPECT_GT(lent, 5000U);
    const ThingPtr after = Make<Thing>();
    EXPECT_EQ(heap.lentBytes, lent);
    const MemoryTracker next;
    during = nullptr;
    EXPECT_EQ(heap.lentBytes, 0U);
    EXPECT_EQ(next.GetUsage().bytes, 0U);
}

TEST_F(Tracking, AGamesHeapMayCallTheEngineOrFail)
{
    CountingHeap heap;
    const MemoryTracker tracker({.heap = &heap});
    Array1<char> spare(700);
    heap.beforeAllocating = [&] {
        spare = {};
        EXPECT_EQ(*Make<int>(4), 4);
        EXPECT_GT(tracker.GetUsage().peakBytes, 0U);
    };
    const Array1<char> wanted(900);
    EXPECT_EQ(heap.lentBytes, 900U);
    heap.beforeAllocating = [] { throw std::bad_alloc(); };
    EXPECT_THROW(std::ignore = Make<Thing>(), OutOfMemory);
    EXPECT_THROW(BulkData(100), OutOfMemory);
    EXPECT_EQ(tracker.GetUsage().bytes, 900U);
}

TEST_F(Tracking, ComesAndGoesWhileOtherThreadsAllocate)
{
    CountingHeap heap;
    const LogCatcher quiet;
    {
        const auto churn = [](const std::stop_token& stop) {
            std::array<Array1<char>, 8> kept;
            for (std::size_t i = 0; !stop.stop_requested(); ++i)
                kept[i % kept.size()] = Array1<char>(1 + i * 37 % 900);
        };
        const std::jthread first(churn);
        const std::jthread second(churn);
        for (int round = 0; round < 50; ++round)
        {
            const MemoryTracker tracker({.heap = round % 2 == 0 ? &heap : nullptr});
            while (tracker.GetUsage().peakBytes < 2000)
                std::this_thread::yield();
            EXPECT_LE(tracker.GetUsage().blocks, 18U);
        }
    }
    EXPECT_EQ(heap.lentBytes, 0U);
}
} // namespace
} // namespace wm::test

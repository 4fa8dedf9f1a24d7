#include "Things.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <thread>

namespace wm::test
{
namespace
{
TEST(Table, HasRowsColumnsAndAnOrder)
{
    Table<int, 2, 3> table{{1, 2, 3, 4, 5, 6}};
    EXPECT_EQ(table(1, 0), 4);
    EXPECT_EQ(table.GetRow(1), (Tuple<int, 3>{4, 5, 6}));
    EXPECT_EQ(table.GetColumn(2), (Tuple<int, 2>{3, 6}));
    const Table<int, 2, 3> before = table;
    table.SetColumn(1, {7, 8});
    table.SetRow(1, {0, 9, 0});
    EXPECT_EQ(table.cells, (Tuple<int, 6>{1, 7, 3, 0, 9, 0}));
    EXPECT_TRUE(before < table);
    EXPECT_THROW(std::ignore = table(0, 3), AssertionError);
}

TEST(MinHeap, AgreesWithASortedMapThroughRandomInsertsUpdatesAndRemovals)
{
    using Heap = MinHeap<int, std::unique_ptr<int>>;
    Heap heap;
    std::map<std::pair<int, int>, Heap::Handle> sorted; // by key, and then by the step that inserted it
    std::mt19937 random(5);
    for (int step = 0; step < 20'000; ++step)
    {
        const auto key = static_cast<int>(random() % 50);
        const auto action = sorted.empty() ? 0 : random() % 5;
        if (action < 2)
        {
            sorted[{key, step}] = heap.Insert(key, std::make_unique<int>(step));
            continue;
        }
        const auto index = static_cast<std::ptrdiff_t>(action == 2 ? 0 : random() % sorted.size());
        auto chosen = sorted.extract(std::next(sorted.begin(), index));
        if (action == 3)
        {
            heap.Update(chosen.mapped(), chosen.key().first = key);
            ASSERT_EQ(heap.Get(chosen.mapped()).key, key);
            sorted.insert(std::move(chosen));
            ASSERT_EQ(*heap.GetMinimum().value, sorted.begin()->first.second);
            continue;
        }
        const Heap::Entry removed = action == 2 ? heap.RemoveMinimum() : heap.Remove(chosen.mapped());
        ASSERT_EQ(std::pair(removed.key, *removed.value), chosen.key());
        ASSERT_FALSE(heap.Contains(chosen.mapped()));
        ASSERT_EQ(heap.GetSize(), sorted.size());
    }
}

TEST(MinHeap, AStaleHandleFindsNothing)
{
    MinHeap<float, char> heap;
    const auto stale = heap.Insert(1.0f, 'a');
    heap.Clear();
    EXPECT_THROW(heap.RemoveMinimum(), AssertionError);
    heap.Insert(1.0f, 'b');
    EXPECT_FALSE(heap.Contains(stale) || heap.Contains({}));
    EXPECT_THROW(heap.Update(stale, 0.0f), AssertionError);
}

TEST(Array, IsContiguousWithTheLastIndexFastest)
{
    Array4<int> four(2, 3, 4, 5);
    EXPECT_EQ(std::ranges::count(four, 0), 120);
    std::iota(four.begin(), four.end(), 0);
    EXPECT_EQ(four(1, 2, 3, 4), 119);
    EXPECT_EQ(four(1, 0, 2, 1), 71);
    const Array3<char> three(2, 3, 4);
    EXPECT_EQ(&three(1, 1, 1) - three.data(), 17);
    EXPECT_EQ(Array2<float>(7, 0).size(), 0U);
    EXPECT_THROW(std::ignore = Array1<int>(3)(3), AssertionError);
    EXPECT_THROW(std::ignore = four(0, -1, 0, 0), AssertionError);
    EXPECT_THROW(Array2<char>(std::size_t{1} << 32U, std::size_t{1} << 32U), OutOfMemory);
}

TEST(Array, IsAValueThatIsCopiedMovedAndSaved)
{
    Array2<std::string> words(2, 3);
    words(1, 2) = "a word too long for a small string";
    Array2<std::string> copy = words;
    words(1, 2).clear();
    words = std::move(copy);
    ByteWriter writer;
    writer(words);
    Array2<std::string> loaded(1, 1);
    ByteReader(writer.GetBytes())(loaded);
    EXPECT_EQ(loaded.GetExtents(), (Tuple<std::size_t, 2>{2, 3}));
    EXPECT_EQ(loaded(1, 2), "a word too long for a small string");
}

TEST(Name, IgnoresCaseAndKeepsItsSpelling)
{
    const Name name = "BrickWall";
    EXPECT_TRUE(name == "brickwall" && name == "BRICKWALL" && name != "brickwal");
    EXPECT_EQ(Name("BRICKWALL").GetText(), "BRICKWALL");
    EXPECT_EQ(Format("{}", name), "BrickWall");
    EXPECT_EQ(std::hash<Name>()(name), std::hash<Name>()("bricKwall"));
    EXPECT_EQ(name.GetText().data(), Name(std::string("BrickWall")).GetText().data());
    EXPECT_TRUE(Name("a") < "B" && Name("B") < "c" && Name() < "a");
    EXPECT_TRUE(Name("").IsEmpty() && Name("") == Name());
}

TEST(Name, IsInternedOnceByManyThreads)
{
    std::array<std::vector<Name>, 3> made;
    {
        std::vector<std::jthread> threads;
        threads.reserve(made.size());
        for (std::vector<Name>& names : made)
        {
            threads.emplace_back([&] {
                for (int i = 0; i < 2000; ++i)
                    names.emplace_back(Format("{}{}", &names == made.data() ? "NAME" : "name", i));
            });
        }
    }
    EXPECT_TRUE(made[0] == made[1] && made[1] == made[2]);
    EXPECT_TRUE(made[0][1] != made[0][2]);
}
} // namespace
} // namespace wm::test

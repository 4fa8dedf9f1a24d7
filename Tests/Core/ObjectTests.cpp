#include "Things.h"

#include <algorithm>
#include <thread>

namespace wm::test
{
namespace
{
class Part : public Object
{
    WM_OBJECT(Part, Object)
    explicit Part(std::string_view name = {}) { SetName(name); }

    void Serialize(Archive& archive) override
    {
        Object::Serialize(archive);
        archive(value, link);
        archive.Owned(child);
    }

    std::int32_t value = 0;
    std::shared_ptr<Part> link;
    std::shared_ptr<Part> child;
};

class Gear : public Part
{
    WM_OBJECT(Gear, Part)
    explicit Gear(std::string_view name = {}) : Part(name) {}
};

class Untyped : public Part
{
};

class Unmakeable : public Part
{
    WM_OBJECT(Unmakeable, Part)
    explicit Unmakeable(int) {}
};

TEST(Make, ForwardsUpToSixArguments)
{
    EXPECT_EQ(*Make<int>(), 0);
    EXPECT_EQ(**Make<std::unique_ptr<int>>(std::make_unique<int>(7)), 7);
    EXPECT_EQ(*Make<std::string>(3U, 'x'), "xxx");
    EXPECT_EQ((*Make<std::tuple<int, int, int>>(1, 2, 3)), std::tuple(1, 2, 3));
    EXPECT_EQ((*Make<std::tuple<int, int, int, int>>(1, 2, 3, 4)), std::tuple(1, 2, 3, 4));
    EXPECT_EQ((*Make<std::tuple<int, int, int, int, int>>(1, 2, 3, 4, 5)), std::tuple(1, 2, 3, 4, 5));
    EXPECT_EQ((*Make<std::tuple<int, int, int, int, int, int>>(1, 2, 3, 4, 5, 6)), std::tuple(1, 2, 3, 4, 5, 6));
}

template <std::size_t Bytes, std::size_t Alignment>
void CheckBlocks()
{
    struct alignas(Alignment) Block
    {
        std::array<std::uint8_t, Bytes> bytes;
    };
    std::vector<std::shared_ptr<Block>> blocks(5000);
    for (const std::size_t step : {1U, 3U}) // the second round reuses freed blocks
    {
        for (std::size_t i = 0; i < blocks.size(); i += step)
        {
            blocks[i] = Make<Block>();
            blocks[i]->bytes.fill(static_cast<std::uint8_t>(i));
        }
    }
    for (std::size_t i = 0; i < blocks.size(); ++i)
    {
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(blocks[i].get()) % Alignment, 0U);
        ASSERT_TRUE(blocks[i]->bytes.front() == i % 256 && blocks[i]->bytes.back() == i % 256);
    }
}

TEST(Make, GivesAlignedBlocksThatDoNotOverlapOnAnyThread)
{
    std::thread other(CheckBlocks<100, 16>);
    CheckBlocks<100, 16>();
    other.join();
    CheckBlocks<1, 1>();
    CheckBlocks<64, 64>();
    CheckBlocks<1000, 8>();
}

TEST(Make, NamesItsCallerWhenMemoryRunsOut)
{
    struct Greedy
    {
        Greedy() { throw std::bad_alloc(); }
    };
    EXPECT_TRUE(ThrowsError([] { static_cast<void>(Make<Greedy>()); }, {"ObjectTests.cpp:", "out of memory"}));
}

TEST(Rtti, KnowsNamesAncestorsAndFactories)
{
    const ObjectPtr gear = Gear::GetClassType().create();
    EXPECT_EQ(gear->GetType().name, "Gear");
    EXPECT_TRUE(gear->GetType().IsDerived(Gear::GetClassType()));
    EXPECT_TRUE(gear->GetType().IsDerived(Object::GetClassType()));
    EXPECT_FALSE(Part::GetClassType().IsDerived(Gear::GetClassType()));
    EXPECT_EQ(Unmakeable::GetClassType().create, nullptr);
}

TEST(Object, KeepsItsName)
{
    Part part("a name too long for a small string");
    part.SetName(std::string_view(part.GetName()).substr(2, 4));
    EXPECT_EQ(part.GetName(), "name");
    part.SetName("");
    EXPECT_EQ(part.GetName(), "");
}

TEST(Object, FindsByNameAndTypeDepthFirstAndOnce)
{
    const auto root = Make<Part>("root");
    root->link = Make<Part>("between");
    root->link->child = Make<Part>("x");
    root->child = Make<Gear>("x");
    root->child->link = root->link;
    root->child->child = root; // a cycle

    EXPECT_EQ(root->GetObjectByName("x"), root->link->child);
    EXPECT_EQ(root->GetObjectByName<Gear>("x"), root->child);
    EXPECT_EQ(root->ListObjectsByName<Part>("x"), (std::vector{root->link->child, root->child}));
    EXPECT_EQ(root->FindObjectByName("absent"), nullptr);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = root->GetObjectByName<Gear>("between"); },
                            {"the Part 'root' has no Gear 'between'"}));
    root->child->child = nullptr;
}

TEST(Clone, CopiesPartsAndSharesTheRest)
{
    const auto root = Make<Part>("root");
    root->value = 5;
    root->link = Make<Part>("shared");
    root->child = Make<Gear>("gear");

    const std::shared_ptr<Part> copy = Clone(root);
    EXPECT_EQ(copy->GetName(), "root");
    EXPECT_EQ(copy->value, 5);
    EXPECT_EQ(copy->link, root->link);
    EXPECT_NE(copy->child, root->child);
    EXPECT_EQ(copy->child->GetType().name, "Gear");
    EXPECT_EQ(Clone(std::shared_ptr<Part>()), nullptr);

    const std::shared_ptr<Part> deep = Clone(root, CloneDepth::Everything);
    EXPECT_NE(deep->link, root->link);
    EXPECT_EQ(deep->link->GetName(), "shared");
}

TEST(Clone, PointsReferencesAmongTheCopiesAtTheCopies)
{
    const auto root = Make<Part>();
    root->child = Make<Part>();
    root->link = root->child;
    root->child->link = root;
    for (const CloneDepth depth : {CloneDepth::Owned, CloneDepth::Everything})
    {
        const auto copy = Clone(root, depth);
        EXPECT_EQ(copy->link, copy->child);
        EXPECT_EQ(copy->child->link, copy);
        copy->child->link = nullptr;
    }
    root->child->link = nullptr;
}

TEST(Clone, AndSearchWorkOnADeepChain)
{
    constexpr int depth = 50000;
    auto chain = Make<Part>("end");
    for (int i = 1; i <= depth; ++i)
    {
        const auto head = Make<Part>();
        head->value = i;
        head->child = std::exchange(chain, head);
    }
    auto copy = Clone(chain);
    EXPECT_NE(copy->FindObjectByName("end"), nullptr);
    int copied = 0;
    for (; chain->child; chain = chain->child, copy = copy->child) // this also frees them without recursing
        copied += copy != chain && copy->value == chain->value ? 1 : 0;
    EXPECT_EQ(copied, depth);
}

TEST(Clone, RefusesAClassThatItCannotMake)
{
    EXPECT_TRUE(ThrowsError([] { static_cast<void>(Clone(Make<Untyped>())); }, {"Part", "WM_OBJECT"}));
    EXPECT_TRUE(ThrowsError([] { static_cast<void>(Clone(Make<Unmakeable>(1))); }, {"Unmakeable", "constructor"}));
}

TEST(Clone, KeepsAWeakReferenceWeakAndRunsPostLoadOnPartsFirst)
{
    const auto outside = Make<Thing>("outside");
    const auto root = Make<Thing>("root");
    root->parts = {Make<Thing>("part")};
    root->parts[0]->watched = root;
    root->watched = outside;
    root->data = BulkData(3);
    for (const CloneDepth depth : {CloneDepth::Owned, CloneDepth::Everything})
    {
        const ThingPtr copy = Clone(root, depth);
        EXPECT_EQ(copy->parts[0]->watched.lock(), copy);
        EXPECT_EQ(copy->watched.lock(), outside);
        EXPECT_EQ(copy->postLoadTurn, copy->parts[0]->postLoadTurn + 1);
        copy->data.Edit()[0] = std::byte{1};
        EXPECT_EQ(root->data.Get()[0], std::byte{0});
    }
}

TEST(InitTerm, StartsStepsInOrderAndStopsThemInReverse)
{
    static std::string events;
    static bool failing = false;
    const auto add = [](int order, char name) {
        InitTerm::Add({order,
                       [name] {
                           if (name == 'c' && std::exchange(failing, false))
                               throw Error("no sound card");
                           events += name;
                       },
                       [name] { events += static_cast<char>(name - 'a' + 'A'); }});
    };
    add(2, 'c');
    add(-1, 'a');
    add(1, 'b');
    failing = true;
    EXPECT_TRUE(ThrowsError([] { const InitTerm failed; }, {"no sound card"}));
    EXPECT_EQ(std::exchange(events, ""), "abBA");
    {
        const InitTerm outer;
        {
            const InitTerm inner;
        }
        add(0, 'd');
        EXPECT_EQ(events, "abcd");
    }
    EXPECT_EQ(events, "abcdDCBA");
}
} // namespace
} // namespace wm::test

#include "Support/TestSupport.h"
#include <Wildmere/Core.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace wm::test
{
namespace
{
namespace fs = std::filesystem;

std::string ReadText(const fs::path& path)
{
    const std::vector<std::byte> bytes = ReadFile(path);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::ptrdiff_t CountEntries(const fs::path& folder)
{
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

TEST(File, KeepsEveryByteAndLeavesNothingBeside)
{
    const ScratchFolder folder;
    for (const std::string& contents : {std::string("a\r\n\0\x1A\xFF", 6), std::string("b"), std::string()})
        EXPECT_EQ(ReadText(folder.Write("\xE2\x9D\xA4 file.bin", contents)), contents);
    EXPECT_TRUE(fs::exists(folder.GetPath() / u8"\u2764 file.bin"));
    EXPECT_EQ(CountEntries(folder.GetPath()), 1);
}

TEST(File, NamesTheFileAndTheCause)
{
    const ScratchFolder folder;
    const fs::path inner = folder.Write("inner/kept.txt", "kept").parent_path();
    EXPECT_TRUE(ThrowsError([&] { ReadText(inner / "absent.txt"); }, {"absent.txt", "No such file"}));
    EXPECT_TRUE(ThrowsError([&] { ReadText(inner); }, {"inner", "a folder"}));
    EXPECT_TRUE(ThrowsError([&] { WriteFile(inner / "absent" / "new.txt", {}); }, {"new.txt", "No such file"}));
    EXPECT_TRUE(ThrowsError([&] { WriteFile(inner, {}); }, {"inner", "cannot write"}));
    EXPECT_EQ(ReadText(inner / "kept.txt"), "kept");
    EXPECT_EQ(CountEntries(folder.GetPath()), 1);
}

#if !defined(_WIN32)
TEST(File, WritesThroughALinkAndKeepsPermissions)
{
    const ScratchFolder folder;
    const fs::path target = folder.Write("target.txt", "old");
    fs::permissions(target, fs::perms::owner_all);
    fs::create_symlink(target, folder.GetPath() / "link.txt");
    EXPECT_TRUE(fs::is_symlink(folder.Write("link.txt", "new")));
    fs::create_symlink("absent.txt", folder.GetPath() / "dangling.txt");
    EXPECT_TRUE(fs::is_symlink(folder.Write("dangling.txt", "new")) && exists(folder.GetPath() / "absent.txt"));
    EXPECT_EQ(ReadText(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_all);
}
#endif

TEST(SearchPaths, AreTriedInOrderAfterTheWorkingFolder)
{
    const ScratchFolder first;
    const ScratchFolder second;
    const fs::path name = "maps/searched.txt";
    const fs::path inFirst = first.Write("maps/searched.txt", "1");
    const fs::path inSecond = second.Write("maps/searched.txt", "2");
    AddSearchPath(first.GetPath());
    AddSearchPath(second.GetPath());
    EXPECT_EQ(ResolveFile(name), inFirst);
    EXPECT_EQ(ResolveFile(inSecond), inSecond);

    const fs::path working = fs::current_path();
    fs::current_path(second.GetPath());
    EXPECT_EQ(ResolveFile(name), name);
    fs::current_path(working);

    RemoveSearchPath(first.GetPath());
    EXPECT_EQ(ResolveFile(name), inSecond);
    const auto find = [](const fs::path& file) { return [file] { static_cast<void>(ResolveFile(file)); }; };
    EXPECT_TRUE(ThrowsError(find("absent.txt"), {"absent.txt", Format("{}", second.GetPath())}));
    RemoveSearchPath(second.GetPath());
    EXPECT_TRUE(ThrowsError(find(name), {"no such file"}));
    EXPECT_TRUE(ThrowsError(find(first.GetPath() / "absent.txt"), {"absent.txt", "no such file"}));
    EXPECT_TRUE(ThrowsError(find(""), {"empty"}));
}

TEST(SearchPaths, EndBesideTheProgram)
{
    const fs::path program = fs::canonical(testing::internal::GetArgvs().front());
    const ScratchFolder elsewhere;
    const fs::path working = fs::current_path();
    fs::current_path(elsewhere.GetPath());
    EXPECT_EQ(ResolveFile(program.filename()), program);
    fs::current_path(working);
}

/// Whether each index is visited once, in runs that start at multiples of the grain.
bool VisitsEachOnce(std::size_t count, std::size_t grain)
{
    std::vector<std::atomic<int>> visits(count);
    ParallelFor(count, grain, [&](std::size_t begin, std::size_t end) {
        const bool whole = begin % grain == 0 && end - begin == std::min(grain, count - begin);
        for (std::size_t i = begin; i < end; ++i)
            visits.at(i) += whole ? 1 : 2;
    });
    return std::ranges::all_of(visits, [](const std::atomic<int>& times) { return times == 1; });
}

TEST(ParallelFor, VisitsEachIndexOnce)
{
    for (const std::size_t count : {0U, 1U, 7U, 64U, 65U, 10000U})
    {
        for (const std::size_t grain : {std::size_t{1}, std::size_t{64}, SIZE_MAX})
            EXPECT_TRUE(VisitsEachOnce(count, grain)) << count << " by " << grain;
    }
    EXPECT_THROW(VisitsEachOnce(1, 0), AssertionError);
}

TEST(ParallelFor, NestsAndServesSeveralCallers)
{
    std::atomic<int> right = 0;
    const auto work = [&] {
        for (int round = 0; round < 100; ++round)
            ParallelFor(4, 1, [&](std::size_t, std::size_t) { right += VisitsEachOnce(50, 7) ? 1 : 0; });
    };
    std::thread other(work);
    work();
    other.join();
    EXPECT_EQ(right, 800);
}

TEST(ParallelFor, NeverMissesTheEndOfAWorker)
{
    // Short runs of uneven length end on both threads at about the same moment.
    std::atomic<std::size_t> steps = 0;
    std::size_t expected = 0;
    for (std::size_t round = 0; round < 30'000; ++round)
    {
        const std::size_t length = 100 + round * 7919 % 400;
        ParallelFor(8, 1, [&](std::size_t, std::size_t) {
            std::atomic<std::size_t> own = 0;
            while (++own < length)
            {
            }
            steps += own;
        });
        expected += 8 * length;
    }
    EXPECT_EQ(steps, expected);
}

void CheckLowestExceptionWins()
{
    std::atomic<int> runs = 0;
    const auto body = [&](std::size_t begin, std::size_t) {
        ++runs;
        if (begin % 30 == 29)
            throw Error("run {} failed", begin);
    };
    EXPECT_TRUE(ThrowsError([&] { ParallelFor(100, 1, body); }, {"run 29 failed"}));
    EXPECT_EQ(runs, 100);
}

TEST(ParallelFor, RethrowsTheLowestRunsExceptionOnceAllHaveEnded)
{
    CheckLowestExceptionWins();
    EXPECT_TRUE(VisitsEachOnce(100, 1));
}

TEST(ParallelFor, UsesAGamesOwnRunner)
{
    std::size_t jobs = 0;
    SetJobRunner([&](std::size_t count, const std::function<void(std::size_t)>& job) {
        for (std::size_t i = count; i-- > 0; ++jobs)
            job(i);
    });
    EXPECT_TRUE(VisitsEachOnce(95, 10));
    CheckLowestExceptionWins();
    SetJobRunner({});
    EXPECT_TRUE(VisitsEachOnce(95, 10));
    EXPECT_EQ(jobs, 110U);
}
} // namespace
} // namespace wm::test

#include <Wildmere/Core/InputOutput/FileIO.h>

#include "InputOutput/SystemFile.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

#include <random>

namespace wm
{
namespace fs = std::filesystem;

struct FileIO::State
{
    State(fs::path named, Mode wanted) : path(std::move(named)), mode(wanted) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State()
    {
        std::ignore = file.Close();
        if (std::error_code ignored; !scratch.empty())
            fs::remove(scratch, ignored);
    }

    [[noreturn]] void Fail(std::string_view cause) const
    {
        throw Error("{}: cannot {}: {}", path, mode == Mode::Read ? "read" : "write", cause);
    }

    void Check(const std::error_code& error) const
    {
        if (error)
            Fail(error.message());
    }

    /// Returns the size.
    std::uint64_t OpenToRead()
    {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        Check(error);
        if (!fs::is_regular_file(status))
            Fail(fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
        Check(file.OpenToRead(path));
        Check(file.SeekEnd());
        return file.GetPosition();
    }

    void OpenToWrite()
    {
        // A rename would replace a device, a pipe or a link, where the caller means to write through it.
        std::error_code error;
        if (!fs::is_other(fs::status(path, error)))
        {
            constexpr int mostLinks = 40;
            target = fs::absolute(path, error);
            for (int links = 0; links < mostLinks && fs::is_symlink(target, error); ++links)
                target = target.parent_path() / fs::read_symlink(target, error);
            scratch = target.parent_path() / Format(".wm{:08x}.tmp", std::random_device()());
        }
        Check(file.OpenToWrite(scratch.empty() ? path : scratch));
    }

    fs::path path;
    fs::path target;  ///< With links followed.
    fs::path scratch; ///< Empty unless there is one to rename or remove.
    Mode mode;
    SystemFile file;
    std::error_code writeError; ///< After one, the file can never be committed.
};

FileIO::FileIO(const fs::path& path, Mode mode, Endian order)
    : BinaryIO(Format("{}", path), order), mState(std::make_unique<State>(path, mode))
{
    if (mode == Mode::Read)
        SetSize(mState->OpenToRead());
    else
        mState->OpenToWrite();
}

FileIO::~FileIO() = default;

void FileIO::Commit()
{
    State& state = *mState;
    WM_ASSERT(state.mode == Mode::Write && state.file.IsOpen(), "{} is not being written", GetName());
    state.Check(state.writeError);
    state.Check(state.file.Close());
    if (state.scratch.empty())
        return;
    std::error_code ignored;
    if (const fs::file_status old = fs::status(state.target, ignored); fs::is_regular_file(old))
        fs::permissions(state.scratch, old.permissions(), ignored);
    state.Check(SystemFile::Replace(state.target, state.scratch));
    state.scratch.clear();
}

void FileIO::ReadAt(std::uint64_t position, std::span<std::byte> bytes)
{
    State& state = *mState;
    WM_ASSERT(state.mode == Mode::Read, "{} is not being read", GetName());
    state.Check(state.file.Read(position, bytes));
    if (state.file.GetPosition() != position + bytes.size())
        state.Fail("it has been cut short since it was opened");
}

void FileIO::WriteAt(std::uint64_t position, std::span<const std::byte> bytes)
{
    State& state = *mState;
    WM_ASSERT(state.mode == Mode::Write && state.file.IsOpen(), "{} is not being written", GetName());
    if (!state.writeError)
        state.writeError = state.file.Write(position, bytes);
    state.Check(state.writeError);
}
} // namespace wm

#pragma once

#include "Support/Process.h"

#include <array>

namespace wm::test
{
/// A private X server, and a user at it. It has no window manager.
class Desktop
{
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    [[nodiscard]] const std::string& GetDisplay() const noexcept { return mDisplay; }

    /// Runs xdotool, and returns its output. Throws Error if it fails.
    std::string Do(std::vector<std::string> arguments) const; // NOLINT(*-nodiscard)
    /// Asks a window to close, as its close button does.
    void AskToClose(const std::string& window) const;
    /// Drags a file onto a window, as a file manager does.
    void Drop(const std::string& window, const std::filesystem::path& file) const;
    /// Red, green and blue, as the screen shows them.
    [[nodiscard]] std::vector<std::array<int, 3>> Look(int x, int y, int width = 1, int height = 1) const;

private:
    struct Connection;

    Process mServer;
    std::string mDisplay;
    std::unique_ptr<Connection> mConnection;
};
} // namespace wm::test

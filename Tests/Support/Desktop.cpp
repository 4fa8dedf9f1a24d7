#include "Support/Desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace wm::test
{
struct Desktop::Connection
{
    std::unique_ptr<Display, int (*)(Display*)> display{nullptr, XCloseDisplay};
};

Desktop::Desktop()
    : mServer({"Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"}),
      mConnection(std::make_unique<Connection>())
{
    // The server finds a free number, and prints it once it is ready.
    if (!Eventually([&] { return mServer.GetOutput().ends_with('\n'); }))
        throw Error("Xvfb did not start: {}", mServer.Wait().errors);
    mDisplay = Format(":{}", std::stoi(mServer.GetOutput()));
    mConnection->display.reset(XOpenDisplay(mDisplay.c_str()));
    if (!mConnection->display)
        throw Error("cannot connect to Xvfb on {}", mDisplay);
}

Desktop::~Desktop() = default;

std::string Desktop::Do(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), "xdotool");
    const Outcome outcome = Process(arguments, mDisplay).Wait();
    if (outcome.status != 0)
        throw Error("xdotool {} failed: {}", arguments[1], outcome.errors);
    return outcome.output.substr(0, outcome.output.find('\n'));
}

void Desktop::AskToClose(const std::string& window) const
{
    Display* const display = mConnection->display.get();
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = std::stoul(window);
    event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XSync(display, False);
}

std::vector<std::array<int, 3>> Desktop::Look(int x, int y, int width, int height) const
{
    Display* const display = mConnection->display.get();
    XImage* const image = XGetImage(display, XDefaultRootWindow(display), x, y, static_cast<unsigned>(width),
                                    static_cast<unsigned>(height), XAllPlanes(), ZPixmap);
    std::vector<std::array<int, 3>> colors;
    for (int i = 0; i < width * height; ++i)
    {
        const auto rgb = static_cast<int>(XGetPixel(image, i % width, i / width) & 0xFFFFFFU);
        colors.push_back({rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF});
    }
    XDestroyImage(image);
    return colors;
}
} // namespace wm::test

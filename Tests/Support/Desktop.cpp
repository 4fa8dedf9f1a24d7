#include "Support/Desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>

namespace wm::test
{
namespace
{
void SendClientMessage(Display* display, Window window, const char* type, std::array<Atom, 3> words)
{
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = XInternAtom(display, type, False);
    event.xclient.format = 32;
    std::ranges::transform(words, event.xclient.data.l, [](Atom word) { return static_cast<long>(word); });
    XSendEvent(display, window, False, NoEventMask, &event);
    XSync(display, False);
}
} // namespace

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
    SendClientMessage(display, std::stoul(window), "WM_PROTOCOLS", {XInternAtom(display, "WM_DELETE_WINDOW", False)});
}

void Desktop::Drop(const std::string& window, const std::filesystem::path& file) const
{
    Display* const display = mConnection->display.get();
    const Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    constexpr Atom version = 5U << 24U;
    SendClientMessage(display, std::stoul(window), "XdndEnter",
                      {source, version, XInternAtom(display, "text/uri-list", False)});
    SendClientMessage(display, std::stoul(window), "XdndDrop", {source});

    XEvent event{};
    if (!Eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; }))
        throw Error("the window did not ask what was dropped");
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string list = Format("file://{}\r\n", file);
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    event.xselection = {.type = SelectionNotify,
                        .requestor = request.requestor,
                        .selection = request.selection,
                        .target = request.target,
                        .property = request.property};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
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

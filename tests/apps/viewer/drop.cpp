// usage: drop WINDOW URI
// Drops a file on an X window as a file manager does, by the XDND protocol. xdotool cannot.
#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <string>

namespace {

constexpr long protocol_version = 5;
constexpr long pointer = (400 << 16) | 200;

class Drag {
public:
    Drag(Display* display, Window target) : display_{display}, target_{target} {}

    bool drop(const std::string& uri) const {
        const auto source = static_cast<long>(source_);
        const auto list = static_cast<long>(atom("text/uri-list"));
        const auto copy = static_cast<long>(atom("XdndActionCopy"));
        XSetSelectionOwner(display_, atom("XdndSelection"), source_, CurrentTime);
        send("XdndEnter", {source, protocol_version << 24, list});
        send("XdndPosition", {source, 0, pointer, CurrentTime, copy});
        for (XEvent event;;) {
            XNextEvent(display_, &event);
            if (event.type == SelectionRequest) {
                answer(event.xselectionrequest, uri + "\r\n");
            } else if (event.type != ClientMessage) {
                continue;
            } else if (event.xclient.message_type == atom("XdndFinished")) {
                return true;
            } else if ((event.xclient.data.l[1] & 1) != 0) {
                send("XdndDrop", {source, 0, CurrentTime});
            } else {
                return false; // Its XdndStatus refuses the file.
            }
        }
    }

private:
    Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

    void send(const char* kind, const std::array<long, 5>& data) const {
        XEvent event{.xclient = {.type = ClientMessage,
                                 .window = target_,
                                 .message_type = atom(kind),
                                 .format = 32}};
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(display_, target_, False, NoEventMask, &event);
    }

    void answer(const XSelectionRequestEvent& request, const std::string& text) const {
        XChangeProperty(display_, request.requestor, request.property, request.target, 8,
                        PropModeReplace, reinterpret_cast<const unsigned char*>(text.data()),
                        static_cast<int>(text.size()));
        XEvent event{.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property,
                                    .time = request.time}};
        XSendEvent(display_, request.requestor, False, NoEventMask, &event);
    }

    Display* display_;
    Window target_;
    Window source_ =
        XCreateSimpleWindow(display_, DefaultRootWindow(display_), 0, 0, 1, 1, 0, 0, 0);
};

} // namespace

int main(int count, char** words) {
    Display* display = count == 3 ? XOpenDisplay(nullptr) : nullptr;
    if (display == nullptr) {
        return 2;
    }
    const bool dropped = Drag{display, std::strtoul(words[1], nullptr, 0)}.drop(words[2]);
    XCloseDisplay(display);
    return dropped ? 0 : 1;
}

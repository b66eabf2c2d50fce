#include "render/offscreen/context.hpp"

#include "platform/process.hpp"
#include "platform/windows/system.hpp"
#include "render/gl/driver.hpp"

#include <array>
#include <future>
#include <thread>

namespace diorama::render {
namespace {

/// Taken from opengl32.dll only when something is drawn, since a driver is slow to load.
struct Wgl {
    platform::SharedLibrary library{"opengl32.dll"};
    decltype(&wglCreateContext) create =
        library.find<decltype(wglCreateContext)>("wglCreateContext");
    decltype(&wglDeleteContext) destroy =
        library.find<decltype(wglDeleteContext)>("wglDeleteContext");
    decltype(&wglMakeCurrent) make_current =
        library.find<decltype(wglMakeCurrent)>("wglMakeCurrent");
    decltype(&wglGetCurrentDC) current_surface =
        library.find<decltype(wglGetCurrentDC)>("wglGetCurrentDC");
    decltype(&wglGetCurrentContext) current_context =
        library.find<decltype(wglGetCurrentContext)>("wglGetCurrentContext");
    decltype(&wglGetProcAddress) extension =
        library.find<decltype(wglGetProcAddress)>("wglGetProcAddress");
};

const Wgl& wgl() {
    static const Wgl functions;
    return functions;
}

/// WGL gives a context only to a window. A window ends with the thread that made it, and must
/// answer what other programs broadcast, so it has a thread of its own.
class HiddenWindow {
public:
    HiddenWindow() {
        std::promise<void> opened;
        std::future<void> is_open = opened.get_future();
        thread_ = std::jthread{&HiddenWindow::serve, this, std::move(opened)};
        is_open.wait();
    }
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;
    ~HiddenWindow() { SetEvent(closing_.get()); }

    /// Null when there is no desktop.
    HDC surface() const { return surface_; }

private:
    void serve(std::promise<void> opened) {
        const WNDCLASSW kind{.style = CS_OWNDC,
                             .lpfnWndProc = DefWindowProcW,
                             .hInstance = GetModuleHandleW(nullptr),
                             .lpszClassName = L"Diorama offscreen"};
        RegisterClassW(&kind);
        HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr,
                                      nullptr, kind.hInstance, nullptr);
        surface_ = window != nullptr ? GetDC(window) : nullptr;
        opened.set_value();
        HANDLE closing = closing_.get();
        while (MsgWaitForMultipleObjects(1, &closing, FALSE, INFINITE, QS_ALLINPUT) ==
               WAIT_OBJECT_0 + 1) {
            for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != 0;) {
                DispatchMessageW(&message);
            }
        }
        DestroyWindow(window);
    }

    platform::Handle closing_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    HDC surface_ = nullptr;
    std::jthread thread_;
};

/// Does the work in a context, and then goes back to the host's. False when it cannot be entered.
bool within(HDC surface, HGLRC context, const std::function<void()>& work) {
    HDC host_surface = wgl().current_surface();
    HGLRC host_context = wgl().current_context();
    const bool is_entered = wgl().make_current(surface, context) != 0;
    if (is_entered) {
        work();
    }
    wgl().make_current(host_surface, host_context);
    return is_entered;
}

/// The function that makes one can be asked for only within a context of the old kind.
HGLRC create_core_context(HDC surface) {
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL |
                                                  PFD_DOUBLEBUFFER,
                                       .cColorBits = 24};
    HGLRC old = SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) != 0
                    ? wgl().create(surface)
                    : nullptr;
    if (old == nullptr) {
        return nullptr;
    }
    HGLRC context = nullptr;
    within(surface, old, [&] {
        constexpr int major_version = 0x2091;
        constexpr int minor_version = 0x2092;
        constexpr int profile = 0x9126;
        constexpr int core = 1;
        constexpr std::array attributes{major_version, 3, minor_version, 3, profile, core, 0};
        using Create = HGLRC WINAPI(HDC, HGLRC, const int*);
        if (void* create = reinterpret_cast<void*>(wgl().extension("wglCreateContextAttribsARB"))) {
            context = reinterpret_cast<Create*>(create)(surface, nullptr, attributes.data());
        }
    });
    wgl().destroy(old);
    return context;
}

} // namespace

struct Context::Native {
    HiddenWindow window;
    HGLRC context = nullptr;
};

Result<std::unique_ptr<Context>> Context::create() {
    if (wgl().create == nullptr) {
        return driver_error("opengl32.dll cannot be loaded");
    }
    auto native = std::make_unique<Native>();
    if (HDC surface = native->window.surface()) {
        native->context = create_core_context(surface);
    }
    if (native->context == nullptr) {
        return driver_error("no graphics driver offers OpenGL 3.3");
    }
    return std::make_unique<Context>(std::move(native));
}

Context::Context(std::unique_ptr<Native> native) : native_{std::move(native)} {}

Context::~Context() {
    wgl().destroy(native_->context);
}

Result<> Context::run(const std::function<Result<>()>& work) const {
    Result<> done;
    return within(native_->window.surface(), native_->context, [&] { done = work(); })
               ? done
               : driver_error("the OpenGL context was lost, or is in use on another thread");
}

} // namespace diorama::render

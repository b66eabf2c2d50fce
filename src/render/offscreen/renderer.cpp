#include "diorama/renderer.hpp"

#include "core/try.hpp"
#include "render/gl/driver.hpp"
#include "render/offscreen/canvas.hpp"
#include "render/offscreen/context.hpp"
#include "render/offscreen/read_back.hpp"

#include <algorithm>

namespace diorama {

using namespace render;

struct Renderer::State {
    explicit State(std::unique_ptr<Context> own) : context{std::move(own)} {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
    ~State() {
        const Result<> freed = context->run([this]() -> Result<> {
            canvas.reset();
            return {};
        });
        if (!freed) {
            // Its names would be deleted in whichever context the host has made current.
            std::ignore = canvas.release();
        }
    }

    std::unique_ptr<Context> context;
    std::unique_ptr<Canvas> canvas;
};

Result<Renderer> Renderer::create(const RendererOptions& options) {
    Result<std::unique_ptr<Context>> context = Context::create();
    DIORAMA_TRY(context);
    auto state = std::make_unique<State>(*std::move(context));
    const auto start = [&]() -> Result<> {
        const Result<Driver> driver = ask_driver();
        DIORAMA_TRY(driver);
        state->canvas = std::make_unique<Canvas>(*driver, options.samples > 1 ? 4 : 1);
        return {};
    };
    DIORAMA_TRY(state->context->run(start));
    return Renderer{std::move(state)};
}

Renderer::Renderer(std::unique_ptr<State> state) : state_{std::move(state)} {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::driver() const {
    return state_->canvas->driver().name;
}

Result<Image> Renderer::render(const Frame& frame) {
    Image image;
    DIORAMA_TRY(state_->context->run([&] { return state_->canvas->draw(frame, image); }));
    // Over an opaque background, every blend leaves alpha at one.
    const auto is_clear = [](const View& view) {
        return view.background && view.background->a < 1;
    };
    if (!has_full_background(frame) || std::ranges::any_of(frame.views, is_clear)) {
        straighten_alpha(image);
    }
    return image;
}

} // namespace diorama

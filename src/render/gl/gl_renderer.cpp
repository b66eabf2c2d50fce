#include "diorama/gl_renderer.hpp"

#include "core/try.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/host_state.hpp"
#include "render/gl/pipeline.hpp"

namespace diorama {

struct GlRenderer::State {
    explicit State(const Driver& driver) : pipeline{driver} {}

    render::Pipeline pipeline;
};

Result<GlRenderer> GlRenderer::create() {
    const Result<Driver> driver = render::ask_driver();
    DIORAMA_TRY(driver);
    const render::HostState host;
    return GlRenderer{std::make_unique<State>(*driver)};
}

GlRenderer::GlRenderer(std::unique_ptr<State> state) : state_{std::move(state)} {}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

Result<> GlRenderer::draw(const Frame& frame, const GlTarget& target) {
    DIORAMA_TRY(render::require_context());
    std::optional<render::HostState> host;
    if (!target.owns_context) {
        host.emplace();
    }
    return state_->pipeline.draw(frame, target, render::Pipeline::Extent::part);
}

const Driver& GlRenderer::driver() const {
    return state_->pipeline.driver();
}

} // namespace diorama

#include "render/offscreen/canvas.hpp"

#include "core/try.hpp"
#include "frame/drawn_bounds.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/opengl.hpp"
#include "render/offscreen/read_back.hpp"

namespace diorama::render {
namespace {

/// Premultiplied, and rounded here so that every way of clearing gives the same bytes.
std::array<std::uint8_t, 4> background_of(const Frame& frame) {
    const Color color = frame.views[0].background.value_or(Color{0, 0, 0, 0});
    const auto level = [](float share) {
        return static_cast<std::uint8_t>(std::lrint(core::clamp_finite(share, 0.0F, 1.0F) * 255));
    };
    return {level(color.r * color.a), level(color.g * color.a), level(color.b * color.a),
            level(color.a)};
}

} // namespace

Canvas::Canvas(const Driver& driver, int samples)
    : pipeline_{driver}, framebuffer_{driver, samples},
      clears_textures_{framebuffer_.sampled_textures().has_value() && can_clear_textures()} {}

Result<> Canvas::draw(const Frame& frame, Image& image) {
    DIORAMA_TRY(framebuffer_.resize(frame.width, frame.height));
    Pipeline::Extent extent = Pipeline::Extent::whole;
    const std::optional<Framebuffer::Textures> sampled = framebuffer_.sampled_textures();
    if (is_desktop_gl() && sampled && clears_textures_ && has_full_background(frame)) {
        constexpr std::uint32_t farthest = 0xFFFFFF00;
        glClearTexImage(sampled->color, 0, GL_RGBA, GL_UNSIGNED_BYTE, background_of(frame).data());
        glClearTexImage(sampled->depth, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &farthest);
        extent = Pipeline::Extent::whole_and_cleared;
    }
    DIORAMA_TRY(pipeline_.draw(frame, framebuffer_.target(), extent));
    DIORAMA_TRY(resolve(frame));
    image = read_resolved(framebuffer_);
    return check_for_errors();
}

Result<> Canvas::resolve(const Frame& frame) {
    const std::optional<Framebuffer::Textures> sampled = framebuffer_.sampled_textures();
    if (!is_desktop_gl() || !sampled) {
        framebuffer_.resolve();
        return {};
    }
    if (!resolve_program_) {
        Result<Object> linked = link_resolve_program(driver());
        DIORAMA_TRY(linked);
        resolve_program_ = *std::move(linked);
    }
    framebuffer_.bind_resolved();
    Viewport area{0, 0, frame.width, frame.height};
    if (frame.views.size() == 1 && has_full_background(frame)) {
        area = frame::drawn_area(frame.views[0]);
        const auto [r, g, b, a] = background_of(frame);
        const glm::vec4 color = glm::vec4{r, g, b, a} / 255.0F;
        glClearBufferfv(GL_COLOR, 0, &color.x);
    }
    for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST}) {
        glDisable(capability);
    }
    glViewport(area.x, area.y, area.width, area.height);
    glUseProgram(resolve_program_->id());
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, sampled->color);
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

} // namespace diorama::render

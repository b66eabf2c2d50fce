#include "render/gl/ellipsoids.hpp"

#include "collision/geometry.hpp"
#include "render/gl/blends.hpp"
#include "render/gl/programs.hpp"

#include <glm/matrix.hpp>

namespace diorama::render {
namespace {

/// Around its box on the screen; all of the screen when the box reaches behind the eye.
glm::vec4 rectangle_around(const glm::mat4& sphere_to_clip) {
    core::Bounds seen;
    for (int i = 0; i < 8; ++i) {
        const glm::vec4 corner =
            sphere_to_clip * glm::vec4{collision::corner_of({glm::vec3{-1}, glm::vec3{1}}, i), 1};
        if (corner.w <= 0) {
            return {-1, -1, 1, 1};
        }
        seen.add(glm::vec3{corner} / corner.w);
    }
    return glm::clamp(glm::vec4{seen.low.x, seen.low.y, seen.high.x, seen.high.y}, -1.0F, 1.0F);
}

} // namespace

void EllipsoidProgram::begin(float upward) {
    upward_ = upward;
    sample_offsets_.clear();
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    if (!is_desktop_gl()) {
        // It has no sample mask, and can only part the samples into two halves.
        if (samples > 1) {
            sample_offsets_ = {{-0.25F, -0.25F}, {0.25F, 0.25F}};
        }
        return;
    }
    for (int i = 0; i < samples; ++i) {
        glm::vec2 place;
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, &place.x);
        sample_offsets_.push_back(core::plain(place - 0.5F));
    }
}

/// A fragment shader runs once a pixel, so each sample gets a pass and a ray of its own.
void EllipsoidProgram::draw_samples(const Viewport& viewport) const {
    const GLint shift_at = glGetUniformLocation(program_.id(), "u_shift");
    if (sample_offsets_.empty()) {
        glUniform2f(shift_at, 0, 0);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        return;
    }
    const GLenum masking = is_desktop_gl() ? GL_SAMPLE_MASK : GL_SAMPLE_COVERAGE;
    glEnable(masking);
    for (std::size_t i = 0; i < sample_offsets_.size(); ++i) {
        const glm::vec2 shift = core::to_glm(sample_offsets_[i]) * glm::vec2{2, 2 * upward_} /
                                glm::vec2{viewport.width, viewport.height};
        glUniform2f(shift_at, shift.x, shift.y);
        if (is_desktop_gl()) {
            glSampleMaski(0, 1U << i);
        } else {
            glSampleCoverage(0.5F, i == 0 ? GL_FALSE : GL_TRUE);
        }
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(masking);
}

void EllipsoidProgram::draw(const Item& item, const View& view) const {
    const auto& shape = std::get<Ellipsoid>(item.geometry);
    const auto at = [this](const char* name) { return glGetUniformLocation(program_.id(), name); };
    const auto column = [](Vec3 v, float w) { return glm::vec4{core::to_glm(v), w}; };
    const glm::mat4 to_eye = core::to_glm(view.world_to_eye) *
                             glm::mat4{column(shape.axes[0], 0), column(shape.axes[1], 0),
                                       column(shape.axes[2], 0), column(shape.center, 1)};
    const glm::mat3 to_sphere = glm::inverse(glm::mat3{to_eye});
    const glm::vec4 rectangle = rectangle_around(core::to_glm(view.projection) * to_eye);

    glUseProgram(program_.id());
    glBindVertexArray(no_vertices_.id());
    glDisable(GL_CULL_FACE);
    glUniform1f(at("u_upward"), upward_);
    glUniform4fv(at("u_rectangle"), 1, &rectangle.x);
    glUniformMatrix4fv(at("u_projection"), 1, GL_FALSE, view.projection.elements.data());
    glUniformMatrix3fv(at("u_to_sphere"), 1, GL_FALSE, &to_sphere[0].x);
    glUniform3fv(at("u_center"), 1, &to_eye[3].x);
    set_finish({at("u_color"), at("u_blend"), at("u_levels"), at("u_fog_color"), at("u_fog_range")},
               item.material, view);

    if (shape.inside_only) {
        // Mark where the scene is in front of the far surface. The near one then draws there alone.
        glEnable(GL_STENCIL_TEST);
        glClear(GL_STENCIL_BUFFER_BIT);
        glStencilFunc(GL_ALWAYS, 1, 1);
        glStencilOp(GL_KEEP, GL_REPLACE, GL_KEEP);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glUniform1f(at("u_side"), 1);
        draw_samples(view.viewport);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glStencilFunc(GL_EQUAL, 1, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    }
    glUniform1f(at("u_side"), -1);
    draw_samples(view.viewport);
    glDisable(GL_STENCIL_TEST);
}

} // namespace diorama::render

#include "render/gl/host_state.hpp"

#include "render/gl/driver.hpp"
#include "render/gl/opengl.hpp"
#include "render/gl/shaders.hpp"

namespace diorama::render {
namespace {

template <std::size_t Count>
std::array<GLint, Count> integers(GLenum name) {
    std::array<GLint, Count> values{};
    glGetIntegerv(name, values.data());
    return values;
}

GLint integer(GLenum name) {
    return integers<1>(name)[0];
}

template <std::size_t Count>
std::array<GLfloat, Count> floats(GLenum name) {
    std::array<GLfloat, Count> values{};
    glGetFloatv(name, values.data());
    return values;
}

/// A call for later.
template <class Function, class... Values>
std::function<void()> later(Function function, Values... values) {
    return [=] { function(values...); };
}

template <class Function, class T, std::size_t Count>
std::function<void()> later(Function function, std::array<T, Count> values) {
    return [=] { std::apply(function, values); };
}

void clear_depth_to(float depth) {
    is_desktop_gl() ? glClearDepth(depth) : glClearDepthf(depth);
}

} // namespace

HostState::HostState() {
    // An error that the host left would be taken for ours.
    glGetError();
    save_bindings();
    save_switches();
    save_tests();
    save_blending();
}

HostState::~HostState() {
    for (; !undo_.empty(); undo_.pop_back()) {
        undo_.back()();
    }
}

void HostState::save_bindings() {
    undo_.push_back(later(glActiveTexture, integer(GL_ACTIVE_TEXTURE)));
    for (unsigned unit = 0; unit < unit_count; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        undo_.push_back(later(glBindSampler, unit, integer(GL_SAMPLER_BINDING)));
        undo_.push_back(later(glBindTexture, GL_TEXTURE_2D, integer(GL_TEXTURE_BINDING_2D)));
        undo_.push_back(later(glActiveTexture, GL_TEXTURE0 + unit));
    }
    undo_.insert(
        undo_.end(),
        {later(glUseProgram, integer(GL_CURRENT_PROGRAM)),
         later(glBindVertexArray, integer(GL_VERTEX_ARRAY_BINDING)),
         later(glBindBuffer, GL_ARRAY_BUFFER, integer(GL_ARRAY_BUFFER_BINDING)),
         later(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, integer(GL_PIXEL_UNPACK_BUFFER_BINDING)),
         later(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, integer(GL_DRAW_FRAMEBUFFER_BINDING)),
         later(glViewport, integers<4>(GL_VIEWPORT)),
         later(glScissor, integers<4>(GL_SCISSOR_BOX))});
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (const GLenum name :
         {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
        undo_.push_back(later(glPixelStorei, name, integer(name)));
        glPixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
}

void HostState::save_switches() {
    std::vector<GLenum> switches{GL_BLEND,
                                 GL_CULL_FACE,
                                 GL_DEPTH_TEST,
                                 GL_POLYGON_OFFSET_FILL,
                                 GL_RASTERIZER_DISCARD,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                 GL_SAMPLE_COVERAGE,
                                 GL_SCISSOR_TEST,
                                 GL_STENCIL_TEST};
    undo_.push_back(later(glSampleCoverage, floats<1>(GL_SAMPLE_COVERAGE_VALUE)[0],
                          integer(GL_SAMPLE_COVERAGE_INVERT)));
    if (is_desktop_gl()) {
        switches.insert(switches.end(), {GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB,
                                         GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK});
        for (GLint i = 0; i < integer(GL_MAX_CLIP_DISTANCES); ++i) {
            switches.push_back(GL_CLIP_DISTANCE0 + i);
        }
        GLint sample_mask = 0;
        glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, &sample_mask);
        undo_.push_back(later(glSampleMaski, 0, sample_mask));
        undo_.push_back(later(glPolygonMode, GL_FRONT_AND_BACK, integers<2>(GL_POLYGON_MODE)[0]));
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    for (const GLenum name : switches) {
        undo_.push_back(later(enable, name, glIsEnabled(name) == GL_TRUE));
        glDisable(name);
    }
}

void HostState::save_tests() {
    undo_.insert(undo_.end(), {later(glFrontFace, integer(GL_FRONT_FACE)),
                               later(glCullFace, integer(GL_CULL_FACE_MODE)),
                               later(glDepthFunc, integer(GL_DEPTH_FUNC)),
                               later(glDepthMask, integer(GL_DEPTH_WRITEMASK)),
                               later(clear_depth_to, floats<1>(GL_DEPTH_CLEAR_VALUE)),
                               later(glPolygonOffset, floats<1>(GL_POLYGON_OFFSET_FACTOR)[0],
                                     floats<1>(GL_POLYGON_OFFSET_UNITS)[0]),
                               later(glClearStencil, integer(GL_STENCIL_CLEAR_VALUE))});
    const auto save_stencil = [this](GLenum face, std::array<GLenum, 7> names) {
        const auto [test, reference, mask, fail, depth_fail, pass, write_mask] = names;
        undo_.insert(
            undo_.end(),
            {later(glStencilFuncSeparate, face, integer(test), integer(reference), integer(mask)),
             later(glStencilOpSeparate, face, integer(fail), integer(depth_fail), integer(pass)),
             later(glStencilMaskSeparate, face, integer(write_mask))});
    };
    save_stencil(GL_FRONT,
                 {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
                  GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK});
    save_stencil(GL_BACK, {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK,
                           GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                           GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK});
    glCullFace(GL_BACK);
    clear_depth_to(1);
    glClearStencil(0);
    glStencilMask(~0U);
}

void HostState::save_blending() {
    undo_.insert(undo_.end(),
                 {later(glBlendFuncSeparate, integer(GL_BLEND_SRC_RGB), integer(GL_BLEND_DST_RGB),
                        integer(GL_BLEND_SRC_ALPHA), integer(GL_BLEND_DST_ALPHA)),
                  later(glBlendEquationSeparate, integer(GL_BLEND_EQUATION_RGB),
                        integer(GL_BLEND_EQUATION_ALPHA)),
                  later(glColorMask, integers<4>(GL_COLOR_WRITEMASK)),
                  later(glClearColor, floats<4>(GL_COLOR_CLEAR_VALUE))});
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

} // namespace diorama::render

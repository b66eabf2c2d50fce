#include "render/ellipsoids.hpp"

#include "collision/geometry.hpp"
#include "core/try.hpp"
#include "render/blends.hpp"
#include "render/programs.hpp"

#include <glm/matrix.hpp>

namespace diorama::render {
namespace {

constexpr const char* vertex_source = R"(
uniform vec4 u_rectangle;
out vec2 v_screen;

void main() {
    v_screen = mix(u_rectangle.xy, u_rectangle.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(v_screen.x, -v_screen.y, 0.0, 1.0);
}
)";

constexpr const char* fragment_source = R"(
uniform mat4 u_projection;
uniform mat3 u_to_sphere; // From the eye's space to the one in which it is a unit sphere.
uniform vec3 u_center;
uniform vec2 u_shift;
uniform float u_side; // -1 for the near surface, 1 for the far.
uniform sampler2D u_base;
uniform vec4 u_color;
uniform vec4 u_blend;
uniform vec2 u_fade;
uniform vec3 u_fog_color;
uniform vec2 u_fog_range;

in vec2 v_screen;
out vec4 o_color;

void main() {
    vec3 ray = vec3((v_screen + u_shift) / vec2(u_projection[0][0], u_projection[1][1]), -1.0);
    // Measured from the ray's nearest point to the centre, which keeps a far disc precise.
    float start = dot(u_center, ray) / dot(ray, ray);
    vec3 from = u_to_sphere * (ray * start - u_center);
    vec3 along = u_to_sphere * ray;
    float nearest = -dot(from, along) / dot(along, along);
    vec3 passing = from + along * nearest;
    float room = 1.0 - dot(passing, passing);
    float reach = u_side * sqrt(max(room, 0.0) / dot(along, along));

    vec3 place = ray * (start + nearest + reach);
    vec4 clip = u_projection * vec4(place, 1.0);
    if (room < 0.0 || clip.z < -clip.w) {
        discard;
    }
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;

    vec3 normal = normalize((passing + along * reach) * u_to_sphere);
    vec4 color = min(textureLod(u_base, normal.xy * vec2(0.5, -0.5) + 0.5, 0.0) * u_color, 1.0);
    color.rgb = mix(color.rgb, u_fog_color, clamp((length(place) - u_fog_range.x) * u_fog_range.y, 0.0, 1.0));
    vec2 terms = (u_blend.xz + u_blend.yw * color.a) * u_fade.x;
    o_color = vec4(mix(vec3(u_fade.y), color.rgb, terms.x), terms.y);
}
)";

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

Result<EllipsoidProgram> EllipsoidProgram::compile(int samples) {
    const Result<unsigned> id = link_program("#version 330 core\n", vertex_source, fragment_source);
    DIORAMA_TRY(id);
    return EllipsoidProgram{*id, samples};
}

EllipsoidProgram::EllipsoidProgram(unsigned id, int samples) : id_{id}, sample_offsets_(samples) {
    glGenVertexArrays(1, &no_vertices_);
    for (int i = 0; i < samples && samples > 1; ++i) {
        glm::vec2 position;
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, &position.x);
        sample_offsets_[i] = core::plain(position - 0.5F);
    }
}

/// A fragment shader runs once a pixel, so each sample gets a pass and a ray of its own.
void EllipsoidProgram::draw_samples(const Viewport& viewport) const {
    glEnable(GL_SAMPLE_MASK);
    for (std::size_t i = 0; i < sample_offsets_.size(); ++i) {
        const glm::vec2 shift = core::to_glm(sample_offsets_[i]) * glm::vec2{2, -2} /
                                glm::vec2{viewport.width, viewport.height};
        glUniform2f(glGetUniformLocation(id_, "u_shift"), shift.x, shift.y);
        glSampleMaski(0, 1U << i);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_SAMPLE_MASK);
}

void EllipsoidProgram::draw(const Item& item, const View& view) const {
    const auto& shape = std::get<Ellipsoid>(item.geometry);
    const auto at = [this](const char* name) { return glGetUniformLocation(id_, name); };
    const auto column = [](Vec3 v, float w) { return glm::vec4{core::to_glm(v), w}; };
    const glm::mat4 to_eye = core::to_glm(view.world_to_eye) *
                             glm::mat4{column(shape.axes[0], 0), column(shape.axes[1], 0),
                                       column(shape.axes[2], 0), column(shape.center, 1)};
    const glm::mat3 to_sphere = glm::inverse(glm::mat3{to_eye});
    const glm::vec4 rectangle = rectangle_around(core::to_glm(view.projection) * to_eye);

    glUseProgram(id_);
    glBindVertexArray(no_vertices_);
    glDisable(GL_CULL_FACE);
    glUniform4fv(at("u_rectangle"), 1, &rectangle.x);
    glUniformMatrix4fv(at("u_projection"), 1, GL_FALSE, view.projection.elements.data());
    glUniformMatrix3fv(at("u_to_sphere"), 1, GL_FALSE, &to_sphere[0].x);
    glUniform3fv(at("u_center"), 1, &to_eye[3].x);
    set_finish({at("u_color"), at("u_blend"), at("u_fade"), at("u_fog_color"), at("u_fog_range")},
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

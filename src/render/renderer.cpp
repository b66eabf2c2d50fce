#include "diorama/renderer.hpp"

#include "core/math.hpp"
#include "core/try.hpp"
#include "render/blends.hpp"
#include "render/context.hpp"
#include "render/ellipsoids.hpp"
#include "render/mesh_pool.hpp"
#include "render/repeats.hpp"
#include "render/shaders.hpp"
#include "render/target.hpp"
#include "render/uploads.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama {
namespace {

using namespace render;

void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

void set_fixed_state(const Material& material) {
    enable(GL_CULL_FACE, !material.two_sided);
    glDepthFunc(material.depth_test ? GL_LEQUAL : GL_ALWAYS);
    glDepthMask(material.depth_write ? GL_TRUE : GL_FALSE);
    enable(GL_BLEND, material.blend != Blend::opaque || material.opacity < 1);
    const BlendRecipe& recipe = recipe_of(material.blend);
    glBlendFuncSeparate(recipe.source, recipe.destination, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void clear(std::optional<Color> background) {
    const Color color = background.value_or(Color{});
    glClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | (background ? GL_COLOR_BUFFER_BIT : 0));
}

bool fills(const View& view, const Frame& frame) {
    const Viewport& area = view.viewport;
    return area.x == 0 && area.y == 0 && area.width == frame.width && area.height == frame.height;
}

Variant variant_of(const Item& item) {
    if (!std::holds_alternative<MeshRange>(item.geometry)) {
        return Variant::loose;
    }
    constexpr std::array variants{Variant::mesh, Variant::physical, Variant::layered};
    constexpr std::array lightmapped{Variant::lightmapped, Variant::physical,
                                     Variant::layered_lightmapped};
    const Material& material = item.material;
    return (material.lit && material.lightmap ? lightmapped : variants)[material.more.index()];
}

std::string gl_string(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

} // namespace

/// Made and used with its context current.
struct Renderer::State {
    State(std::unique_ptr<Context> own, int samples)
        : context{std::move(own)}, driver{gl_string(GL_RENDERER) + ", " + gl_string(GL_VERSION)},
          target{samples} {}

    /// Compiles it on first use.
    Result<const Program*> program(Variant variant, bool with_lamps);
    Result<> draw(const View& view);
    Result<> draw(const Item& item, const View& view);
    Result<> draw_ellipsoid(const Item& item, const View& view);
    void draw(const Item& item, const View& view, const Program& program);

    std::unique_ptr<Context> context;
    std::string driver;
    Target target;
    Uploads uploads;
    MeshPool meshes;
    Lamps lamps;
    std::array<std::optional<Program>, 2 * variant_count> programs;
    std::optional<EllipsoidProgram> ellipsoids;
    const Program* in_use = nullptr;
};

Result<const Program*> Renderer::State::program(Variant variant, bool with_lamps) {
    std::optional<Program>& slot =
        programs[static_cast<std::size_t>(variant) + (with_lamps ? variant_count : 0)];
    if (!slot) {
        const Result<Program> compiled = Program::compile(variant, with_lamps);
        DIORAMA_TRY(compiled);
        slot = *compiled;
    }
    return &*slot;
}

void Renderer::State::draw(const Item& item, const View& view, const Program& program) {
    const Material& material = item.material;
    set_fixed_state(material);
    program.set_item(item, view);
    uploads.bind(material.base, base_unit);
    if (material.lightmap != nullptr) {
        uploads.bind({material.lightmap}, lightmap_unit);
    }
    if (const auto* maps = std::get_if<PhysicalMaps>(&material.more)) {
        uploads.bind(maps->normal, normal_unit);
        uploads.bind(maps->orm, orm_unit);
        uploads.bind(maps->emissive, emissive_unit);
        uploads.bind(maps->environment, environment_unit);
    } else if (const auto* layers = std::get_if<Layers>(&material.more)) {
        uploads.bind(layers->second, second_unit);
        uploads.bind(layers->third, third_unit);
    }
    const auto* range = std::get_if<MeshRange>(&item.geometry);
    const glm::mat4 transform =
        range ? core::to_glm(view.copies[range->first_copy].transform) : glm::mat4{1};
    if (view.lights.size() > most_lights && triangle_count(view, item) > 0) {
        program.set_lights(view.lights, range ? glm::vec3{transform[3]}
                                              : core::to_glm(triangle(view, item, 0)[0].position));
    }
    if (!view.lamps.empty()) {
        program.set_lamps(lamps.reaching(view, item));
    }

    // The picture is drawn upside down, which turns the winding, as does a mirrored instance.
    glFrontFace(glm::determinant(glm::mat3{transform}) < 0 ? GL_CCW : GL_CW);
    if (range != nullptr) {
        meshes.draw(view, *range);
        return;
    }
    const auto* sprites = std::get_if<SpriteRange>(&item.geometry);
    const std::size_t first = sprites ? view.vertices.size() + std::size_t{6} * sprites->first
                                      : std::get<TriangleRange>(item.geometry).first;
    uploads.bind_loose_vertices();
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first),
                 static_cast<GLsizei>(3 * triangle_count(view, item)));
}

Result<> Renderer::State::draw_ellipsoid(const Item& item, const View& view) {
    if (!ellipsoids) {
        Result<EllipsoidProgram> compiled = EllipsoidProgram::compile(target.samples());
        DIORAMA_TRY(compiled);
        ellipsoids = *std::move(compiled);
    }
    set_fixed_state(item.material);
    uploads.bind(item.material.base, base_unit);
    ellipsoids->draw(item, view);
    return {};
}

Result<> Renderer::State::draw(const Item& item, const View& view) {
    if (std::holds_alternative<Ellipsoid>(item.geometry)) {
        in_use = nullptr;
        return draw_ellipsoid(item, view);
    }
    const Result<const Program*> needed = program(variant_of(item), !view.lamps.empty());
    DIORAMA_TRY(needed);
    if (*needed != in_use) {
        in_use = *needed;
        in_use->use();
        in_use->set_view(view);
    }
    draw(item, view, **needed);
    return {};
}

Result<> Renderer::State::draw(const View& view) {
    uploads.load(view);
    meshes.load(view);
    lamps.load(view);
    in_use = nullptr;
    // Otherwise each instance has lights of its own.
    const bool lit_alike = view.lights.size() <= most_lights && view.lamps.empty();
    for (const Pass pass : all_passes) {
        enable(GL_POLYGON_OFFSET_FILL, pass == Pass::decal);
        for (std::span<const Item> items = view.items(pass); !items.empty();) {
            const Repeat repeat =
                pass == Pass::solid && lit_alike ? repeat_at(view, items) : Repeat{};
            for (Item item : items.first(repeat.items)) {
                if (repeat.times > 1) {
                    std::get<MeshRange>(item.geometry).copy_count = repeat.times;
                }
                DIORAMA_TRY(draw(item, view));
            }
            items = items.subspan(repeat.items * repeat.times);
        }
    }
    return {};
}

Result<Renderer> Renderer::create(const RendererOptions& options) {
    Result<std::unique_ptr<Context>> context = Context::create();
    DIORAMA_TRY(context);
    const Context::Current current{**context};
    if (!current) {
        return driver_error("the OpenGL context cannot be used without a window");
    }
    glEnable(GL_DEPTH_TEST);
    glPolygonOffset(-1, -64);
    return Renderer{std::make_unique<State>(*std::move(context), options.samples > 1 ? 4 : 1)};
}

Renderer::Renderer(std::unique_ptr<State> state) : state_{std::move(state)} {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::driver() const {
    return state_->driver;
}

Result<Image> Renderer::render(const Frame& frame) {
    const Context::Current current{*state_->context};
    if (!current) {
        return driver_error("the OpenGL context was lost, or is in use on another thread");
    }
    DIORAMA_TRY(state_->target.begin(frame.width, frame.height));
    state_->uploads.free_unowned();
    state_->meshes.free_unowned();

    glDisable(GL_SCISSOR_TEST);
    const bool covered =
        !frame.views.empty() && frame.views[0].background && fills(frame.views[0], frame);
    if (!covered) {
        clear(Color{0, 0, 0, 0});
    }
    for (const View& view : frame.views) {
        const Viewport& area = view.viewport;
        if (area.width <= 0 || area.height <= 0) {
            continue;
        }
        glViewport(area.x, area.y, area.width, area.height);
        glScissor(area.x, area.y, area.width, area.height);
        enable(GL_SCISSOR_TEST, !fills(view, frame));
        clear(view.background);
        DIORAMA_TRY(state_->draw(view));
    }
    glDisable(GL_SCISSOR_TEST);

    Image image = state_->target.read();
    if (const GLenum status = glGetError(); status != GL_NO_ERROR) {
        return driver_error(fmt::format("drawing failed with OpenGL status {:#x}", status));
    }
    // Over an opaque background, every blend leaves alpha at one.
    const auto is_clear = [](const View& view) {
        return view.background && view.background->a < 1;
    };
    if (!covered || std::ranges::any_of(frame.views, is_clear)) {
        straighten_alpha(image);
    }
    return image;
}

} // namespace diorama

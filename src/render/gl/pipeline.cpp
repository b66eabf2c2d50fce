#include "render/gl/pipeline.hpp"

#include "core/math.hpp"
#include "core/try.hpp"
#include "render/gl/blends.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/opengl.hpp"
#include "render/gl/repeats.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::render {
namespace {

/// Until something has written a depth, the test can only pass, and a software driver is a fifth
/// faster without it.
void set_fixed_state(const Material& material, bool has_depths = true) {
    enable(GL_DEPTH_TEST, has_depths);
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

bool fills(const Viewport& area, const Frame& frame) {
    return area.x == 0 && area.y == 0 && area.width == frame.width && area.height == frame.height;
}

} // namespace

bool has_full_background(const Frame& frame) {
    return !frame.views.empty() && frame.views[0].background &&
           fills(frame.views[0].viewport, frame);
}

Result<> Pipeline::use_program(ShaderKey key, const View& view) {
    if (in_use_ != nullptr && key == key_in_use_) {
        return {};
    }
    if (!programs_.contains(key)) {
        Result<Object> linked = link_surface_program(driver_, key);
        DIORAMA_TRY(linked);
        programs_.emplace(key, *std::move(linked));
    }
    in_use_ = &programs_.at(key);
    key_in_use_ = key;
    in_use_->use();
    in_use_->set_view(view, upward_);
    in_use_->set_lights(plain_lights_, core::to_glm(view.camera.target));
    if (key[map_lights_feature] || key[fog_volumes_feature]) {
        in_use_->set_atmosphere(volumes_->fogs(), volumes_->shadow_layout());
    }
    return {};
}

void Pipeline::bind_textures(const Material& material, ShaderKey key) {
    uploads_.bind(material.base, base_unit);
    if (key[normal_map_feature]) {
        uploads_.bind(material.normal_map, normal_unit);
    }
    if (key[emissive_map_feature]) {
        uploads_.bind(material.emissive_map, emissive_unit);
    }
    if (key[specular_map_feature]) {
        Sampler specular = material.base;
        specular.texture = material.specular_map;
        uploads_.bind(specular, specular_unit);
    }
    if (key[lightmap_feature]) {
        uploads_.bind({material.lightmap}, lightmap_unit);
    }
    if (material.physical) {
        uploads_.bind(material.physical->orm, orm_unit);
        uploads_.bind(material.physical->environment, environment_unit);
        uploads_.bind(material.factors ? material.factors->occlusion_map : Sampler{},
                      occlusion_unit);
    }
    if (material.layers) {
        uploads_.bind(material.layers->second, second_unit);
        uploads_.bind(material.layers->third, third_unit);
        for (unsigned i = 0; key[stacked_feature] && i < material.layers->stack->size(); ++i) {
            uploads_.bind((*material.layers->stack)[i], TextureUnit{stack_unit + i});
        }
    }
}

Result<> Pipeline::draw_surface(const Item& item, const View& view) {
    const ShaderKey key = key_of(item, features_);
    DIORAMA_TRY(use_program(key, view));
    has_depths_ = has_depths_ || item.material.depth_write;
    set_fixed_state(item.material, has_depths_);
    in_use_->set_item(item, view);
    bind_textures(item.material, key);

    const auto* range = std::get_if<MeshRange>(&item.geometry);
    const glm::mat4 transform =
        range ? core::to_glm(view.copies[range->first_copy].transform) : glm::mat4{1};
    if (plain_lights_.size() > most_lights && triangle_count(view, item) > 0) {
        in_use_->set_lights(plain_lights_, range
                                               ? glm::vec3{transform[3]}
                                               : core::to_glm(triangle(view, item, 0)[0].position));
    }
    if (key[volumes_feature]) {
        in_use_->set_volumes(volumes_->reaching(view, item));
    }

    // A picture that is upside down turns the winding, as does a mirrored instance.
    const bool is_mirrored = glm::determinant(glm::mat3{transform}) < 0;
    glFrontFace(is_mirrored == (upward_ < 0) ? GL_CCW : GL_CW);
    draw_geometry(item, view);
    return {};
}

Result<> Pipeline::draw_casters(const View& view, const glm::mat4& to_clip,
                                std::span<const Item* const> items) {
    View lens;
    lens.projection = core::plain(to_clip);
    const float upward = std::exchange(upward_, 1);
    glDisable(GL_POLYGON_OFFSET_FILL);
    set_fixed_state({.two_sided = true});
    in_use_ = nullptr;
    for (const Item* item : items) {
        const Material& own = item->material;
        const Item plain{item->geometry,
                         {.base = own.base,
                          .color = own.color,
                          .uv = own.uv,
                          .alpha_cutoff = own.alpha_cutoff,
                          .lit = false}};
        ShaderKey key = key_of(plain, {});
        key[depth_only_feature] = !(own.alpha_cutoff > 0);
        DIORAMA_TRY(use_program(key, lens));
        if (!key[depth_only_feature]) {
            in_use_->set_item(plain, lens);
            uploads_.bind(own.base, base_unit);
        }
        draw_geometry(plain, view);
    }
    upward_ = upward;
    return {};
}

void Pipeline::draw_geometry(const Item& item, const View& view) {
    if (const auto* range = std::get_if<MeshRange>(&item.geometry)) {
        return meshes_.draw(view, *range);
    }
    const auto* sprites = std::get_if<SpriteRange>(&item.geometry);
    const std::size_t first = sprites ? view.vertices.size() + std::size_t{6} * sprites->first
                                      : std::get<TriangleRange>(item.geometry).first;
    uploads_.bind_loose_vertices();
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first),
                 static_cast<GLsizei>(3 * triangle_count(view, item)));
}

Result<> Pipeline::draw_ellipsoid(const Item& item, const View& view) {
    if (!ellipsoids_) {
        Result<Object> linked = link_ellipsoid_program(driver_);
        DIORAMA_TRY(linked);
        ellipsoids_.emplace(*std::move(linked));
    }
    if (!std::exchange(ellipsoids_begun_, true)) {
        ellipsoids_->begin(upward_);
    }
    in_use_ = nullptr;
    has_depths_ = true;
    set_fixed_state(item.material);
    uploads_.bind(item.material.base, base_unit);
    ellipsoids_->draw(item, view);
    return {};
}

Result<> Pipeline::draw(const View& view, LightVolumes& volumes, const std::function<void()>& aim) {
    DIORAMA_TRY(uploads_.load(view));
    meshes_.load(view);
    volumes_ = &volumes;
    DIORAMA_TRY(
        volumes.load(view, [&](const glm::mat4& to_clip, std::span<const Item* const> items) {
            return draw_casters(view, to_clip, items);
        }));
    aim();
    features_ = volumes.features();
    features_[fog_feature] = view.fog.has_value();
    // If one mesh discards then all do, since a second program is slow to compile.
    features_[discard_feature] =
        std::ranges::any_of(view.passes, [](const std::vector<Item>& items) {
            return std::ranges::any_of(items, [](const Item& item) {
                return std::holds_alternative<MeshRange>(item.geometry) &&
                       needs_discard(item.material);
            });
        });
    plain_lights_.clear();
    std::ranges::copy_if(view.lights, std::back_inserter(plain_lights_),
                         [](const Light& light) { return !light.volume; });
    ellipsoids_begun_ = false;
    in_use_ = nullptr;

    // Otherwise each instance has lights of its own.
    const bool lit_alike =
        plain_lights_.size() <= most_lights && !volumes.features()[volumes_feature];
    for (const Pass pass : all_passes) {
        enable(GL_POLYGON_OFFSET_FILL, pass == Pass::decal);
        for (std::span<const Item> items = view.items(pass); !items.empty();) {
            const Repeat repeat =
                pass == Pass::solid && lit_alike ? repeat_at(view, items) : Repeat{};
            for (Item item : items.first(repeat.items)) {
                if (repeat.times > 1) {
                    std::get<MeshRange>(item.geometry).copy_count = repeat.times;
                }
                DIORAMA_TRY(std::holds_alternative<Ellipsoid>(item.geometry)
                                ? draw_ellipsoid(item, view)
                                : draw_surface(item, view));
            }
            items = items.subspan(repeat.items * repeat.times);
        }
    }
    return {};
}

Result<> Pipeline::draw(const Frame& frame, const GlTarget& target, Extent extent) {
    uploads_.free_unowned();
    meshes_.free_unowned();
    upward_ = target.top_row_first ? -1 : 1;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    glPolygonOffset(-1, -64);

    const auto confine_to = [&](const Viewport& area) {
        const int x = target.x + area.x;
        const int y =
            target.y + (target.top_row_first ? area.y : frame.height - area.y - area.height);
        glViewport(x, y, area.width, area.height);
        glScissor(x, y, area.width, area.height);
        enable(GL_SCISSOR_TEST, extent == Extent::part || !fills(area, frame));
    };
    if (!has_full_background(frame) && !target.keep_contents) {
        confine_to({0, 0, frame.width, frame.height});
        clear(Color{0, 0, 0, 0});
    }
    for (const View& view : frame.views) {
        if (view.viewport.width <= 0 || view.viewport.height <= 0) {
            continue;
        }
        confine_to(view.viewport);
        const bool is_first = &view == frame.views.data();
        has_depths_ = is_first && target.keep_contents;
        if (!has_depths_ && !(is_first && extent == Extent::whole_and_cleared)) {
            clear(view.background);
        }
        const auto aim = [&] {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
            confine_to(view.viewport);
        };
        for (const View& backdrop : view.backdrop) {
            DIORAMA_TRY(draw(backdrop, volumes_by_depth_[1], aim));
            clear(std::nullopt);
        }
        DIORAMA_TRY(draw(view, volumes_by_depth_[0], aim));
    }
    glDisable(GL_SCISSOR_TEST);
    return check_for_errors();
}

} // namespace diorama::render

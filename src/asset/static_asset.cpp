#include "asset/static_asset.hpp"

#include "asset/collider.hpp"
#include "asset/part_kind.hpp"
#include "collision/triangle_set.hpp"
#include "core/gamma.hpp"
#include "frame/meshes.hpp"
#include "frame/view_builder.hpp"
#include "model/flatten.hpp"

#include <algorithm>
#include <unordered_map>

namespace diorama::asset {
namespace {

using core::to_glm;

/// A batch spans about a room, in map units, unless that would make very many.
constexpr float batch_size = 512;
constexpr float most_batches_across = 16;
constexpr std::size_t fewest_to_split = 8;

struct Face {
    const model::Surface* surface = nullptr;
    std::array<std::uint32_t, 3> corners{};
    glm::vec3 middle{0};
};

struct Batch {
    std::size_t look = 0;
    std::shared_ptr<const Mesh> mesh;
    core::Bounds bounds;
};

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * core::clamp_finite(share, 0.0F, 1.0F)));
}

/// The share of the key light that a wall gets.
float shade_of(glm::vec3 normal) {
    return glm::dot(normal * normal, glm::vec3{1, 0.85F, normal.z > 0 ? 0.92F : 0.72F});
}

bool is_in_sight(const core::Bounds& box, const glm::mat4& to_clip) {
    unsigned beyond_all = ~0U; // A bit for each side of the frustum.
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec4 at = to_clip * glm::vec4{collision::corner_of(box, corner), 1};
        beyond_all &= (at.x < -at.w ? 1U : 0U) | (at.x > at.w ? 2U : 0U) |
                      (at.y < -at.w ? 4U : 0U) | (at.y > at.w ? 8U : 0U) | (at.w < 0 ? 16U : 0U);
    }
    return beyond_all == 0;
}

class StaticAsset final : public Asset, public Collider {
public:
    StaticAsset(ModelInfo info, StaticShape shape);

    const ModelInfo& info() const override { return info_; }
    bool reads_parameters() const override {
        return std::ranges::any_of(looks_, &SurfaceMaterial::reads_parameters);
    }
    Footprint footprint() const override { return footprint_; }
    std::unique_ptr<Instance> instantiate(const Setup& setup) const override;

    void collect(const core::Bounds& box, std::vector<Triangle>& triangles) const override {
        solid_->collect(box, triangles);
    }
    std::optional<collision::Hit> cast(const collision::Ray& ray) const override {
        std::optional<collision::Hit> hit = solid_->cast(ray);
        if (hit) {
            hit->material = solid_materials_[hit->triangle];
        }
        return hit;
    }
    std::optional<float> water_height(glm::vec3 /*point*/) const override { return {}; }
    std::optional<core::Bounds> extent() const override { return solid_extent_; }

    bool is_solid() const { return solid_.has_value(); }
    const core::Bounds& bounds() const { return bounds_; }
    void draw(const Drawing& drawing, frame::ViewBuilder& view) const;

private:
    void split(std::size_t look, std::span<Face> faces, float size);
    void add_batch(std::size_t look, std::span<const Face> faces);
    /// For a batch that is not drawn.
    void add_caster(const Batch& batch, const Drawing& drawing, frame::ViewBuilder& view) const;

    ModelInfo info_;
    std::vector<SurfaceMaterial> looks_;
    bool architecture_;
    std::vector<Batch> batches_;
    std::optional<collision::TriangleSet> solid_;
    std::vector<int> solid_materials_; ///< By triangle.
    core::Bounds solid_extent_;
    core::Bounds bounds_; ///< Of what is drawn.
    Footprint footprint_;
};

class StaticInstance final : public Instance {
public:
    explicit StaticInstance(const StaticAsset& asset) : asset_{asset} {}

    void play(const Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }
    const Collider* collider() const override { return asset_.is_solid() ? &asset_ : nullptr; }

    std::optional<core::Bounds> bounds(Time /*time*/) const override {
        return asset_.bounds().empty() ? std::nullopt : std::optional{asset_.bounds()};
    }
    std::optional<frame::DrawCounts> count_draw_data(const Drawing& /*drawing*/,
                                                     bool /*effects*/) const override {
        return frame::DrawCounts{};
    }

    void draw(const Drawing& drawing, frame::ViewBuilder& view) const override {
        if (!drawing.ended) {
            asset_.draw(drawing, view);
        }
    }

private:
    const StaticAsset& asset_;
};

StaticAsset::StaticAsset(ModelInfo info, StaticShape shape)
    : info_{std::move(info)}, looks_{std::move(shape.looks)}, architecture_{shape.architecture} {
    std::vector<std::vector<Face>> faces(looks_.size());
    std::vector<Triangle> solid;
    core::Bounds bounds;
    const std::size_t seen = shape.surfaces.size();
    std::ranges::move(shape.unseen, std::back_inserter(shape.surfaces));
    for (std::size_t number = 0; number < shape.surfaces.size(); ++number) {
        model::Surface& surface = shape.surfaces[number];
        model::transform(surface, to_glm(info_.to_stage));
        const SurfaceMaterial& look = looks_[surface.material];
        for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
            Face face{&surface};
            Triangle triangle{};
            for (std::size_t i = 0; i < 3; ++i) {
                face.corners[i] = surface.indices[first + i];
                triangle[i] = surface.vertices[face.corners[i]].position;
                face.middle += triangle[i] / 3.0F;
                if (look.solid) {
                    solid_extent_.add(triangle[i]);
                }
            }
            if (look.solid) {
                solid.push_back(triangle);
                solid_materials_.push_back(static_cast<int>(surface.material));
            }
            if ((!look.passes.empty() || look.is_unseen_caster) && number < seen) {
                faces[surface.material].push_back(face);
                bounds.add(face.middle);
            }
        }
    }
    const float size =
        std::max(batch_size / info_.map_units, glm::length(bounds.size()) / most_batches_across);
    for (std::size_t look = 0; look < faces.size(); ++look) {
        if (!faces[look].empty()) {
            split(look, faces[look], size);
        }
    }
    if (!solid.empty()) {
        footprint_.shared += solid_.emplace(std::move(solid)).bytes();
    }
}

void StaticAsset::split(std::size_t look, std::span<Face> faces, float size) {
    core::Bounds box;
    for (const Face& face : faces) {
        box.add(face.middle);
    }
    const glm::vec3 extent = box.size();
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
    std::size_t low = 0;
    if (extent[axis] > size && faces.size() > fewest_to_split) {
        const float middle = box.center()[axis];
        low = std::stable_partition(faces.begin(), faces.end(),
                                    [&](const Face& face) { return face.middle[axis] < middle; }) -
              faces.begin();
    }
    if (low == 0 || low == faces.size()) {
        add_batch(look, faces);
        return;
    }
    split(look, faces.first(low), size);
    split(look, faces.subspan(low), size);
}

void StaticAsset::add_batch(std::size_t look, std::span<const Face> faces) {
    auto mesh = std::make_shared<Mesh>();
    std::unordered_map<const model::Vertex*, std::uint32_t> numbers;
    for (const Face& face : faces) {
        for (const std::uint32_t index : face.corners) {
            const model::Vertex* corner = &face.surface->vertices[index];
            const auto [number, is_new] = numbers.try_emplace(corner, mesh->vertices.size());
            mesh->indices.push_back(number->second);
            if (is_new) {
                const float shade = architecture_ ? shade_of(corner->normal) : 1;
                mesh->vertices.push_back(drawn_vertex(*face.surface, index));
                mesh->vertices.back().light[3] = byte_of(shade);
            }
        }
    }
    frame::measure(*mesh);
    // The driver keeps a copy of the mesh.
    footprint_.shared +=
        2 * (std::span{mesh->vertices}.size_bytes() + std::span{mesh->indices}.size_bytes());
    footprint_.each_instance += looks_[look].passes.size() * Footprint::of_item;
    batches_.push_back({look, mesh, to_glm(mesh->bounds)});
    bounds_.add(batches_.back().bounds.low);
    bounds_.add(batches_.back().bounds.high);
}

std::unique_ptr<Instance> StaticAsset::instantiate(const Setup& /*setup*/) const {
    return std::make_unique<StaticInstance>(*this);
}

void StaticAsset::add_caster(const Batch& batch, const Drawing& drawing,
                             frame::ViewBuilder& view) const {
    const std::vector<MaterialPass>& passes = looks_[batch.look].passes;
    Material material = passes.empty() ? Material{} : passes[0].material;
    if (material.shadows == Shadows::none || (!passes.empty() && passes[0].pass != Pass::solid) ||
        !view.may_cast_shadow(collision::transformed(batch.bounds, drawing.transform)) ||
        (!passes.empty() && passes[0].animate && !passes[0].animate(drawing, material))) {
        return;
    }
    material.shadows = Shadows::only;
    view.add(
        Pass::solid,
        {view.add_part(frame::whole(*batch.mesh), view.add_copy(drawing.transform)), material});
}

void StaticAsset::draw(const Drawing& drawing, frame::ViewBuilder& view) const {
    const glm::mat4& transform = drawing.transform;
    if (architecture_) {
        view.fix_key_light();
    }
    const glm::mat4 to_clip = view.world_to_clip() * transform;
    thread_local std::vector<std::pair<float, std::size_t>> seen; // Depth and batch.
    seen.clear();
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        const auto& [look, mesh, bounds] = batches_[i];
        if (looks_[look].passes.empty() || !drawing.in_sight ||
            (view.options().culling != Culling::none && !is_in_sight(bounds, to_clip))) {
            if (!looks_[look].passes.empty()) {
                view.skip({.kind = surface_part.name, .index = static_cast<int>(look)},
                          "it is out of sight");
            }
            if (drawing.in_sight) {
                add_caster(batches_[i], drawing, view);
            }
            continue;
        }
        // What is solid goes from the front, to hide most; the rest from the back.
        const float depth =
            view.viewpoint().depth_of(core::transform_point(transform, bounds.center()));
        seen.emplace_back(looks_[look].passes.front().pass == Pass::solid ? depth : -depth, i);
    }
    if (seen.empty()) {
        return;
    }
    std::ranges::sort(seen);
    const std::uint32_t copy = view.add_copy(transform);
    for (const auto& [depth, index] : seen) {
        const Batch& batch = batches_[index];
        const MeshRange range = view.add_part(frame::whole(*batch.mesh), copy);
        Source source{.kind = surface_part.name, .index = static_cast<int>(batch.look)};
        for (const MaterialPass& pass : looks_[batch.look].passes) {
            ++source.layer;
            pass.draw({range, {}, source}, drawing, view);
        }
    }
}

} // namespace

void MaterialPass::draw(Item item, const Drawing& drawing, frame::ViewBuilder& view) const {
    item.material = material;
    if (animate && !animate(drawing, item.material)) {
        return view.skip(item.source, "its condition does not hold");
    }
    if (view.options().lighting) {
        item.material.color =
            core::plain(to_glm(item.material.color) * glm::vec4{glm::vec3{dimming}, 1});
    }
    view.add(pass, item);
}

Vertex drawn_vertex(const model::Surface& surface, std::size_t index) {
    const model::Vertex& source = surface.vertices[index];
    Vertex vertex{.position = core::plain(source.position),
                  .normal = core::plain(source.normal),
                  .uv = {core::plain(source.uv)}};
    if (!surface.more_uv_sets.empty()) {
        vertex.uv[1] = core::plain(surface.more_uv_sets[0][index]);
    }
    if (!surface.tangents.empty()) {
        vertex.tangent = std::bit_cast<std::array<float, 4>>(surface.tangents[index]);
    }
    if (!surface.color_sets.empty()) {
        const glm::vec4 linear = surface.color_sets[0][index];
        const glm::vec3 shown = core::to_display(linear);
        vertex.color = {byte_of(shown.r), byte_of(shown.g), byte_of(shown.b), byte_of(linear.a)};
    }
    return vertex;
}

std::shared_ptr<const Asset> static_asset(ModelInfo info, StaticShape shape) {
    return std::make_shared<StaticAsset>(std::move(info), std::move(shape));
}

} // namespace diorama::asset

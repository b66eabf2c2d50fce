#include "asset/rigged_asset.hpp"

#include "asset/names.hpp"
#include "asset/part_kind.hpp"
#include "asset/rig.hpp"
#include "core/gamma.hpp"
#include "frame/meshes.hpp"
#include "model/clips.hpp"
#include "model/flatten.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace diorama::asset {
namespace {

using core::plain;
using core::to_glm;

constexpr std::size_t most_lights = 256;

/// One surface of a mesh that moves.
struct Piece {
    std::size_t look = 0;
    std::shared_ptr<const Mesh> mesh;
};

/// For each node, whether a clip moves its mesh.
std::vector<bool> moving_meshes(const model::Model& model) {
    std::vector<bool> moves(model.nodes.size());
    for (const model::Clip& clip : model.clips) {
        for (const model::Channel& channel : clip.channels) {
            std::ranges::for_each(channel.nodes, [&](std::size_t node) { moves[node] = true; });
        }
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const std::optional<std::size_t> parent = model.nodes[i].parent;
        moves[i] = moves[i] || (parent && moves[*parent]);
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const model::Node& node = model.nodes[i];
        moves[i] = node.mesh && (moves[i] || (node.skin && !model.clips.empty()));
    }
    return moves;
}

/// In the model's space.
std::vector<model::Surface> surfaces_at_rest(model::Model model) {
    std::vector<model::Surface> surfaces;
    for (model::Model flat = model::flatten(std::move(model)); model::Mesh & mesh : flat.meshes) {
        std::ranges::move(mesh.surfaces, std::back_inserter(surfaces));
    }
    return surfaces;
}

/// The model with the meshes of only those nodes that move, or only those that do not.
model::Model part_of(const model::Model& whole, const std::vector<bool>& moves, bool moving) {
    model::Model part{.meshes = whole.meshes, .nodes = whole.nodes, .skins = whole.skins};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i] != moving) {
            part.nodes[i].mesh.reset();
        }
    }
    return part;
}

/// A vertex follows its four strongest joints. `bones` has each joint's place in its skin.
void attach(std::vector<model::Influence> influences,
            const std::unordered_map<std::size_t, std::uint32_t>& bones, Vertex& vertex) {
    std::ranges::stable_sort(influences, std::greater{}, &model::Influence::weight);
    influences.resize(std::min(influences.size(), vertex.bones.size()));
    float sum = 0;
    std::ranges::for_each(influences, [&](const model::Influence& one) { sum += one.weight; });
    for (std::size_t i = 0; i < influences.size() && sum > 0; ++i) {
        vertex.bones[i] = bones.at(influences[i].node);
        vertex.weights[i] = influences[i].weight / sum;
    }
}

std::vector<Piece> pieces_of(const model::Mesh& source, const model::Skin* skin) {
    std::unordered_map<std::size_t, std::uint32_t> bones;
    for (std::uint32_t i = 0; skin != nullptr && i < skin->joints.size(); ++i) {
        bones.emplace(skin->joints[i].node, i);
    }
    std::vector<Piece> pieces;
    for (const model::Surface& surface : source.surfaces) {
        auto mesh = std::make_shared<Mesh>();
        mesh->indices = surface.indices;
        mesh->bone_count = static_cast<std::uint32_t>(skin ? skin->joints.size() : 0);
        mesh->vertices.reserve(surface.vertices.size());
        for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
            Vertex& vertex = mesh->vertices.emplace_back(drawn_vertex(surface, i));
            if (skin != nullptr && !surface.influences.empty()) {
                attach(surface.influences[i], bones, vertex);
            }
        }
        frame::measure(*mesh);
        pieces.push_back({surface.material, std::move(mesh)});
    }
    return pieces;
}

void list_contents(const model::Model& model, ModelInfo& info) {
    for (const model::Clip& clip : model.clips) {
        info.sequences.push_back({clip.name, duration_of(clip), clip.loops, clip.move_speed});
    }
    info.showcase.resize(info.sequences.size());
    std::iota(info.showcase.begin(), info.showcase.end(), 0);
    std::ranges::stable_partition(info.showcase, [&](std::size_t i) {
        return std::ranges::any_of(words_of(info.sequences[i].name), [](const std::string& word) {
            return word.ends_with("idle") || word == "stand";
        });
    });
    for (const model::Node& node : model.nodes) {
        if (node.socket) {
            info.sockets.push_back(node.name);
        }
    }
    for (const model::Camera& camera : model.cameras) {
        info.cameras.push_back(camera.name);
    }
}

/// It is never brighter than its colour, since there is no exposure to set. `metre` is in the
/// world's units.
Light light_of(const model::Light& source, const glm::mat4& to_world, float metre) {
    const float strength = source.intensity / core::pi;
    const glm::vec3 axis =
        core::unit_or(core::transform_vector(to_world, source.direction), {0, 0, -1});
    if (source.kind == model::Light::Kind::sun) {
        return {.directional = true,
                .position = plain(-axis),
                .color = plain(core::to_display(source.color * std::min(strength, 1.0F)))};
    }
    Light light{.position = plain(core::transform_point(to_world, source.position)),
                .color = plain(core::to_display(source.color)),
                .falloff = std::max(2 * std::sqrt(strength) * metre, 1e-6F),
                .fade_start = source.range * metre / 2,
                .fade_end = source.range * metre};
    if (source.kind == model::Light::Kind::spot) {
        const float edge = std::cos(source.outer_radians);
        const float steepness = 1 / std::max(std::cos(source.inner_radians) - edge, 1e-3F);
        light.cone_axis = plain(axis * steepness);
        light.cone_offset = -edge * steepness;
    }
    return light;
}

class RiggedAsset final : public Asset {
public:
    RiggedAsset(ModelInfo info, model::Model model, std::vector<SurfaceMaterial> looks);

    const ModelInfo& info() const override { return info_; }
    bool reads_parameters() const override {
        return std::ranges::any_of(looks_, &SurfaceMaterial::reads_parameters);
    }
    Footprint footprint() const override { return footprint_; }
    std::unique_ptr<Instance> instantiate(const Setup& setup) const override;

    const model::Model& model() const { return model_; }
    const Rig& rig() const { return *rig_; }
    std::size_t socket_node(std::size_t socket) const { return sockets_[socket]; }
    bool has_moving_meshes() const { return !movers_.empty(); }
    glm::vec3 middle() const { return middle_; }

    /// These two take the matrix of each node.
    void draw_meshes(const Drawing& drawing, const glm::mat4& to_world,
                     std::span<const glm::mat4> nodes, frame::ViewBuilder& view) const;
    void draw_lights(const glm::mat4& to_world, std::span<const glm::mat4> nodes,
                     frame::ViewBuilder& view) const;

private:
    void add_mover(const model::Model& model, std::size_t node);

    ModelInfo info_;
    model::Model model_; ///< Without its meshes.
    std::unique_ptr<const Rig> rig_;
    std::vector<SurfaceMaterial> looks_;
    std::shared_ptr<const Asset> still_;
    std::vector<std::size_t> movers_;        ///< The nodes whose meshes move.
    std::vector<std::vector<Piece>> pieces_; ///< By mesh.
    std::vector<std::size_t> sockets_;
    glm::vec3 middle_{0}; ///< Of all its triangles at rest, in the file's space.
    Footprint footprint_;
};

class RiggedInstance final : public Instance {
public:
    RiggedInstance(const RiggedAsset& asset, std::unique_ptr<Instance> still)
        : asset_{asset}, model_{asset.model()}, still_{std::move(still)} {}

    void play(const Playback& playback, Time now) override {
        fading_ = playing_;
        fade_ = playback.cross_fade.value_or(Time{});
        playing_ = {playback, now};
    }
    std::optional<std::size_t> sequence() const override { return playing_.playback.sequence; }
    const Collider* collider() const override { return still_->collider(); }

    std::optional<core::Bounds> bounds(Time time) const override {
        return asset_.has_moving_meshes() ? std::nullopt : still_->bounds(time);
    }

    void draw(const Drawing& drawing, frame::ViewBuilder& view) const override {
        still_->draw(drawing, view);
        if (!drawing.ended && (asset_.has_moving_meshes() || !model_.lights.empty())) {
            const std::vector<glm::mat4> nodes = matrices_at(drawing.time);
            asset_.draw_meshes(drawing, drawing.transform * to_stage(), nodes, view);
            asset_.draw_lights(drawing.transform * to_stage(), nodes, view);
        }
    }

    Socket socket(std::size_t index, Time time,
                  const frame::Viewpoint* /*viewpoint*/) const override {
        return {on_stage(matrices_at(time)[asset_.socket_node(index)])};
    }

    std::vector<NodePosition> pose(Time time) const override {
        std::vector<NodePosition> positions;
        for (const glm::mat4& matrix : matrices_at(time)) {
            const model::Node& node = model_.nodes[positions.size()];
            const glm::mat4 frame = on_stage(matrix);
            positions.push_back({.id = static_cast<int>(positions.size()),
                                 .position = plain(glm::vec3{frame[3]}),
                                 .parent = node.parent ? static_cast<int>(*node.parent) : -1,
                                 .name = node.name,
                                 .transform = plain(frame)});
        }
        return positions;
    }

    Camera camera(std::size_t index, Time time, float /*aspect*/) const override {
        const model::Camera& source = model_.cameras[index];
        const glm::mat4 place =
            to_stage() * (source.node ? matrices_at(time)[*source.node] : glm::mat4{1});
        const glm::vec3 eye = core::transform_point(place, source.position);
        const glm::vec3 ahead =
            core::unit_or(core::transform_vector(place, source.direction), {-1, 0, 0});
        const float distance =
            glm::distance(eye, core::transform_point(to_stage(), asset_.middle()));
        return {.eye = plain(eye),
                .target = plain(eye + ahead * std::max(distance, 2 * source.near_clip)),
                .up = plain(core::unit_or(core::transform_vector(place, source.up), {0, 0, 1})),
                .fov_degrees = source.fov_radians / core::radians_per_degree,
                .near_clip = source.near_clip,
                .far_clip = source.far_clip};
    }

private:
    struct Playing {
        Playback playback;
        Time since{};
    };

    glm::mat4 to_stage() const { return to_glm(asset_.info().to_stage); }
    /// A node that is not turned in the file's axes is not turned in the stage's.
    glm::mat4 on_stage(const glm::mat4& node) const {
        return to_stage() * node * glm::mat4{glm::transpose(glm::mat3{to_stage()})};
    }

    Rig::Moment moment_of(const Playing& playing, Time time) const {
        const Playback& playback = playing.playback;
        if (!playback.sequence) {
            return {};
        }
        const Time length = asset_.info().sequences[*playback.sequence].duration;
        const Time into = std::max(time - playing.since + playback.offset, Time{});
        const std::int64_t passes = playback.loop && length > Time{} ? into / length : 0;
        return {playback.sequence, into - passes * length, passes, playback.in_place};
    }

    std::vector<glm::mat4> matrices_at(Time time) const {
        const Time age = std::max(time - playing_.since, Time{});
        return asset_.rig().pose(moment_of(playing_, time), moment_of(fading_, time),
                                 age < fade_ ? core::to_seconds(age) / core::to_seconds(fade_) : 1);
    }

    const RiggedAsset& asset_;
    const model::Model& model_;
    std::unique_ptr<Instance> still_;
    Playing playing_;
    Playing fading_;
    Time fade_{};
};

RiggedAsset::RiggedAsset(ModelInfo info, model::Model model, std::vector<SurfaceMaterial> looks)
    : info_{std::move(info)}, looks_{std::move(looks)}, pieces_(model.meshes.size()) {
    const std::vector<bool> moves = moving_meshes(model);
    for (std::size_t node = 0; node < moves.size(); ++node) {
        if (moves[node]) {
            add_mover(model, node);
        }
        if (model.nodes[node].socket) {
            sockets_.push_back(node);
        }
    }
    model_ = {.lights = model.lights,
              .cameras = model.cameras,
              .nodes = model.nodes,
              .skins = model.skins,
              .clips = std::move(model.clips)};
    std::erase_if(model_.lights, [](const model::Light& light) { return light.intensity <= 0; });
    model_.lights.resize(std::min(model_.lights.size(), most_lights));
    list_contents(model_, info_);
    rig_ = std::make_unique<Rig>(model_);

    StaticShape shape{.looks = looks_};
    if (!movers_.empty()) {
        shape.unseen = surfaces_at_rest(part_of(model, moves, true));
        model = part_of(model, moves, false);
    }
    shape.surfaces = surfaces_at_rest(std::move(model));
    core::Bounds box;
    for (const auto* surfaces : {&shape.surfaces, &shape.unseen}) {
        for (const model::Surface& surface : *surfaces) {
            for (const std::uint32_t index : surface.indices) {
                box.add(surface.vertices[index].position);
            }
        }
    }
    middle_ = box.empty() ? glm::vec3{0} : box.center();
    still_ = static_asset(info_, std::move(shape));
    footprint_.shared += still_->footprint().shared;
    footprint_.each_instance += still_->footprint().each_instance;
}

void RiggedAsset::add_mover(const model::Model& model, std::size_t node) {
    const model::Node& source = model.nodes[node];
    const model::Skin* skin = source.skin ? &model.skins[*source.skin] : nullptr;
    std::vector<Piece>& pieces = pieces_[*source.mesh];
    if (pieces.empty()) {
        pieces = pieces_of(model.meshes[*source.mesh], skin);
        for (const Piece& piece : pieces) {
            // The driver keeps a copy of the mesh.
            footprint_.shared += 2 * (std::span{piece.mesh->vertices}.size_bytes() +
                                      std::span{piece.mesh->indices}.size_bytes());
        }
    }
    footprint_.each_instance +=
        pieces.size() * Footprint::of_item + (skin ? skin->joints.size() : 1) * Footprint::of_node;
    movers_.push_back(node);
}

std::unique_ptr<Instance> RiggedAsset::instantiate(const Setup& setup) const {
    return std::make_unique<RiggedInstance>(*this, still_->instantiate(setup));
}

void RiggedAsset::draw_meshes(const Drawing& drawing, const glm::mat4& to_world,
                              std::span<const glm::mat4> nodes, frame::ViewBuilder& view) const {
    struct Blended {
        float depth;
        const MaterialPass* pass;
        Item item;
    };
    std::vector<Blended> blended;
    std::map<std::size_t, std::uint32_t> skin_copies;
    for (const std::size_t mover : movers_) {
        const model::Node& node = model_.nodes[mover];
        const glm::mat4 place = to_world * nodes[mover];
        if (node.skin && !skin_copies.contains(*node.skin)) {
            skin_copies.emplace(*node.skin, view.add_copy(to_world));
            const std::vector<model::Skin::Joint>& joints = model_.skins[*node.skin].joints;
            std::ranges::transform(joints, view.add_bones(joints.size()).begin(),
                                   [&](const model::Skin::Joint& joint) {
                                       return plain(nodes[joint.node] * joint.inverse_bind);
                                   });
        }
        const std::uint32_t copy = node.skin ? skin_copies.at(*node.skin) : view.add_copy(place);
        for (const auto& [look, mesh] : pieces_[*node.mesh]) {
            const MeshRange range = view.add_part(frame::whole(*mesh), copy);
            const glm::vec3 middle = core::transform_point(place, to_glm(mesh->bounds).center());
            const float depth = view.viewpoint().depth_of(middle);
            Source source{.kind = surface_part.name, .index = static_cast<int>(look)};
            for (const MaterialPass& pass : looks_[look].passes) {
                ++source.layer;
                if (pass.pass == Pass::blended) {
                    blended.push_back({std::isnan(depth) ? 0 : depth, &pass, {range, {}, source}});
                } else {
                    pass.draw({range, {}, source}, drawing, view);
                }
            }
        }
    }
    std::ranges::stable_sort(blended, std::greater{}, &Blended::depth);
    for (const auto& [depth, pass, item] : blended) {
        pass->draw(item, drawing, view);
    }
}

void RiggedAsset::draw_lights(const glm::mat4& to_world, std::span<const glm::mat4> nodes,
                              frame::ViewBuilder& view) const {
    for (const model::Light& light : model_.lights) {
        view.add_tinted(light_of(light, light.node ? to_world * nodes[*light.node] : to_world,
                                 core::scale_of(to_world).x));
    }
}

} // namespace

std::shared_ptr<const Asset> rigged_asset(ModelInfo info, model::Model model,
                                          std::vector<SurfaceMaterial> looks) {
    if (model.clips.empty() && model.cameras.empty() && model.lights.empty() &&
        std::ranges::none_of(model.nodes, &model::Node::socket)) {
        return static_asset(std::move(info),
                            {std::move(looks), surfaces_at_rest(std::move(model))});
    }
    return std::make_shared<RiggedAsset>(std::move(info), std::move(model), std::move(looks));
}

} // namespace diorama::asset

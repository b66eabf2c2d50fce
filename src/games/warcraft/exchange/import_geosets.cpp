// A neutral model's meshes as geosets, within the limits of the format.
#include "core/gamma.hpp"
#include "games/warcraft/exchange/importing.hpp"
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/format/visitor.hpp"
#include "model/flatten.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;
using Group = std::vector<std::int32_t>;
/// Bones' ids with their shares, which sum to one, from the largest.
using Shares = std::vector<std::pair<std::int32_t, float>>;

constexpr std::size_t most_classic_vertices = 7394; ///< The most that are known to work.
constexpr std::size_t most_groups =
    mdx::most_matrix_groups - 1; ///< Some readers take 255 for none.
constexpr std::size_t most_probes = 4096;

/// Hands out `total` equal parts, each to the bone that is shortest of its share. It is the least
/// squared error for that many.
std::vector<int> apportion(const Shares& shares, int total) {
    std::vector<int> parts;
    for (const auto& [bone, share] : shares) {
        parts.push_back(static_cast<int>(share * static_cast<float>(total)));
    }
    for (int given = std::reduce(parts.begin(), parts.end()); given < total; ++given) {
        const auto lack = [&](const int& part) {
            return shares[&part - parts.data()].second * static_cast<float>(total) -
                   static_cast<float>(part);
        };
        ++*std::ranges::max_element(parts, {}, lack);
    }
    return parts;
}

float error_of(const Shares& shares, std::span<const int> parts, int total, std::size_t i) {
    return std::abs(shares[i].second - static_cast<float>(parts[i]) / static_cast<float>(total));
}

/// A group's members share a vertex equally, and a bone may stand in it several times.
std::pair<Group, float> nearest_group(const Shares& shares) {
    const int largest = std::clamp(static_cast<int>(shares.size()), 4, 8);
    Group best;
    float least = INFINITY;
    float worst_share = 0;
    for (int total = 1; total <= largest && least > 1e-5F; ++total) {
        const std::vector<int> parts = apportion(shares, total);
        float squares = 0;
        float worst = 0;
        Group group;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const float error = error_of(shares, parts, total, i);
            squares += error * error;
            worst = std::max(worst, error);
            group.insert(group.end(), parts[i], shares[i].first);
        }
        if (squares < least - 1e-6F) {
            std::tie(best, least, worst_share) = std::tuple{group, squares, worst};
        }
    }
    std::ranges::sort(best);
    return {best, worst_share};
}

std::pair<mdx::SkinWeights, float> nearest_weights(const Shares& all) {
    mdx::SkinWeights skin;
    Shares shares{all.begin(), all.begin() + std::min(std::ssize(all), std::ssize(skin.bones))};
    const float sum = std::transform_reduce(shares.begin(), shares.end(), 0.0F, std::plus{},
                                            [](const auto& one) { return one.second; });
    std::ranges::for_each(shares, [sum](auto& one) { one.second /= sum; });
    const std::vector<int> parts = apportion(shares, UINT8_MAX);
    float worst = all.size() > shares.size() ? all[shares.size()].second : 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        skin.bones[i] = static_cast<std::uint16_t>(shares[i].first);
        skin.weights[i] = static_cast<std::uint16_t>(parts[i]);
        worst = std::max(worst, error_of(all, parts, UINT8_MAX, i));
    }
    return {skin, worst};
}

/// The way in which U grows, and the handedness, as glTF has them.
std::vector<glm::vec4> tangents_of(const model::Surface& surface) {
    std::vector<std::array<glm::vec3, 2>> sums(surface.vertices.size());
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return surface.vertices[surface.indices[i + k]]; };
        const glm::vec3 a = corner(1).position - corner(0).position;
        const glm::vec3 b = corner(2).position - corner(0).position;
        const glm::vec2 s = corner(1).uv - corner(0).uv;
        const glm::vec2 t = corner(2).uv - corner(0).uv;
        const float turn = glm::sign(s.x * t.y - t.x * s.y);
        for (const std::uint32_t vertex : std::span{surface.indices}.subspan(i, 3)) {
            sums[vertex][0] += core::unit_or((a * t.y - b * s.y) * turn, {});
            sums[vertex][1] += core::unit_or((b * s.x - a * t.x) * turn, {});
        }
    }
    std::vector<glm::vec4> tangents;
    for (const auto& [along, down] : sums) {
        const glm::vec3 normal = surface.vertices[tangents.size()].normal;
        const glm::vec3 right = core::unit_or(along - normal * glm::dot(normal, along), {1, 0, 0});
        tangents.emplace_back(right, glm::dot(glm::cross(normal, right), down) > 0 ? -1 : 1);
    }
    return tangents;
}

/// The indices, with the first of those vertices that are the same in all that MDX holds.
std::vector<std::uint32_t> welded_indices(const model::Surface& surface) {
    std::unordered_map<std::string, std::uint32_t> firsts;
    std::vector<std::uint32_t> first_like;
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        core::ByteWriter key;
        const model::Vertex& vertex = surface.vertices[i];
        key.write(vertex.position);
        key.write(vertex.normal + 0.0F); // Which turns -0 into 0.
        key.write(vertex.uv);
        key.write(surface.more_uv_sets.empty() ? glm::vec2{0} : surface.more_uv_sets[0][i]);
        key.write(surface.tangents.empty() ? glm::vec4{0} : surface.tangents[i]);
        for (const auto& [node, weight] : surface.influences.empty()
                                              ? std::span<const model::Influence>{}
                                              : surface.influences[i]) {
            key.write(node);
            key.write(weight);
        }
        first_like.push_back(
            firsts.try_emplace(std::string{core::as_text(key.finish())}, i).first->second);
    }
    std::vector<std::uint32_t> indices = surface.indices;
    std::ranges::for_each(indices, [&](std::uint32_t& index) { index = first_like[index]; });
    return indices;
}

/// Surfaces that may share geosets.
struct Batch {
    std::size_t material = 0;
    std::optional<std::size_t> node; ///< Of a mesh that has properties, or that hides.
    std::vector<std::pair<std::size_t, const model::Surface*>> surfaces; ///< With the node of each.
};

class GeosetImporter {
public:
    GeosetImporter(Importing& importing, const Rig& rig, MaterialImporter& materials)
        : importing_{importing}, source_{importing.source}, out_{importing.out}, rig_{rig},
          materials_{materials} {}

    std::vector<Probe> run() {
        const std::vector<Batch> all = batches();
        for (const Batch& batch : all) {
            start(batch);
            for (const auto& [node, surface] : batch.surfaces) {
                add_surface(batch, node, *surface);
            }
        }
        for (mdx::Geoset& geoset : out_.geosets) {
            geoset.face_counts = {static_cast<std::uint32_t>(geoset.indices.size())};
        }
        for (mdx::Bone& bone : out_.bones) {
            const auto found = animation_of_old_geoset_.find(bone.geoset_animation);
            bone.geoset_animation =
                found == animation_of_old_geoset_.end() ? mdx::no_id : found->second;
            bone.geoset = bone.geoset_animation == mdx::no_id
                              ? mdx::no_id
                              : out_.geoset_animations[bone.geoset_animation].geoset;
        }
        if (worst_share_ > 0.005F) {
            importing_.losses.insert(fmt::format(
                "skin weights, by {:.1f}% of a vertex on average and {:.0f}% at most",
                100 * share_errors_ / static_cast<double>(vertex_count_), 100 * worst_share_));
        }
        return std::move(probes_);
    }

private:
    std::vector<Batch> batches() {
        std::vector<Batch> all;
        // By material, and by one more than the node if it stands alone.
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
        std::size_t vertices = 0;
        for (std::size_t i = 0; i < source_.nodes.size(); ++i) {
            const model::Node& node = source_.nodes[i];
            const bool stands_alone = node.is_hidden || importing_.channels.moves(i, visibility) ||
                                      importing_.carried.of_node(i) != nullptr;
            for (const model::Surface& surface : is_drawn(source_, i)
                                                     ? source_.meshes[*node.mesh].surfaces
                                                     : std::span<const model::Surface>{}) {
                const auto is_apart = [&](const model::Vertex& one) {
                    return one.position != surface.vertices[0].position;
                };
                if (!stands_alone && std::ranges::none_of(surface.vertices, is_apart)) {
                    continue;
                }
                const Batch fresh{surface.material, stands_alone ? std::optional{i} : std::nullopt};
                const auto [place, is_new] =
                    places.try_emplace({fresh.material, stands_alone ? i + 1 : 0}, all.size());
                (is_new ? all.emplace_back(fresh) : all[place->second])
                    .surfaces.emplace_back(i, &surface);
                vertices += surface.vertices.size();
            }
        }
        probe_stride_ = vertices / most_probes + 1;
        std::ranges::stable_sort(
            all, {}, [&](const Batch& batch) { return old_id(batch).value_or(INT32_MAX); });
        return all;
    }

    std::optional<std::int32_t> number(const Batch& batch, const char* key) const {
        return batch.node ? number_in(source_.nodes[*batch.node].extras, key) : std::nullopt;
    }

    std::optional<std::int32_t> old_id(const Batch& batch) const {
        return number(batch, property::index);
    }

    std::optional<mdx::GeosetAnimation> animation_of(const Batch& batch) const {
        const ChannelIndex& channels = importing_.channels;
        mdx::GeosetAnimation animation;
        if (const mdx::Model* carried =
                batch.node ? importing_.carried.of_node(*batch.node) : nullptr;
            carried != nullptr && !carried->geoset_animations.empty()) {
            animation = carried->geoset_animations[0];
        } else if (batch.node) {
            const float shows = source_.nodes[*batch.node].is_hidden ? 0 : 1;
            animation.alpha = {
                shows, importing_.timeline.track<float>(
                           [&](std::size_t clip) {
                               return mapped(
                                   channels.signal(clip, *batch.node, visibility, glm::vec4{shows}),
                                   [](glm::vec4 value) { return glm::step(0.5F, value); });
                           },
                           1.0F)};
        }
        if (channels.moves(batch.material, color) &&
            !importing_.carried.by_material.contains(batch.material)) {
            const glm::vec4 rest{core::to_linear(source_.materials[batch.material].color), 1};
            auto track = importing_.timeline.track<glm::vec3>([&](std::size_t clip) {
                return mapped(
                    channels.signal(clip, batch.material, color, rest),
                    [](glm::vec4 value) { return glm::vec4{core::to_display(value), 0}; });
            });
            if (track &&
                std::ranges::count(track->values, glm::vec3{1}) < std::ssize(track->values)) {
                animation.color.track = std::move(track);
                animation.flags |= mdx::GeosetAnimation::uses_color;
            }
        }
        const bool does_nothing =
            animation.flags == 0 && !animation.alpha.track && animation.alpha.value == 1;
        return does_nothing ? std::nullopt : std::optional{animation};
    }

    void start(const Batch& batch) {
        const auto id = static_cast<std::int32_t>(out_.geosets.size());
        out_.geosets.push_back({.face_types = {mdx::Primitive::triangles},
                                .material = materials_.material(batch.material),
                                .selection_group = static_cast<std::uint32_t>(
                                    number(batch, property::selection_group).value_or(0)),
                                .selection_flags = static_cast<std::uint32_t>(
                                    number(batch, property::selection_flags).value_or(0))});
        mdx::Geoset& geoset = out_.geosets.back();
        const mdx::Material& material = out_.materials[geoset.material];
        geoset.uv_sets.resize(std::ranges::count(material.layers, 1, &mdx::Layer::uv_set) > 0 ? 2
                                                                                              : 1);
        is_physical_ =
            !importing_.is_classic() &&
            (material.shader.value == mdx::Material::hd_shader ||
             std::ranges::count(material.layers, mdx::Shader::hd, &mdx::Layer::shader) > 0);
        // Before version 1400 a weight names its bone with one byte.
        has_weights_ = is_physical_ && (out_.bones.size() <= UINT8_MAX + 1 ||
                                        out_.version >= mdx::version::wide_skin);
        for (const mdx::Bone& bone : has_weights_ ? out_.bones : std::span<const mdx::Bone>{}) {
            geoset.group_sizes.push_back(1);
            geoset.group_nodes.push_back(bone.node.object_id);
        }
        groups_.clear();
        places_.clear();
        if (std::optional<mdx::GeosetAnimation> animation = animation_of(batch)) {
            if (const std::optional<std::int32_t> old = old_id(batch)) {
                animation_of_old_geoset_.emplace(*old, out_.geoset_animations.size());
            }
            animation->geoset = id;
            out_.geoset_animations.push_back(*std::move(animation));
        }
    }

    Shares shares_of(std::size_t node, const model::Surface& surface, std::size_t vertex) const {
        std::map<std::int32_t, float> weights;
        float sum = 0;
        if (source_.nodes[node].skin && !surface.influences.empty()) {
            for (const auto& [joint, weight] : surface.influences[vertex]) {
                if (weight > 0) {
                    weights[rig_.bones.at(rig_.holders[joint])] += weight;
                    sum += weight;
                }
            }
        }
        if (weights.empty()) {
            return {{rig_.bones.at(rig_.holders[node]), 1}};
        }
        Shares shares{weights.begin(), weights.end()};
        for (auto& [bone, share] : shares) {
            share = std::isfinite(sum) ? share / sum : 1 / static_cast<float>(shares.size());
        }
        std::ranges::stable_sort(shares, std::greater{}, &Shares::value_type::second);
        return shares;
    }

    /// In the game's space, with the UVs that its texture is drawn by.
    model::Surface placed(std::size_t node, const model::Surface& from) {
        model::Surface surface{
            .vertices = from.vertices, .indices = welded_indices(from), .tangents = from.tangents};
        const model::Material& material = source_.materials[from.material];
        if (material.base && !importing_.carried.by_material.contains(from.material)) {
            model::TextureUse use = *material.base;
            use.transform = has_moving_uvs(importing_.channels, from.material)
                                ? model::UvTransform{}
                                : use.transform;
            const std::vector<glm::vec2> uvs = uvs_of(from, use);
            for (std::size_t i = 0; i < uvs.size(); ++i) {
                surface.vertices[i].uv = uvs[i];
            }
        }
        const std::optional<std::size_t> skin = source_.nodes[node].skin;
        transform(surface, skin && !from.influences.empty() ? rig_.skins[*skin] : rig_.binds[node]);
        if (is_physical_ && surface.tangents.empty()) {
            surface.tangents = tangents_of(surface);
        }
        if (!from.color_sets.empty() &&
            std::ranges::count(from.color_sets[0], glm::vec4{1}) < std::ssize(from.color_sets[0])) {
            importing_.losses.emplace("vertex colours, which MDX lacks");
        }
        return surface;
    }

    bool follows_clips(std::size_t node, const model::Surface& surface, std::size_t vertex) const {
        const auto strays = [&](const model::Influence& one) {
            return rig_.has_own_keys[one.node];
        };
        return source_.nodes[node].skin && !surface.influences.empty()
                   ? std::ranges::none_of(surface.influences[vertex], strays)
                   : !rig_.has_own_keys[node];
    }

    bool has_room_for_a_triangle() const {
        const mdx::Geoset& geoset = out_.geosets.back();
        return has_weights_ ? geoset.positions.size() + 3 <= UINT16_MAX
                            : geoset.positions.size() + 3 <= most_classic_vertices &&
                                  geoset.indices.size() + 3 <= UINT16_MAX &&
                                  groups_.size() + 3 <= most_groups;
    }

    void add_surface(const Batch& batch, std::size_t node, const model::Surface& from) {
        const model::Surface surface = placed(node, from);
        places_.clear();
        for (std::size_t i = 0; i < surface.indices.size(); ++i) {
            if (i % 3 == 0 && !has_room_for_a_triangle()) {
                start(batch);
            }
            mdx::Geoset& geoset = out_.geosets.back();
            const std::uint32_t index = surface.indices[i];
            const auto [place, is_new] = places_.try_emplace(index, geoset.positions.size());
            geoset.indices.push_back(place->second);
            if (!is_new) {
                continue;
            }
            if (vertex_count_++ % probe_stride_ == 0 && follows_clips(node, from, index)) {
                probes_.push_back(
                    {out_.geosets.size() - 1, geoset.positions.size(), node, &from, index});
            }
            const model::Vertex& vertex = surface.vertices[index];
            geoset.positions.push_back(vertex.position);
            geoset.normals.push_back(vertex.normal);
            geoset.uv_sets[0].push_back(vertex.uv);
            if (geoset.uv_sets.size() > 1) {
                geoset.uv_sets[1].push_back(
                    from.more_uv_sets.empty() ? vertex.uv : from.more_uv_sets[0][index]);
            }
            if (is_physical_) {
                geoset.tangents.push_back(surface.tangents[index]);
            }
            const float error = bind_last_vertex(geoset, shares_of(node, from, index));
            worst_share_ = std::max(worst_share_, error);
            share_errors_ += error;
        }
    }

    /// Answers with the largest change to a share.
    float bind_last_vertex(mdx::Geoset& geoset, const Shares& shares) {
        if (has_weights_) {
            const auto [skin, error] = nearest_weights(shares);
            geoset.skin.push_back(skin);
            return error;
        }
        const auto [group, error] = nearest_group(shares);
        const auto [place, is_new] = groups_.try_emplace(group, groups_.size());
        if (is_new) {
            geoset.group_sizes.push_back(static_cast<std::uint32_t>(group.size()));
            geoset.group_nodes.insert(geoset.group_nodes.end(), group.begin(), group.end());
        }
        geoset.vertex_groups.push_back(place->second);
        return error;
    }

    Importing& importing_;
    const model::Model& source_;
    mdx::Model& out_;
    const Rig& rig_;
    MaterialImporter& materials_;
    std::map<std::int32_t, std::int32_t> animation_of_old_geoset_;

    // Of the last geoset.
    bool is_physical_ = false;
    bool has_weights_ = false;
    std::map<Group, std::uint8_t> groups_;
    std::unordered_map<std::uint32_t, std::uint16_t> places_; ///< By the surface's vertex.

    std::vector<Probe> probes_;
    std::size_t probe_stride_ = 1;
    std::size_t vertex_count_ = 0;
    double share_errors_ = 0;
    float worst_share_ = 0;
};

} // namespace

std::vector<Probe> import_geosets(Importing& importing, const Rig& rig,
                                  MaterialImporter& materials) {
    return GeosetImporter{importing, rig, materials}.run();
}

} // namespace diorama::warcraft

// A glTF primitive as a Surface.
#include "model/import/gltf/parts.hpp"
#include "model/import/surfaces.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::importing::gltf {
namespace {

constexpr std::size_t most_uv_sets = 8;
constexpr std::size_t most_joint_sets = 4;

std::size_t triangles_in(std::size_t corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        return std::max<std::size_t>(corners, 2) - 2;
    }
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : 0;
}

std::array<std::size_t, 3> corners_of(std::size_t i, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return {i, i + 1 + i % 2, i + 2 - i % 2};
    }
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        return {i + 1, i + 2, 0};
    }
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

/// Leaves each index as its place in the answer, which has those that are used, in rising order.
std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& indices, std::size_t vertices) {
    std::vector<std::uint32_t> used;
    if (vertices <= indices.size()) {
        // The few that may be unused cost less than to find them.
        used.resize(vertices);
        std::iota(used.begin(), used.end(), 0);
        return used;
    }
    used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    return used;
}

class PrimitiveReader {
public:
    PrimitiveReader(Source& source, const tinygltf::Primitive& primitive)
        : source_{source}, primitive_{primitive} {}

    model::Surface read(std::span<const double> weights, std::span<const std::size_t> joints) {
        if (!read_triangles()) {
            return {};
        }
        surface_.vertices.resize(used_.size());
        fill(attribute("POSITION", 3, 3), &model::Vertex::position);
        const std::optional<Accessor> normals = attribute("NORMAL", 3, 3);
        fill(normals, &model::Vertex::normal);
        fill(attribute("TEXCOORD_0", 2, 2), &model::Vertex::uv);
        for (std::size_t set = 1; set < most_uv_sets; ++set) {
            const std::optional<Accessor> uvs = attribute(fmt::format("TEXCOORD_{}", set), 2, 2);
            if (!uvs) {
                break;
            }
            surface_.more_uv_sets.push_back(list_of<glm::vec2>(*uvs));
        }
        if (const std::optional<Accessor> colors = attribute("COLOR_0", 3, 4)) {
            surface_.color_sets.push_back(list_of<glm::vec4>(*colors));
        }
        if (primitive_.attributes.contains("COLOR_1")) {
            source_.leave_out("further sets of vertex colours");
        }
        if (const std::optional<Accessor> tangents = attribute("TANGENT", 4, 4);
            tangents && normals) {
            surface_.tangents = list_of<glm::vec4>(*tangents);
        }
        morph(weights, normals.has_value());
        if (!joints.empty()) {
            read_influences(joints);
        }
        tidy(surface_);
        return std::move(surface_);
    }

private:
    /// None when it is absent, or has too few elements.
    std::optional<Accessor> checked(Accessor accessor, const std::string& name) {
        if (accessor.size() <= used_.back()) {
            source_.fail(fmt::format("a primitive has {} of {}, and uses vertex {}",
                                     accessor.size(), name, used_.back()));
            return std::nullopt;
        }
        return accessor;
    }

    std::optional<Accessor> attribute(const std::string& name, int least, int most) {
        if (const auto packed = geometry_.attributes.find(name);
            packed != geometry_.attributes.end()) {
            return checked(packed->second, name);
        }
        const auto found = primitive_.attributes.find(name);
        return found == primitive_.attributes.end()
                   ? std::nullopt
                   : checked({source_, found->second, least, most}, name);
    }

    template <class Vector>
    void fill(const std::optional<Accessor>& from, Vector model::Vertex::* field) {
        for (std::size_t i = 0; i < used_.size(); ++i) {
            surface_.vertices[i].*field = Vector{from ? from->vector(used_[i]) : glm::vec4{0}};
        }
    }

    template <class Vector>
    std::vector<Vector> list_of(const Accessor& from) const {
        std::vector<Vector> list;
        list.reserve(used_.size());
        for (const std::uint32_t vertex : used_) {
            list.emplace_back(from.vector(vertex, glm::vec4{1}));
        }
        return list;
    }

    /// False when there are none.
    bool read_triangles() {
        int mode = primitive_.mode;
        std::size_t vertices = 0;
        bool is_stored = true;
        if (const Value& packing = extension(primitive_.extensions, "KHR_draco_mesh_compression");
            packing.IsObject()) {
            geometry_ = unpack_draco(source_, primitive_, packing);
            mode = TINYGLTF_MODE_TRIANGLES;
        } else if (primitive_.indices != -1) {
            geometry_.indices.emplace(source_, primitive_.indices, 1, 1);
        }
        if (geometry_.attributes.contains("POSITION")) {
            vertices = geometry_.attributes.at("POSITION").size();
        } else {
            const Accessor positions{source_, primitive_.attributes.at("POSITION"), 3, 3};
            vertices = positions.size();
            is_stored = positions.is_stored();
        }
        const std::optional<Accessor>& indices = geometry_.indices;
        const std::size_t count = triangles_in(indices ? indices->size() : vertices, mode);
        if (source_.failed() || (!(indices ? indices->is_stored() : is_stored) &&
                                 !source_.spend(count, sizeof(model::Vertex) * 32))) {
            return false;
        }
        surface_.indices.reserve(3 * count);
        for (std::size_t i = 0; i < count; ++i) {
            std::array<std::uint32_t, 3> corners{};
            std::ranges::transform(corners_of(i, mode), corners.begin(), [&](std::size_t corner) {
                return indices ? indices->index(corner) : static_cast<std::uint32_t>(corner);
            });
            if (std::ranges::max(corners) < vertices) {
                surface_.indices.insert(surface_.indices.end(), corners.begin(), corners.end());
            }
        }
        if (const std::size_t lost = count - surface_.indices.size() / 3; lost > 0) {
            source_.warn(fmt::format(
                "{} of a primitive's {} triangles use vertices beyond its {}, and are left out",
                lost, count, vertices));
        }
        used_ = renumber(surface_.indices, vertices);
        return !surface_.indices.empty();
    }

    void morph(std::span<const double> weights, bool has_normals) {
        if (!primitive_.targets.empty()) {
            source_.leave_out("movement of morph targets");
        }
        for (std::size_t t = 0; t < std::min(weights.size(), primitive_.targets.size()); ++t) {
            for (const auto& [name, index] : primitive_.targets[t]) {
                const bool is_normal = name == "NORMAL" && has_normals;
                if (weights[t] == 0 || (name != "POSITION" && !is_normal) ||
                    !source_.spend(used_.size(), sizeof(float))) {
                    continue;
                }
                const std::optional<Accessor> shifts = checked({source_, index, 3, 3}, name);
                for (std::size_t i = 0; shifts && i < used_.size(); ++i) {
                    model::Vertex& vertex = surface_.vertices[i];
                    (is_normal ? vertex.normal : vertex.position) +=
                        glm::vec3{shifts->vector(used_[i])} * finite(weights[t]);
                }
            }
        }
    }

    void add_influence(std::size_t vertex, model::Influence more) {
        std::vector<model::Influence>& all = surface_.influences[vertex];
        const auto same = std::ranges::find(all, more.node, &model::Influence::node);
        (same == all.end() ? all.emplace_back(model::Influence{more.node}) : *same).weight +=
            more.weight;
    }

    void read_influences(std::span<const std::size_t> joints) {
        surface_.influences.resize(used_.size());
        for (std::size_t set = 0; set < most_joint_sets; ++set) {
            const std::optional<Accessor> which = attribute(fmt::format("JOINTS_{}", set), 4, 4);
            const std::optional<Accessor> shares = attribute(fmt::format("WEIGHTS_{}", set), 4, 4);
            for (std::size_t i = 0; which && shares && i < used_.size(); ++i) {
                const glm::vec4 joint = which->vector(used_[i]);
                const glm::vec4 share = shares->vector(used_[i]);
                for (int k = 0; k < 4; ++k) {
                    if (!(share[k] > 0)) {
                        continue;
                    }
                    if (!(joint[k] >= 0 && joint[k] < static_cast<float>(joints.size()))) {
                        source_.fail(fmt::format("a skin has {} joints, and a vertex uses joint {}",
                                                 joints.size(), joint[k]));
                        return;
                    }
                    add_influence(i,
                                  {joints[static_cast<std::size_t>(joint[k])], finite(share[k])});
                }
            }
        }
        for (std::vector<model::Influence>& all : surface_.influences) {
            if (all.empty()) {
                all.push_back({joints[0], 1});
            }
        }
    }

    Source& source_;
    const tinygltf::Primitive& primitive_;
    Geometry geometry_;
    std::vector<std::uint32_t> used_; ///< The file's number for each of the surface's vertices.
    model::Surface surface_;
};

} // namespace

std::size_t claimed_triangles(Source& source, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) {
        return 0;
    }
    const tinygltf::Accessor* corners =
        source.find(source.json.accessors,
                    primitive.indices == -1 ? positions->second : primitive.indices, "accessor");
    return corners ? triangles_in(corners->count, primitive.mode) : 0;
}

model::Surface read_primitive(Source& source, const tinygltf::Primitive& primitive,
                              std::span<const double> weights,
                              std::span<const std::size_t> joints) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        source.leave_out("points and lines");
    }
    if (claimed_triangles(source, primitive) == 0) {
        return {};
    }
    return PrimitiveReader{source, primitive}.read(weights, joints);
}

} // namespace diorama::importing::gltf

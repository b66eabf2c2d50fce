// Faults of geosets, of their skins, and of the records that animate them.
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

/// A guess that modellers share: 7,394 are known to work.
constexpr std::size_t too_many_vertices = 7433;

struct Nodes {
    std::set<std::int32_t> all;
    std::set<std::int32_t> bones;
    std::set<std::int32_t> carrying; ///< Those that a vertex is bound to.
};

/// Counts the vertices that have each kind of fault.
class Skin {
public:
    explicit Skin(Nodes& nodes) : nodes_{nodes} {}

    void note(const char* code, const char* what, std::size_t vertex) {
        ++counts_.try_emplace({code, what}, vertex, 0).first->second.second;
    }

    void bind(std::int32_t id, std::size_t vertex) {
        nodes_.carrying.insert(id);
        if (!nodes_.all.contains(id)) {
            note("vertex-node", "bound to a node that does not exist", vertex);
        } else if (!nodes_.bones.contains(id)) {
            note("vertex-not-on-bone", "bound to a node that is no bone", vertex);
        }
    }

    void report(const Subject& where, Findings& findings) const {
        for (const auto& [kind, found] : counts_) {
            findings.add(kind.first, where,
                         found.second == 1
                             ? fmt::format("vertex {} is {}", found.first, kind.second)
                             : fmt::format("{} vertices, from {} on, are {}", found.second,
                                           found.first, kind.second));
        }
    }

private:
    Nodes& nodes_;
    std::map<std::pair<std::string, std::string>, std::pair<std::size_t, std::size_t>> counts_;
};

void check_weights(const mdx::Geoset& geoset, bool wide, Skin& skin) {
    for (std::size_t i = 0; i < geoset.skin.size(); ++i) {
        const auto& [bones, weights] = geoset.skin[i];
        for (std::size_t k = 0; k < bones.size(); ++k) {
            if (weights[k] > 0) {
                skin.bind(bones[k], i);
            }
            if (weights[k] > 0 && bones[k] > UINT8_MAX && !wide) {
                skin.note("skin-bone-index", "bound to a bone above 255", i);
            }
        }
        if (const int sum = std::accumulate(weights.begin(), weights.end(), 0); sum == 0) {
            skin.note("vertex-unbound", "bound to nothing", i);
        } else if (sum != UINT8_MAX) {
            skin.note("skin-weights", "weighted by other than 255 in all", i);
        }
    }
}

void check_groups(const mdx::Geoset& geoset, Skin& skin) {
    const std::vector<std::span<const std::int32_t>> groups = mdx::matrix_groups(geoset);
    for (std::size_t i = 0; i < geoset.vertex_groups.size(); ++i) {
        if (const std::size_t group = geoset.vertex_groups[i]; group >= groups.size()) {
            skin.note("vertex-unbound", "in a group that does not exist", i);
        } else if (groups[group].empty()) {
            skin.note("vertex-unbound", "bound to nothing", i);
        } else {
            // No group that the game can use is longer, and the rest would cost without bound.
            for (const std::int32_t id :
                 groups[group].first(std::min<std::size_t>(groups[group].size(), 256))) {
                skin.bind(id, i);
            }
        }
    }
}

void check_counts(const mdx::Geoset& geoset, const Subject& where, Findings& findings) {
    const std::size_t vertices = geoset.positions.size();
    const auto expect = [&](std::size_t count, const char* what, bool optional) {
        if (count != vertices && (count > 0 || !optional)) {
            findings.add("vertex-counts", where,
                         fmt::format("it has {} vertices, and {} {}", vertices, count, what));
        }
    };
    expect(geoset.normals.size(), "normals", false);
    expect(geoset.tangents.size(), "tangents", true);
    expect(geoset.skin.size(), "rows of weights", true);
    expect(geoset.vertex_groups.size(), "group numbers", !geoset.skin.empty());
    for (const std::vector<glm::vec2>& set : geoset.uv_sets) {
        expect(set.size(), "texture coordinates", false);
    }
    if (geoset.indices.empty()) {
        findings.add("no-faces", where, "it has no face");
    } else if (const std::size_t highest = std::ranges::max(geoset.indices); highest >= vertices) {
        findings.add("face-index", where,
                     fmt::format("a face names vertex {} of {}", highest, vertices));
    }
    if (geoset.indices.size() % 3 != 0 &&
        std::ranges::count(geoset.face_types, mdx::Primitive::triangles) ==
            std::ssize(geoset.face_types)) {
        findings.add(
            "face-index", where,
            fmt::format("its {} indices make no whole number of triangles", geoset.indices.size()));
    }
}

void check_geoset(const mdx::Model& model, std::size_t index, Nodes& nodes, Findings& findings) {
    const mdx::Geoset& geoset = model.geosets[index];
    const Subject where = mdx::subject("geoset", index);
    check_counts(geoset, where, findings);
    Skin skin{nodes};
    if (geoset.skin.empty()) {
        check_groups(geoset, skin);
    } else {
        check_weights(geoset, model.version >= mdx::version::wide_skin, skin);
    }
    skin.report(where, findings);
    if (!geoset.skin.empty() && !geoset.vertex_groups.empty()) {
        findings.add("skin-and-groups", where, "it has both weights and vertex groups");
    }
    if (geoset.skin.empty() && geoset.positions.size() >= too_many_vertices) {
        findings.add("too-many-vertices", where,
                     fmt::format("it has {} vertices", geoset.positions.size()));
    }
    if (!indexes(geoset.material, model.materials)) {
        findings.add(
            "material-id", where,
            fmt::format("it names material {} of {}", geoset.material, model.materials.size()));
    }
    if (model.version == mdx::version::classic &&
        geoset.sequence_extents.size() != model.sequences.size()) {
        findings.add("extent-count", where,
                     fmt::format("it has {} extents for {} sequences",
                                 geoset.sequence_extents.size(), model.sequences.size()));
    }
    if (is_inverted(geoset.extent) || std::ranges::any_of(geoset.sequence_extents, is_inverted)) {
        findings.add("extent-inverted", where, "a minimum of it is above its maximum");
    }
}

void check_bone(const mdx::Model& model, const mdx::Bone& bone, const Nodes& nodes,
                Findings& findings) {
    const Subject where = mdx::subject("bone", &bone - model.bones.data(), &bone.node.name);
    if (bone.geoset != mdx::no_id && !indexes(bone.geoset, model.geosets)) {
        findings.add("geoset-id", where,
                     fmt::format("it names geoset {} of {}", bone.geoset, model.geosets.size()));
    }
    if (indexes(bone.geoset_animation, model.geoset_animations)) {
        const mdx::Animated<float>& alpha = model.geoset_animations[bone.geoset_animation].alpha;
        if (alpha.value < 0.1F && !alpha.track) {
            findings.add("bone-always-hidden", where,
                         fmt::format("its geoset animation, {}, has the fixed alpha {}",
                                     bone.geoset_animation, alpha.value));
        }
    } else if (bone.geoset_animation != mdx::no_id) {
        findings.add("geoset-animation-id", where,
                     fmt::format("it names geoset animation {} of {}", bone.geoset_animation,
                                 model.geoset_animations.size()));
    }
    if (!nodes.carrying.contains(bone.node.object_id)) {
        findings.add("bone-without-vertices", where, "no vertex is bound to it");
    }
}

} // namespace

void check_geosets(const mdx::Model& model, Findings& findings) {
    Nodes nodes;
    mdx::for_each_node(
        model, [&](const Subject&, const mdx::Node& node) { nodes.all.insert(node.object_id); });
    for (const mdx::Bone& bone : model.bones) {
        nodes.bones.insert(bone.node.object_id);
    }
    for (std::size_t i = 0; i < model.geosets.size(); ++i) {
        check_geoset(model, i, nodes, findings);
    }
    for (const mdx::Bone& bone : model.bones) {
        check_bone(model, bone, nodes, findings);
    }
    std::set<std::int32_t> animated;
    for (std::size_t i = 0; i < model.geoset_animations.size(); ++i) {
        const std::int32_t geoset = model.geoset_animations[i].geoset;
        const Subject where = mdx::subject("geoset animation", i);
        if (!indexes(geoset, model.geosets)) {
            findings.add("geoset-id", where,
                         fmt::format("it names geoset {} of {}", geoset, model.geosets.size()));
        } else if (!animated.insert(geoset).second) {
            findings.add("geoset-animated-twice", where,
                         fmt::format("an earlier one animates geoset {} too", geoset));
        }
    }
}

} // namespace diorama::warcraft

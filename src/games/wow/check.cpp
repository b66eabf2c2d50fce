#include "games/wow/check.hpp"

#include "core/math.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/portal_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace diorama::wow {
namespace {

using asset::Findings;
using namespace wmo::group_flag;

constexpr std::size_t most_in_group = UINT16_MAX;
constexpr std::size_t most_materials = UINT8_MAX;
constexpr std::size_t most_tree_nodes = INT16_MAX;
constexpr float off_plane_yards = 0.1F;

Subject group_at(std::size_t index) {
    return {Subject::Kind::group, "group", index};
}

Subject portal_at(std::size_t index) {
    return {Subject::Kind::portal, "portal", index};
}

/// Says once what is past the end of what.
struct Bounded {
    const Subject& where;
    Findings& findings;

    void operator()(const auto& list, const auto& end_of, std::size_t size, const char* noun,
                    const char* target) const {
        const auto bad = std::ranges::find_if(
            list, [&](const auto& one) { return static_cast<std::size_t>(end_of(one)) > size; });
        if (bad != list.end()) {
            findings.add(
                "building-index", where,
                fmt::format("{} {} goes past the {} {}", noun, bad - list.begin(), size, target));
        }
    }
};

constexpr auto just_past = [](std::size_t index) { return index + 1; };

void check_flags(const wmo::Group& group, const Subject& where, Findings& findings) {
    const std::uint32_t flags = group.header.flags;
    const std::size_t color_sets =
        ((flags & has_light_colors) != 0 ? 1 : 0) + ((flags & has_layer_weights) != 0 ? 1 : 0);
    if (color_sets != group.color_sets.size()) {
        findings.add(color_sets > group.color_sets.size() ? "flag-without-chunk"
                                                          : "chunk-without-flag",
                     where,
                     fmt::format("its flags promise {} sets of vertex colours, and it has {}",
                                 color_sets, group.color_sets.size()));
    }
    for (const auto& [flag, tag, filled, what] :
         {std::tuple{has_tree, "MOBN", !group.tree.empty(), "a collision tree"},
          {has_lights, "MOLR", !group.lights.empty(), "lights"},
          {has_doodads, "MODR", !group.doodads.empty(), "doodads"},
          {has_liquid, "MLIQ", !group.liquid.empty(), "liquid"}}) {
        const std::string backwards{tag[3], tag[2], tag[1], tag[0]};
        const bool listed =
            filled || std::ranges::count(group.chunks, core::tag(backwards), &wmo::Chunk::tag) > 0;
        if ((flags & flag) != 0 && !listed) {
            findings.add("flag-without-chunk", where,
                         fmt::format("its flags promise {}, and it has no {}", what, tag));
        } else if ((flags & flag) == 0 && filled) {
            findings.add("chunk-without-flag", where,
                         fmt::format("it has {}, and its flags do not say so", what));
        }
    }
}

void check_group(const wmo::Group& group, const Subject& where, Findings& findings) {
    const Bounded bounded{where, findings};
    const std::size_t vertices = group.positions.size();
    const std::size_t triangles = group.index_count() / 3;
    check_flags(group, where, findings);
    bounded(group.indices, just_past, vertices, "index", "vertices");
    bounded(group.wide_indices, just_past, vertices, "index", "vertices");
    bounded(
        group.batches,
        [](const wmo::Batch& batch) { return std::size_t{batch.first_index} + batch.index_count; },
        group.index_count(), "batch", "indices");
    bounded(group.tree_faces, just_past, triangles, "tree entry", "triangles");
    bounded(
        group.tree,
        [](const wmo::TreeNode& node) { return std::size_t{node.first_face} + node.face_count; },
        group.tree_faces.size(), "tree node", "tree entries");
    bounded(
        group.tree,
        [](const wmo::TreeNode& node) {
            return std::max<int>({node.children[0], node.children[1], -1}) + 1;
        },
        group.tree.size(), "tree node", "tree nodes");

    const auto expect = [&](std::size_t count, std::size_t wanted, const char* what) {
        if (count != wanted) {
            findings.add("building-counts", where,
                         fmt::format("it has {} {}, and needs {}", count, what, wanted));
        }
    };
    const wmo::GroupHeader& header = group.header;
    expect(group.normals.size(), vertices, "normals");
    expect(group.faces.size() + group.wide_faces.size(), triangles, "records of faces");
    expect(group.batches.size(),
           header.transition_batches + header.interior_batches + header.exterior_batches,
           "batches");
    std::ranges::for_each(group.uv_sets, [&](const auto& set) {
        expect(set.size(), vertices, "texture coordinates");
    });
    std::ranges::for_each(group.color_sets,
                          [&](const auto& set) { expect(set.size(), vertices, "vertex colours"); });
    if ((group.wide_indices.empty() && std::max(vertices, triangles) > most_in_group) ||
        group.tree.size() > most_tree_nodes) {
        findings.add("building-limit", where,
                     fmt::format("it has {} vertices, {} triangles and {} tree nodes", vertices,
                                 triangles, group.tree.size()));
    }
}

void check_root(const wmo::Root& root, Findings& findings) {
    const Subject nowhere;
    const Bounded bounded{nowhere, findings};
    bounded(
        root.doodad_sets,
        [](const wmo::DoodadSet& set) { return std::size_t{set.first} + set.count; },
        root.doodads.size(), "doodad set", "doodads");
    if (root.materials.size() > most_materials && root.group_ids.empty()) {
        findings.add("building-limit", {},
                     fmt::format("it has {} materials", root.materials.size()));
    }
    for (std::size_t i = 0; i < root.portals.size(); ++i) {
        const wmo::Portal& portal = root.portals[i];
        const Subject where = portal_at(i);
        if (portal.corner_count < 3 ||
            std::size_t{portal.first_corner} + portal.corner_count > root.portal_corners.size()) {
            findings.add("portal-shape", where, "it has fewer than three corners that exist");
        } else if (portal.corner_count > most_portal_corners) {
            findings.add("portal-shape", where,
                         fmt::format("it has {} corners", portal.corner_count));
        } else if (!std::ranges::all_of(std::span{root.portal_corners}.subspan(portal.first_corner,
                                                                               portal.corner_count),
                                        [&](glm::vec3 corner) {
                                            return std::abs(glm::dot(portal.plane,
                                                                     glm::vec4{corner, 1})) <=
                                                   off_plane_yards;
                                        })) {
            findings.add("portal-shape", where, "its corners do not lie in its plane");
        }
    }
}

struct Way {
    std::size_t from;
    wmo::PortalReference reference;
};

/// `whole` says that every group was there to be read.
void check_ways(const wmo::Root& root, std::span<const Way> ways, bool whole, Findings& findings) {
    std::vector<std::vector<Way>> by_portal(root.portals.size());
    for (const Way& way : ways) {
        if (way.reference.portal >= root.portals.size() ||
            way.reference.group_beyond >= root.groups.size()) {
            findings.add(
                "building-index", group_at(way.from),
                fmt::format("it leads through portal {} to group {}, and one does not exist",
                            way.reference.portal, way.reference.group_beyond));
        } else {
            by_portal[way.reference.portal].push_back(way);
        }
    }
    for (std::size_t i = 0; i < by_portal.size() && whole; ++i) {
        const Subject where = portal_at(i);
        if (by_portal[i].empty()) {
            findings.add("portal-unused", where, "no group leads through it");
        }
        std::map<std::pair<std::size_t, std::size_t>, int> sides; // By where from, and where to.
        for (const auto& [from, there] : by_portal[i]) {
            sides.try_emplace({from, there.group_beyond}, there.side);
        }
        for (const auto& [from, there] : by_portal[i]) {
            const auto back = sides.find({there.group_beyond, from});
            if (back == sides.end() || from == there.group_beyond) {
                findings.add("portal-one-way", where,
                             fmt::format("it leads from group {} to {}, and not back", from,
                                         there.group_beyond));
            } else if (back->second * there.side >= 0 && from < there.group_beyond) {
                findings.add("portal-sides", where,
                             fmt::format("groups {} and {} do not lie on opposite sides of it",
                                         from, there.group_beyond));
            }
        }
    }
}

} // namespace

void check_lone_group(const wmo::Group& group, Findings& findings) {
    check_group(group, {}, findings);
}

void check_building(const wmo::Root& root, const vfs::File& file, asset::Loader& loader,
                    Findings& findings) {
    check_root(root, findings);

    std::vector<Way> ways;
    bool whole = true;
    Paths paths{loader, file.location};
    for (std::size_t i = 0; i < root.groups.size(); ++i) {
        const auto part =
            loader.read(asset::Loader::Kind::group, paths.group(root, i), &file.location);
        const Result<wmo::Group> group =
            part ? wmo::read_group(part->bytes, part->name, loader.warnings()) : Diagnostic{};
        if (!group) {
            whole = false;
            continue;
        }
        const Subject where = group_at(i);
        const Bounded bounded{where, findings};
        const std::size_t first = group->header.first_portal_reference;
        const std::size_t end = first + group->header.portal_reference_count;
        check_group(*group, where, findings);
        bounded(
            group->batches, [](const wmo::Batch& batch) { return batch.material() + 1; },
            root.materials.size(), "batch", "materials");
        bounded(group->doodads, just_past, root.doodads.size(), "doodad entry", "doodads");
        bounded(group->lights, just_past, root.lights.size(), "light entry", "lights");
        bounded(std::array{end > first ? end : 0}, std::identity{}, root.portal_references.size(),
                "run", "portal references");
        for (std::size_t k = first; k < std::min(end, root.portal_references.size()); ++k) {
            ways.push_back({i, root.portal_references[k]});
        }
    }
    check_ways(root, ways, whole, findings);
}

} // namespace diorama::wow

// A building on disk that has a little of everything, and what `build` makes of it.
#pragma once

#include "diorama/building.hpp"
#include "games/wow/build/project.hpp"
#include "games/wow/format/facets.hpp"
#include "support/dungeon_visit.hpp"
#include "support/scratch.hpp"

namespace diorama::test {

namespace wmo = wow::wmo;

struct Records {
    /// Sorted: each triangle from its least corner, with its flags, material, light and UVs.
    std::vector<std::vector<float>> triangles_of(std::size_t group) const {
        std::vector<std::vector<float>> all;
        for (wow::Facet facet : wow::facets_of(groups.at(group))) {
            const auto place = [](const wow::Corner& one) {
                return std::array{one.position.x, one.position.y, one.position.z};
            };
            std::ranges::rotate(facet.corners, std::ranges::min_element(facet.corners, {}, place));
            std::vector<float>& numbers = all.emplace_back();
            for (const wow::Corner& corner : facet.corners) {
                const glm::vec4 light = corner.light.color();
                const glm::vec2 uv = facet.material ? corner.uvs[0] : glm::vec2{0};
                std::ranges::copy(place(corner), std::back_inserter(numbers));
                numbers.insert(numbers.end(), {light.r, light.g, light.b, light.a, uv.x, uv.y});
            }
            numbers.push_back(facet.flags);
            numbers.push_back(static_cast<float>(facet.material.value_or(999)));
        }
        std::ranges::sort(all);
        return all;
    }

    std::string name_of(std::size_t group) const {
        return std::string{wmo::name_at(root.group_names, root.groups.at(group).name)};
    }

    wmo::Root root;
    std::vector<wmo::Group> groups;
};

/// Three painted rooms in a row. Each has a light and a doodad, the last of which is in a set of
/// its own. The second has a pool and an invisible wall.
class Stored : public testing::Test {
protected:
    Stored() {
        wmo::Root& root = dungeon.root;
        root.group_names.assign(2, '\0');
        root.doodad_sets = {{{'A', 'l', 'l'}, 0, 2}, {{'F', 'e', 'a', 's', 't'}, 2, 1}};
        const std::uint32_t chair = wmo::add_name(root.doodad_names, "World\\Chair.mdx");
        dungeon.add_quad(1, in_row(1), {1, 0, 0}, {0, 0, 1},
                         {wmo::Face::collision, wmo::Face::invisible});
        for (std::uint8_t i = 0; i < 3; ++i) {
            wmo::Group& group = dungeon.groups[i];
            group.header.name = wmo::add_name(root.group_names, i == 0 ? "Hall" : "Cell");
            root.groups[i].name = static_cast<std::int32_t>(group.header.name);
            group.header.flags |= wmo::group_flag::has_light_colors;
            group.color_sets.assign(1, {});
            for (const glm::vec3 at : group.positions) {
                group.color_sets[0].push_back(
                    wmo::Bgra::of({glm::fract(glm::abs(at) / 7.0F) / 2.0F, 0}));
            }
            root.lights.push_back({.color = {9, 99, 199, 255},
                                   .position = in_row(i),
                                   .intensity = 1,
                                   .attenuation_end = 6});
            root.doodads.push_back({chair, in_row(i), {0, 0, 0.6F, 0.8F}, 1.5F, {i, 50, 50, i}});
            group.lights = group.doodads = {i};
        }
        root.fogs = {{.center = {1, 2, 3}, .outer_radius = 9}};
        core::ByteWriter pool;
        pool.write(std::array<std::uint32_t, 4>{2, 2, 1, 1});
        pool.write(in_row(1));
        pool.write(std::uint16_t{0});
        pool.write(std::array<float, 8>{0, 1, 0, 1, 0, 1, 0, 1});
        pool.write(std::uint8_t{0});
        dungeon.groups[1].liquid = pool.finish();
        std::ranges::for_each(dungeon.groups, wmo::settle);
        dungeon.write_to(scratch.path());
        before = read("dungeon.wmo");
    }

    Records read(const std::string& path) const {
        core::Warnings found;
        Records records{must(wmo::read_root(scratch.read(path), path, found))};
        for (std::size_t i = 0; i < records.root.groups.size(); ++i) {
            records.groups.push_back(
                must(wmo::read_group(scratch.read(wmo::group_path(path, i)), path, found)));
        }
        return records;
    }

    Result<Built> try_to_build(wow::build::Project project) {
        project.mesh = project.mesh.empty() ? "dungeon.wmo" : project.mesh;
        scratch.write("edits.project.json", write_project(project));
        warnings.clear();
        return build_building({{scratch.name_of("edits.project.json")}}, scratch / "out/new.wmo",
                              {},
                              {[this](const Diagnostic& one) { warnings.push_back(one.code); }});
    }

    Records built(const wow::build::Project& project) {
        must(try_to_build(project));
        return read("out/new.wmo");
    }

    bool has_same_bytes(std::size_t group) const {
        return scratch.read(wmo::group_path("out/new.wmo", group)) ==
               scratch.read(wmo::group_path("dungeon.wmo", group));
    }

    Scratch scratch;
    Dungeon dungeon{row_of_rooms(3)};
    Records before;
    std::vector<std::string> warnings;
};

} // namespace diorama::test

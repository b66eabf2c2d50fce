#include "support/dungeon.hpp"

#include <algorithm>
#include <fstream>
#include <random>

namespace diorama::test {
namespace {

namespace wmo = wow::wmo;

constexpr glm::vec3 lattice{1, 1, 0.5F};
constexpr float ceiling_height = 4.5F;

std::array<int, 3> site_of(glm::vec3 point) {
    const glm::ivec3 site{glm::floor(point / lattice)};
    return {site.x, site.y, site.z};
}

template <class Visit>
void for_each_site(const core::Bounds& box, const Visit& visit) {
    const std::array<int, 3> low = site_of(box.low);
    const std::array<int, 3> high = site_of(box.high);
    for (int x = low[0]; x < high[0]; ++x) {
        for (int y = low[1]; y < high[1]; ++y) {
            for (int z = low[2]; z < high[2]; ++z) {
                visit(std::array{x, y, z});
            }
        }
    }
}

glm::vec3 along(int axis, float length) {
    glm::vec3 way{0};
    way[axis % 3] = length;
    return way;
}

std::size_t columns_of(const MazeOptions& options) {
    return static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(options.rooms))));
}

glm::vec3 origin_of(std::size_t room, const MazeOptions& options) {
    const std::size_t columns = columns_of(options);
    return glm::vec3{room % columns, room / columns, 0} * static_cast<float>(options.room_side + 1);
}

std::string text_of(const core::Bytes& bytes) {
    return std::string{core::as_text(bytes)};
}

std::string texture_name(std::size_t material) {
    return "stone" + std::to_string(material) + ".tga";
}

std::string noisy_tga(std::size_t material) {
    constexpr std::uint8_t side = 64;
    core::Bytes bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, 24, 0};
    std::mt19937 random(material);
    std::generate_n(std::back_inserter(bytes), 3 * side * side,
                    [&] { return static_cast<std::uint8_t>(128 + random() % 128); });
    return text_of(bytes);
}

/// A version 256 model that has only a collision mesh, of two triangles.
std::string solid_m2(const std::array<glm::vec3, 4>& corners) {
    constexpr std::uint32_t header_size = 0x144;
    constexpr std::size_t collision_lists = 0xEC / 4;
    std::array<std::uint32_t, header_size / 4> header{0x3032444D, 256};
    std::ranges::copy(std::array<std::uint32_t, 4>{6, header_size, 4, header_size + 12},
                      header.begin() + collision_lists);
    core::ByteWriter writer;
    writer.write(header);
    writer.write(std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3});
    writer.write(corners);
    return text_of(writer.finish());
}

std::uint32_t add_name(wmo::Names& names, std::string_view name) {
    const auto offset = static_cast<std::uint32_t>(names.size());
    names.insert(names.end(), name.begin(), name.end());
    names.resize((names.size() / 4 + 1) * 4);
    return offset;
}

/// Rooms are joined through the yard of rock between them, and the passage is the first one's.
class MazeMaker {
public:
    explicit MazeMaker(const MazeOptions& options) : options_{options}, random_{options.seed} {}

    Carving make() {
        const std::size_t columns = columns_of(options_);
        for (std::size_t room = 0; room < options_.rooms; ++room) {
            add_room(room);
            const bool has_west = room % columns > 0;
            const bool has_south = room >= columns;
            const bool both = room == columns + 1 || below(3) == 0;
            const bool west = has_west && (!has_south || below(2) == 0);
            if (has_west && (west || both)) {
                join(room, 0);
            }
            if (has_south && (!west || both)) {
                join(room, 1);
            }
        }
        if (options_.shell) {
            carving_.add_shell();
            carving_.carve(0, {{-1, 3, 0.5F}, {0, 5, 3.5F}});
            carving_.add_door({{-1, 3, 0.5F}, {-1, 5, 3.5F}});
        }
        return std::move(carving_);
    }

private:
    float below(int count) { return static_cast<float>(random_() % count); }

    void add_room(std::size_t room) {
        const glm::vec3 origin = origin_of(room, options_);
        const auto side = static_cast<float>(options_.room_side);
        const glm::vec3 far = origin + glm::vec3{side, side, ceiling_height};
        carving_.carve(room, {origin + glm::vec3{0, 0, below(2) / 2}, far});
        if (below(3) == 0) {
            carving_.fill({origin + glm::vec3{2, 2, 0}, origin + glm::vec3{3, 3, ceiling_height}});
        }
        if (below(3) == 0) {
            carving_.fill({far - glm::vec3{2, 2, ceiling_height}, far});
        }
    }

    void join(std::size_t room, int axis) {
        const int span = options_.room_side - 4;
        if (below(4) == 0) {
            add_passage(room, axis, 2, 1);
            add_passage(room, axis, 4 + below(span - 3), 2);
        } else {
            const float width = 1 + below(3);
            add_passage(room, axis, 2 + below(span - static_cast<int>(width) + 1), width);
        }
    }

    void add_passage(std::size_t room, int axis, float start, float width) {
        const glm::vec3 low =
            origin_of(room, options_) + along(axis, -1) + along(1 - axis, start) + along(2, 0.5F);
        const glm::vec3 high = low + along(1 - axis, width) + along(2, 2.5F + below(3) / 2);
        carving_.carve(room, {low, high + along(axis, 1)});
        carving_.add_door({low, high});
    }

    MazeOptions options_;
    std::mt19937 random_;
    Carving carving_;
};

} // namespace

void Carving::carve(std::size_t group, const core::Bounds& box) {
    for_each_site(box, [&](const Site& site) { air_[site] = group; });
    extent_.add(box.low);
    extent_.add(box.high);
}

void Carving::fill(const core::Bounds& box) {
    for_each_site(box, [&](const Site& site) { air_.erase(site); });
}

void Carving::add_door(const core::Bounds& opening) {
    doors_.push_back(opening);
}

std::size_t Carving::add_shell() {
    const std::size_t shell =
        std::ranges::max_element(air_, {}, [](const auto& one) { return one.second; })->second + 1;
    const core::Bounds rock{extent_.low - 1.0F, extent_.high + 1.0F};
    const std::map<Site, std::size_t> rooms = air_;
    carve(shell, {rock.low - lattice, rock.high + lattice});
    fill(rock);
    air_.insert(rooms.begin(), rooms.end());
    shell_ = shell;
    return shell;
}

std::optional<std::size_t> Carving::group_at(glm::vec3 point) const {
    const auto found = air_.find(site_of(point));
    return found == air_.end() ? std::nullopt : std::optional{found->second};
}

Carving maze(const MazeOptions& options) {
    return MazeMaker{options}.make();
}

glm::vec3 middle_of(std::size_t room, const MazeOptions& options) {
    return origin_of(room, options) +
           glm::vec3{glm::vec2{static_cast<float>(options.room_side) / 2 + 0.25F}, 2};
}

glm::vec3 turned(glm::vec3 point, float degrees) {
    const float cosine = std::cos(degrees * core::radians_per_degree);
    const float sine = std::sin(degrees * core::radians_per_degree);
    return {cosine * point.x - sine * point.y, sine * point.x + cosine * point.y, point.z};
}

Dungeon::Dungeon(const Carving& carving, float turn_degrees) {
    root.header.flags = 0xF; // The colours are half the light, as they stand.
    root.materials.resize(material_count);
    for (std::size_t i = 0; i < material_count; ++i) {
        root.materials[i].first_texture = add_name(root.texture_names, texture_name(i));
    }
    add_walls(carving);
    add_portals(carving);
    turn(turn_degrees);
}

void Dungeon::add_walls(const Carving& carving) {
    // A corner and two edges of each face, by group and material.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::array<glm::vec3, 3>>> batches;
    for (const auto& [site, group] : carving.air_) {
        const glm::vec3 low = glm::vec3{site[0], site[1], site[2]} * lattice;
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const bool upper = face % 2 == 1;
            const glm::vec3 step = along(axis, 1) * lattice;
            const glm::vec3 next = low + lattice / 2.0F + (upper ? step : -step);
            const bool is_sky = carving.shell_ &&
                                glm::clamp(next, carving.extent_.low, carving.extent_.high) != next;
            if (!carving.group_at(next) && !is_sky) {
                const glm::vec3 u = along(axis + 1, 1) * lattice;
                const glm::vec3 v = along(axis + 2, 1) * lattice;
                const std::size_t kind = axis == 2 ? face - 3 : 0;
                batches[{group, kind + group % 2 * 3}].push_back(
                    upper ? std::array{low + step, v, u} : std::array{low, u, v});
            }
        }
    }
    groups.resize(batches.rbegin()->first.first + 1);
    root.groups.resize(groups.size());
    for (const auto& [key, quads] : batches) {
        wmo::Group& group = groups[key.first];
        const auto material = static_cast<std::uint8_t>(key.second);
        wmo::Batch batch{.first_index = static_cast<std::uint32_t>(group.indices.size()),
                         .index_count = static_cast<std::uint16_t>(6 * quads.size()),
                         .lowest_vertex = static_cast<std::uint16_t>(group.positions.size()),
                         .narrow_material = material};
        for (const auto& [corner, u, v] : quads) {
            add_quad(key.first, corner, u, v, {wmo::Face::render, material});
        }
        batch.highest_vertex = static_cast<std::uint16_t>(group.positions.size() - 1);
        group.batches.push_back(batch);
        const bool outside = key.first == carving.shell_;
        ++(outside ? group.header.exterior_batches : group.header.interior_batches);
        add_flags(key.first, wmo::group_flag::has_light_colors |
                                 (outside ? wmo::group_flag::exterior : wmo::group_flag::interior));
    }
}

void Dungeon::add_portals(const Carving& carving) {
    std::vector<std::vector<wmo::PortalReference>> references(groups.size());
    for (const core::Bounds& door : carving.doors_) {
        int axis = 0;
        while (door.size()[axis] > 0) {
            ++axis;
        }
        const glm::vec3 normal = along(axis, 1);
        const glm::vec3 u = along(axis + 1, 1) * door.size();
        const auto portal = static_cast<std::uint16_t>(root.portals.size());
        root.portals.push_back(
            {static_cast<std::uint16_t>(root.portal_corners.size()), 4, {normal, -door.low[axis]}});
        root.portal_corners.insert(root.portal_corners.end(),
                                   {door.low, door.low + u, door.high, door.high - u});
        const std::size_t front = carving.group_at(door.center() + normal / 4.0F).value();
        const std::size_t back = carving.group_at(door.center() - normal / 4.0F).value();
        references[front].push_back({portal, static_cast<std::uint16_t>(back), 1});
        references[back].push_back({portal, static_cast<std::uint16_t>(front), -1});
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i].header.first_portal_reference =
            static_cast<std::uint16_t>(root.portal_references.size());
        groups[i].header.portal_reference_count = static_cast<std::uint16_t>(references[i].size());
        std::ranges::copy(references[i], std::back_inserter(root.portal_references));
    }
}

void Dungeon::turn(float degrees) {
    const auto turn_all = [degrees](std::vector<glm::vec3>& points) {
        core::Bounds box;
        for (glm::vec3& point : points) {
            point = turned(point, degrees);
            box.add(point);
        }
        return wmo::Box{box.low, box.high};
    };
    turn_all(root.portal_corners);
    for (wmo::Portal& portal : root.portals) {
        portal.plane = {turned(glm::vec3{portal.plane}, degrees), portal.plane.w};
    }
    core::Bounds whole;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        turn_all(groups[i].normals);
        root.groups[i].bounds = groups[i].header.bounds = turn_all(groups[i].positions);
        whole.add(root.groups[i].bounds.low);
        whole.add(root.groups[i].bounds.high);
    }
    root.header.bounds = {whole.low, whole.high};
}

void Dungeon::add_quad(std::size_t group, glm::vec3 corner, glm::vec3 u, glm::vec3 v,
                       wmo::Face face) {
    wmo::Group& records = groups[group];
    records.uv_sets.resize(1);
    records.color_sets.resize(1);
    for (const std::size_t index : {0, 1, 2, 0, 2, 3}) {
        records.indices.push_back(static_cast<std::uint16_t>(records.positions.size() + index));
    }
    records.faces.insert(records.faces.end(), 2, face);
    for (const glm::vec3& point : {corner, corner + u, corner + u + v, corner + v}) {
        const auto shade = [&](std::size_t stride, float place) {
            return static_cast<std::uint8_t>(static_cast<float>(50 + group * stride % 60) +
                                             15 * std::sin(place));
        };
        records.positions.push_back(point);
        records.normals.push_back(glm::normalize(glm::cross(u, v)));
        records.uv_sets[0].push_back(
            glm::vec2{glm::dot(point, glm::normalize(u)), glm::dot(point, glm::normalize(v))} /
            4.0F);
        records.color_sets[0].push_back(
            {shade(17, point.x), shade(29, point.y), shade(41, point.z), 0});
    }
}

void Dungeon::add_flags(std::size_t group, std::uint32_t flags, std::uint32_t second_flags) {
    root.groups[group].flags = groups[group].header.flags |= flags;
    if (second_flags != 0) {
        root.groups2.resize(groups.size());
        root.groups2[group].second_flags = groups[group].header.second_flags |= second_flags;
    }
}

void Dungeon::add_doodad_set(std::string_view name, const wmo::Doodad& doodad,
                             const std::vector<std::size_t>& listed_by, bool level) {
    wmo::DoodadSet set{.first = static_cast<std::uint32_t>(root.doodads.size()), .count = 1};
    name.copy(set.name.data(), set.name.size());
    root.doodad_sets.push_back(set);
    root.doodads.emplace_back(doodad).name_and_flags =
        add_name(root.doodad_names, level ? "slab.mdx" : "screen.mdx");
    for (const std::size_t group : listed_by) {
        groups[group].doodads.push_back(static_cast<std::uint16_t>(set.first));
        add_flags(group, wmo::group_flag::has_doodads);
    }
}

std::map<std::string, std::string> Dungeon::files() const {
    std::map<std::string, std::string> all{
        {std::string{path}, text_of(wmo::write(root))},
        {"screen.m2", solid_m2({{{0, -1, 0}, {0, 1, 0}, {0, 1, 2}, {0, -1, 2}}})},
        {"slab.m2", solid_m2({{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}})}};
    for (std::size_t i = 0; i < groups.size(); ++i) {
        all[wmo::group_path(path, i)] = text_of(wmo::write(groups[i]));
    }
    for (std::size_t i = 0; i < material_count; ++i) {
        all[texture_name(i)] = noisy_tga(i);
    }
    return all;
}

void Dungeon::write_to(const std::filesystem::path& folder) const {
    for (const auto& [name, bytes] : files()) {
        std::ofstream file{folder / name, std::ios::binary};
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file << bytes << std::flush;
    }
}

} // namespace diorama::test

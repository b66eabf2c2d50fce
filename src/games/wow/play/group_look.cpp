#include "games/wow/play/group_look.hpp"

#include "asset/axes.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "frame/meshes.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/side_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow {
namespace {

namespace flag = wmo::group_flag;
using Kind = asset::Loader::Kind;

/// What one colour of light is split into, so that a lit side and a shaded one average out to it.
constexpr float ambient_share = 0.75F;
constexpr float direct_share = 0.5F;

/// How far a group's walls are taken to reach out of its box, and how far from that box it may
/// list a doodad that stands in another group.
constexpr float wall_margin = 0.5F;
constexpr float furniture_margin = 8;

void fill_vertices(const GroupShape& shape, Mesh& mesh) {
    const wmo::Group& group = shape.records();
    const std::size_t light_sets = (group.header.flags & flag::has_light_colors) != 0 ? 1 : 0;
    const bool weighted =
        (group.header.flags & flag::has_layer_weights) != 0 && group.color_sets.size() > light_sets;
    mesh.vertices.resize(group.positions.size());
    for (std::size_t i = 0; i < group.positions.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex.position = core::plain(group.positions[i]);
        vertex.normal = i < group.normals.size() ? core::plain(group.normals[i]) : vertex.normal;
        for (std::size_t set = 0; set < vertex.uv.size() && !group.uv_sets.empty(); ++set) {
            const std::vector<glm::vec2>& uvs = group.uv_sets[set < group.uv_sets.size() ? set : 0];
            vertex.uv[set] = i < uvs.size() ? core::plain(uvs[i]) : Vec2{};
        }
        for (std::size_t set = 2; set < std::min<std::size_t>(group.uv_sets.size(), 4); ++set) {
            vertex.more_uvs[set - 2] =
                i < group.uv_sets[set].size() ? core::plain(group.uv_sets[set][i]) : Vec2{};
        }
        vertex.light = shape.light()[i];
        if (weighted && i < group.color_sets.back().size()) {
            vertex.layer_weight = group.color_sets.back()[i].color().a;
        }
    }
    frame::measure(mesh);
}

/// Its bounds are measured, since newer files leave them void.
WallBatch append_batch(const wmo::Group& group, const wmo::Batch& record,
                       const wmo::Material& material, Mesh& mesh) {
    constexpr wmo::Bgra first_layer_only{255, 0, 0, 0};
    const bool daylit = (material.flags & wmo::Material::lit_as_exterior) != 0;
    WallBatch batch{{&mesh, static_cast<std::uint32_t>(mesh.indices.size())}};
    for (std::size_t i = record.first_index;
         i + 3 <= std::size_t{record.first_index} + record.index_count; i += 3) {
        for (std::size_t corner = i; corner < i + 3 && group.is_whole(i); ++corner) {
            const std::uint32_t index = mesh.indices.emplace_back(group.index(corner));
            batch.bounds.add(group.positions[index]);
            mesh.vertices[index].light[3] |= daylit ? 255 : 0;
            if (material.shader == four_layer_shader) {
                mesh.vertices[index].color = std::bit_cast<std::array<std::uint8_t, 4>>(
                    index < group.layer_shares.size() ? group.layer_shares[index]
                                                      : first_layer_only);
            }
        }
    }
    batch.part.count = static_cast<std::uint32_t>(mesh.indices.size()) - batch.part.first;
    return batch;
}

void build_batches(const wmo::Group& group, std::size_t index, const Layout& layout,
                   asset::Loader& loader, GroupLook& look) {
    const wmo::Root& root = layout.root;
    std::vector<std::string> paths;
    std::size_t visited = 0;
    for (const wmo::Batch& record : group.batches) {
        // Batches do not overlap, so more indices than the group has can only be damage.
        if (record.material() >= root.materials.size() || visited > 2 * group.index_count()) {
            loader.warnings().add(core::warning(
                "bad-batch", {layout.location.name()},
                fmt::format(
                    "a batch of group {} has no material or repeats others; it is not drawn",
                    index)));
            continue;
        }
        visited += record.index_count;
        const wmo::Material& material = root.materials[record.material()];
        WallBatch batch = append_batch(group, record, material, *look.mesh);
        batch.record = static_cast<std::size_t>(&record - group.batches.data());
        if (batch.part.count + 3 <= record.index_count) {
            loader.warnings().add(core::warning(
                "bad-batch", {layout.location.name()},
                fmt::format("group {} has triangles whose corners do not exist; they are not drawn",
                            index)));
        }
        if (batch.part.count > 0) {
            batch.material_id = layout.same_material[record.material()];
            look.batches.push_back(batch);
            note_ignored_features(material, layout.location.name(), loader.warnings());
            for (const std::uint32_t field : used_textures(material)) {
                paths.push_back(Paths{loader, layout.location}.texture(root, field));
            }
        }
    }
    look.textures = loader.textures(paths, &layout.location);

    std::span<const std::shared_ptr<const Texture>> rest = look.textures;
    for (WallBatch& batch : look.batches) {
        const wmo::Material& material = root.materials[batch.material_id];
        const std::size_t count = used_textures(material).size();
        batch.material = wall_material(material, rest.first(count), batch.stack);
        rest = rest.subspan(count);
    }
}

/// Without its texture, a room in an even light would be one flat colour. So its walls are shaded
/// by the way that they look.
void shade_stand_ins(std::span<WallBatch> batches, Mesh& mesh) {
    std::vector<bool> is_bare(mesh.vertices.size());
    for (WallBatch& batch : batches) {
        if (batch.material.base.texture->stand_in && batch.material.blend == Blend::opaque) {
            batch.material.lit = true;
            for (std::uint32_t i = 0; i < batch.part.count; ++i) {
                is_bare[mesh.indices[batch.part.first + i]] = true;
            }
        }
    }
    for (std::size_t i = 0; i < is_bare.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        const glm::vec3 normal = core::unit_or(core::to_glm(vertex.normal), {0, 0, 1});
        // No two sides of a box are alike, whether it stands straight or askew.
        const float shade =
            is_bare[i] ? 0.8F + glm::dot(normal, glm::vec3{0.1F, 0.035F, 0.165F}) : 1;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            vertex.light[channel] =
                static_cast<std::uint8_t>(static_cast<float>(vertex.light[channel]) * shade);
        }
    }
}

/// Null, with a warning, when it is missing or broken. `make` turns the file into a Result.
template <class T, class Make>
std::shared_ptr<const T> cached_model(std::string_view use, const std::string& path,
                                      const Layout& layout, asset::Loader& loader,
                                      const Make& make) {
    return loader.cached<T>(fmt::format("{}\n{}", use, path), [&]() -> std::shared_ptr<const T> {
        const std::optional<vfs::File> file =
            path.empty() ? std::nullopt : loader.read(Kind::doodad, path, &layout.location);
        if (!file) {
            return nullptr;
        }
        const Result<std::shared_ptr<const T>> made = make(*file, loader);
        if (!made) {
            loader.warn_unreadable(Kind::doodad, made.error());
        }
        return made ? *made : nullptr;
    });
}

Result<std::shared_ptr<const std::vector<collision::Triangle>>>
read_collision_mesh(const vfs::File& file, asset::Loader& loader) {
    const Result<m2::Model> model = m2::read_model(
        file.bytes, file.name, [](const m2::Companion&) { return core::Bytes{}; },
        loader.warnings());
    DIORAMA_TRY(model);
    auto triangles = std::make_shared<std::vector<collision::Triangle>>();
    const std::vector<glm::vec3>& positions = model->collision_positions;
    for (std::size_t i = 0; i + 3 <= model->collision_indices.size(); i += 3) {
        const std::uint16_t* corners = &model->collision_indices[i];
        if (*std::max_element(corners, corners + 3) < positions.size()) {
            triangles->push_back(
                {positions[corners[0]], positions[corners[1]], positions[corners[2]]});
        }
    }
    return triangles;
}

std::shared_ptr<const std::vector<collision::Triangle>>
collision_mesh(const wmo::Doodad& doodad, const Layout& layout, asset::Loader& loader) {
    return cached_model<std::vector<collision::Triangle>>(
        "collision", Paths{loader, layout.location}.doodad(layout.root, doodad), layout, loader,
        read_collision_mesh);
}

/// Indoors a doodad has a baked colour, which comes from the room's middle or from one of the
/// lights.
RoomLight light_of(std::size_t index, const Cell& cell, const GroupShape& shape,
                   const wmo::Root& root) {
    if (cell.daylit()) {
        return {};
    }
    const wmo::Doodad& doodad = root.doodads[index];
    const glm::vec3 color =
        glm::vec3{doodad.color.color()} *
        (index < root.doodad_brightness.size() ? root.doodad_brightness[index] : 1);
    if (color == glm::vec3{0}) {
        // It was never baked.
        const std::optional<GroupShape::Floor> floor =
            shape.floor_below(doodad.position + glm::vec3{0, 0, 0.5F});
        return room_light_of(floor ? floor->light : glm::vec4{0.4F, 0.4F, 0.4F, 0});
    }
    const bool from_lamp = doodad.color.a != 255 && doodad.color.a < root.lights.size();
    const glm::vec3 source =
        from_lamp ? root.lights[doodad.color.a].position : cell.bounds.center();
    RoomLight light = room_light_of({color / 2.0F, 0});
    light.towards = core::plain(core::unit_or(source - doodad.position, {0, 0, 1}));
    return light;
}

/// The groups that have a better claim to light a doodad than `lister` has, the best first.
std::vector<std::size_t> better_homes(glm::vec3 position, std::size_t lister,
                                      const std::vector<Cell>& cells) {
    const auto claim = [&](std::size_t group) {
        const core::Bounds box = collision::grown(cells[group].bounds, wall_margin);
        const float distance = glm::distance(position, glm::clamp(position, box.low, box.high));
        return std::tuple{std::isnan(distance) ? collision::endless : distance,
                          cells[group].daylit(), group};
    };
    const auto own = claim(lister);
    std::vector<std::size_t> groups;
    for (std::size_t group = 0; group < cells.size(); ++group) {
        if (claim(group) < own) {
            groups.push_back(group);
        }
    }
    std::ranges::sort(groups, {}, claim);
    return groups;
}

void weigh_parts(const Mesh& mesh, std::span<const std::shared_ptr<const Texture>> textures,
                 std::map<const void*, std::size_t>& sizes) {
    sizes[&mesh] =
        mesh.vertices.size() * sizeof(Vertex) + mesh.indices.size() * sizeof(std::uint32_t);
    for (const std::shared_ptr<const Texture>& texture : textures) {
        // Its mipmaps add a third.
        sizes[texture.get()] = texture ? texture->levels[0].pixels.size() * 4 / 3 : 0;
    }
}

} // namespace

glm::mat4 transform_of(const wmo::Doodad& doodad) {
    const glm::vec4 turn = glm::length(doodad.rotation) > 1e-6F ? glm::normalize(doodad.rotation)
                                                                : glm::vec4{0, 0, 0, 1};
    return asset::axes::about_pivot(asset::axes::rotation_matrix(turn) * doodad.scale,
                                    doodad.position, glm::vec3{0});
}

RoomLight room_light_of(glm::vec4 floor_light) {
    const glm::vec3 color = 2.0F * glm::vec3{floor_light};
    return {floor_light.a, core::plain(color * ambient_share), core::plain(color * direct_share)};
}

GroupLook::GroupLook(const GroupShape& shape, std::size_t index, const Layout& layout,
                     std::optional<std::size_t> doodad_set, asset::Loader& loader)
    : pools{pools_of(shape, layout.root)} {
    const wmo::Root& root = layout.root;
    const Paths paths{loader, layout.location};
    fill_vertices(shape, *mesh);
    if (!shape.is_antiportal()) {
        build_batches(shape.records(), index, layout, loader, *this);
    }
    lightmap = apply_lightmap(layout, index, shape.records(), *mesh, loader);
    for (WallBatch& batch : batches) {
        if (lightmap && batch.material.lit) {
            batch.material.lightmap = lightmap.get();
            batch.lightmap_page = layout.lightmaps->groups[index].page;
        }
    }
    if (!lightmap) {
        shade_stand_ins(batches, *mesh);
    }

    for (const std::size_t listed : shape.records().doodads) {
        if (!layout.shows_doodad(listed, doodad_set)) {
            continue;
        }
        if (auto model = cached_model<Doodad>("doodad", paths.doodad(root, root.doodads[listed]),
                                              layout, loader, load_doodad)) {
            const glm::mat4 transform = transform_of(root.doodads[listed]);
            const core::Bounds bounds = collision::transformed(model->reach(), transform);
            furniture.push_back({std::move(model), listed, transform, bounds});
        }
    }
    if ((shape.records().header.flags & flag::shows_skybox) != 0) {
        sky = cached_model<Doodad>("doodad", paths.skybox(root), layout, loader, load_doodad);
    }
}

void GroupLook::light_furniture(const GroupShape& shape, std::size_t index, const Layout& layout,
                                const ShapeLoader& load) {
    const std::vector<Cell>& cells = layout.graph.cells();
    // Held here, so that a tight budget does not make it read one again for each doodad.
    std::map<std::size_t, std::shared_ptr<const GroupShape>> neighbours;
    for (Furnishing& one : furniture) {
        const std::vector<std::size_t> groups =
            better_homes(layout.root.doodads[one.index].position, index, cells);
        const auto home = std::ranges::find_if(groups, [&](std::size_t group) {
            std::shared_ptr<const GroupShape>& neighbour = neighbours[group];
            neighbour = neighbour ? neighbour : load(group);
            return neighbour && neighbour->lists_doodad(one.index);
        });
        one.light = home == groups.end()
                        ? light_of(one.index, cells[index], shape, layout.root)
                        : light_of(one.index, cells[*home], *neighbours[*home], layout.root);
    }
}

void GroupLook::weigh(std::map<const void*, std::size_t>& sizes) const {
    weigh_parts(*mesh, textures, sizes);
    sizes[lightmap.get()] = lightmap ? lightmap->levels[0].pixels.size() : 0;
    for (const Furnishing& one : furniture) {
        weigh_parts(one.model->mesh(), one.model->textures(), sizes);
    }
}

std::vector<collision::Triangle> furniture_triangles(const GroupShape& shape, const Layout& layout,
                                                     std::optional<std::size_t> doodad_set,
                                                     asset::Loader& loader) {
    std::vector<collision::Triangle> triangles;
    for (const std::size_t listed : shape.records().doodads) {
        if (!layout.shows_doodad(listed, doodad_set)) {
            continue;
        }
        const wmo::Doodad& doodad = layout.root.doodads[listed];
        const auto own = collision_mesh(doodad, layout, loader);
        if (const std::size_t total = triangles.size() + (own ? own->size() : 0);
            total > loader.limits().triangles) {
            loader.warnings().add(core::as_warning(core::over_limit(
                layout.location.name(), loader.limits(), &Limits::triangles, total)));
            break;
        }
        const glm::mat4 transform = transform_of(doodad);
        for (std::size_t i = 0; own && i < own->size(); ++i) {
            for (glm::vec3& corner : triangles.emplace_back((*own)[i])) {
                corner = core::transform_point(transform, corner);
            }
        }
    }
    return triangles;
}

std::vector<core::Bounds> solid_bounds(const Layout& layout, std::optional<std::size_t> doodad_set,
                                       asset::Loader& loader) {
    const std::vector<Cell>& cells = layout.graph.cells();
    const bool furnished = doodad_set && !layout.root.doodads.empty();
    std::vector<core::Bounds> boxes(cells.size());
    std::ranges::transform(cells, boxes.begin(), [&](const Cell& cell) {
        return collision::grown(cell.bounds, furnished ? furniture_margin : wall_margin);
    });
    std::map<std::uint32_t, core::Bounds> model_boxes;
    for (std::size_t i = 0; i < layout.root.doodads.size(); ++i) {
        if (!layout.shows_doodad(i, doodad_set)) {
            continue;
        }
        const wmo::Doodad& doodad = layout.root.doodads[i];
        const auto [own, is_new] = model_boxes.try_emplace(doodad.name());
        if (const auto mesh = is_new ? collision_mesh(doodad, layout, loader) : nullptr) {
            for (const collision::Triangle& triangle : *mesh) {
                std::ranges::for_each(triangle,
                                      [&box = own->second](glm::vec3 corner) { box.add(corner); });
            }
        }
        if (own->second.empty()) {
            continue;
        }
        core::Bounds box = collision::transformed(own->second, transform_of(doodad));
        box.add(doodad.position);
        const auto touches = [&](const Cell& cell) { return collision::overlap(cell.bounds, box); };
        const bool stands_apart = std::ranges::none_of(cells, touches);
        for (std::size_t group = 0; group < cells.size(); ++group) {
            if (stands_apart || touches(cells[group])) {
                boxes[group].add(box.low);
                boxes[group].add(box.high);
            }
        }
    }
    return boxes;
}

} // namespace diorama::wow

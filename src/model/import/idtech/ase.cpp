// From an ASE's records to the model that id Tech 4 makes of them.
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/ase_file.hpp"
#include "model/import/idtech/polygons.hpp"
#include "model/import/idtech/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::importing::idtech {
namespace {

/// One of the model's materials, and how it moves UVs.
struct Look {
    std::size_t material = 0;
    ase::Map map;
};

Look add_look(const ase::Material& source, Import& import) {
    const ase::Map map = source.map.value_or(ase::Map{});
    model::Material material{.name = core::to_utf8(source.name),
                             .base = import.picture(map.bitmap),
                             .two_sided = source.two_sided};
    if (!material.base) {
        material.color = {glm::clamp(source.diffuse, 0.0F, 1.0F), 1};
    }
    // Exporters that take the number for opacity write one.
    if (source.transparency > 0 && source.transparency < 1) {
        material.color.a = 1 - source.transparency;
        material.alpha = model::Alpha::blend;
    } else if (source.has_opacity_map) {
        material.alpha = model::Alpha::mask;
    }
    import.mesh.model.materials.push_back(std::move(material));
    return {import.mesh.model.materials.size() - 1, map};
}

/// Those that the faces of an object choose from.
std::vector<Look> add_looks(std::span<const ase::Material> slot, Import& import) {
    if (slot.size() > 2) {
        import.differs_in_game("gives a whole object the last bitmap of its submaterials",
                               "make an object of each submaterial's faces");
    }
    if (import.reading == Reading::as_game) {
        const auto last = std::find_if(slot.rbegin(), slot.rend(),
                                       [](const ase::Material& one) { return one.map; });
        return {add_look(last == slot.rend() ? slot.front() : *last, import)};
    }
    std::vector<Look> looks;
    for (const ase::Material& material : slot.subspan(slot.size() > 1 ? 1 : 0)) {
        looks.push_back(add_look(material, import));
    }
    return looks;
}

/// The game's formula, which is not that of 3ds Max.
glm::vec2 mapped(glm::vec2 uv, const ase::Map& map) {
    const float s = uv.x * map.tiling.x - map.offset.x;
    const float t = (1 - uv.y) * map.tiling.y + map.offset.y;
    const float sine = std::sin(map.radians);
    const float cosine = std::cos(map.radians);
    return {s * cosine + t * sine, t * cosine - s * sine};
}

/// The game joins vertices that are a hundredth of a unit apart, which is too much for a mesh that
/// is made in metres.
float slop_of(const ase::Object& object) {
    core::Bounds bounds;
    for (const glm::vec3 vertex : object.vertices) {
        bounds.add(vertex);
    }
    return std::min(0.01F, glm::length(bounds.size()) / 1000);
}

std::vector<model::Surface> shape_of(const ase::Object& object, std::span<const Look> looks,
                                     Import& import) {
    if (object.channels.size() > 1) {
        import.differs_in_game("takes the last mapping channel of an object, and not the first",
                               "export one channel only");
    }
    const ase::UvChannel& channel =
        import.reading == Reading::as_game ? object.channels.back() : object.channels.front();
    const glm::mat3 axes{object.to_world.value_or(glm::mat4{1})};
    std::vector<Triangle> triangles;
    triangles.reserve(object.faces.size());
    for (std::size_t i = 0; i < object.faces.size(); ++i) {
        const ase::Face& face = object.faces[i];
        const Look& look = looks[face.submaterial % looks.size()];
        Triangle& triangle = triangles.emplace_back(Triangle{look.material});
        if (object.color_faces.size() == object.faces.size()) {
            const auto [a, b, c] = object.color_faces[i];
            triangle.colors = {object.colors[a], object.colors[b], object.colors[c]};
        }
        for (std::size_t k = 0; k < 3; ++k) {
            triangle.corners[k] = {.position = object.vertices[face.vertices[k]],
                                   .normal = core::unit_or(axes * face.normals[k], glm::vec3{0}),
                                   .uv = channel.faces.empty()
                                             ? glm::vec2{0}
                                             : mapped(channel.uvs[channel.faces[i][k]], look.map)};
        }
    }
    std::vector<model::Surface> surfaces = surfaces_of(triangles);
    if (!object.has_normals) {
        const float slop = slop_of(object);
        for (model::Surface& surface : surfaces) {
            average_normals(surface, slop);
        }
    }
    return surfaces;
}

model::Light light_of(const ase::Light& source, const model::Model& model) {
    using enum model::Light::Kind;
    const glm::vec3 color = glm::clamp(source.color, 0.0F, 1.0F);
    const float peak = std::max({color.r, color.g, color.b});
    const bool is_spot = source.type == "Target" || source.type == "Free";
    return {.name = model.nodes.back().name,
            .kind = is_spot                        ? spot
                    : source.type == "Directional" ? sun
                                                   : point,
            .color = peak > 0 ? color / peak : glm::vec3{1},
            .intensity = peak * std::max(source.intensity, 0.0F),
            .inner_radians = source.hotspot_degrees * core::radians_per_degree / 2,
            .outer_radians = source.falloff_degrees * core::radians_per_degree / 2,
            .node = model.nodes.size() - 1};
}

/// For an object without faces, which marks a place.
void add_marker(const ase::Object& object, model::Model& model) {
    model.nodes.push_back({.name = core::to_utf8(object.name), .matrix = object.to_world});
    if (object.light) {
        model.lights.push_back(light_of(*object.light, model));
    }
}

} // namespace

Result<> read_ase(Import& import) {
    const std::string text = import.file.text();
    const Result<ase::File> file = ase::parse(text, import.file.name);
    DIORAMA_TRY(file);
    MeshFile& mesh = import.mesh;
    mesh.model.up = model::Up::z;

    const ase::MaterialSlot plain{{.name = "_default"}};
    const std::size_t slots = file->materials.size();
    std::map<std::size_t, std::vector<Look>> looks;
    for (const ase::Object& object : file->objects) {
        if (object.faces.empty()) {
            add_marker(object, mesh.model);
            continue;
        }
        DIORAMA_TRY(import.count_triangles(object.faces.size()));
        if (slots > 0 && object.material >= slots) {
            import.loader.warnings().add(core::warning(
                "mesh-material-absent", {import.file.name},
                fmt::format("the object \"{}\" names material {}, and there are only {}",
                            core::printable(object.name), object.material, slots)));
        }
        const std::size_t slot = std::min<std::size_t>(object.material, slots);
        if (!looks.contains(slot)) {
            looks[slot] = add_looks(slot < slots ? file->materials[slot] : plain, import);
        }
        import.add_object(object.name, shape_of(object, looks[slot], import));
    }
    if (file->has_cameras) {
        mesh.unread.insert("cameras");
    }
    if (file->is_animated) {
        mesh.unread.insert("animations");
    }
    return {};
}

} // namespace diorama::importing::idtech

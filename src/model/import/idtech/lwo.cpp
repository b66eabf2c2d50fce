// From a LightWave object's records to the model that id Tech 4 makes of them.
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/lwo_file.hpp"
#include "model/import/idtech/polygons.hpp"
#include "model/import/idtech/readers.hpp"
#include "model/import/surfaces.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::importing::idtech {
namespace {

/// LightWave's axes are left-handed.
constexpr glm::vec3 to_right_handed{1, 1, -1};

/// The normals of a layer's polygons, and of their corners.
class Normals {
public:
    explicit Normals(const lwo::Layer& layer) : layer_{layer}, at_points_(layer.points.size()) {
        for (const lwo::Polygon& polygon : layer.polygons) {
            const auto at = [&](std::size_t i) { return layer.points[polygon.points[i]]; };
            glm::vec3 area{0};
            for (std::size_t i = 2; i < polygon.points.size(); ++i) {
                area += glm::cross(at(i - 1) - at(0), at(i) - at(0));
            }
            for (const std::uint32_t point : polygon.points) {
                at_points_[point].push_back(of_polygons_.size());
            }
            of_polygons_.push_back(core::unit_or(area, glm::vec3{0}));
        }
    }

    glm::vec3 of_polygon(std::size_t polygon) const { return of_polygons_[polygon]; }

    /// The mean of the polygons at a point that are in this one's group, and within the angle of
    /// it.
    glm::vec3 of_corner(std::size_t polygon, std::uint32_t point, float smoothing_radians) const {
        constexpr std::size_t most_neighbours = 1024; // It keeps the work in step with the file.
        const glm::vec3 own = of_polygons_[polygon];
        if (smoothing_radians <= 0) {
            return own;
        }
        const float least_cosine = std::cos(std::min(smoothing_radians, core::pi));
        const std::span<const std::size_t> all = at_points_[point];
        glm::vec3 sum = own;
        for (const std::size_t other : all.first(std::min(all.size(), most_neighbours))) {
            if (other != polygon && glm::dot(own, of_polygons_[other]) >= least_cosine &&
                layer_.polygons[other].smoothing_group ==
                    layer_.polygons[polygon].smoothing_group) {
                sum += of_polygons_[other];
            }
        }
        return core::unit_or(sum, own);
    }

private:
    const lwo::Layer& layer_;
    std::vector<glm::vec3> of_polygons_;
    std::vector<std::vector<std::size_t>> at_points_;
};

/// One of the model's materials, and the surface that it is made of.
struct Look {
    std::size_t material = 0;
    lwo::Surface surface;
};

class Converter {
public:
    Converter(const lwo::File& file, Import& import) : file_{file}, import_{import} {}

    Result<> add_layer(const lwo::Layer& layer) {
        const Normals normals{layer};
        std::vector<Triangle> triangles;
        for (std::uint32_t i = 0; i < layer.polygons.size(); ++i) {
            const lwo::Polygon& polygon = layer.polygons[i];
            const std::size_t count = polygon.points.size();
            has_larger_polygons_ |= count > 3;
            if (count < 3 || (count > 3 && import_.reading == Reading::as_game)) {
                continue;
            }
            DIORAMA_TRY(import_.count_triangles(count - 2));
            const Look& look = look_of(polygon.tag);
            std::vector<glm::vec3> outline;
            outline.reserve(count);
            for (const std::uint32_t point : polygon.points) {
                outline.push_back(layer.points[point]);
            }
            const std::vector<model::Vertex> corners = corners_of(layer, i, normals, look.surface);
            for (const auto& [a, b, c] : triangulate(outline)) {
                triangles.push_back({look.material, {corners[c], corners[b], corners[a]}});
                if (!layer.colors.of_points.empty() || !layer.colors.of_corners.empty()) {
                    const auto color = [&](std::size_t corner) {
                        return layer.colors.find(i, polygon.points[corner]).value_or(glm::vec3{1});
                    };
                    triangles.back().colors = {color(c), color(b), color(a)};
                }
            }
        }
        const std::size_t number = import_.mesh.model.meshes.size() + 1;
        import_.add_object(layer.name.empty() ? fmt::format("Layer {}", number)
                                              : std::string{layer.name},
                           surfaces_of(triangles));
        return {};
    }

    bool has_larger_polygons() const { return has_larger_polygons_; }

private:
    std::string_view path_of(const lwo::ImageMap& image) const {
        const auto clip = image.clip ? file_.clips.find(*image.clip) : file_.clips.end();
        return clip == file_.clips.end() ? image.path : clip->second;
    }

    model::Material material_of(const lwo::Surface& surface) {
        const glm::vec3 color = glm::clamp(surface.color, 0.0F, 1.0F);
        model::Material material{.name = core::to_utf8(surface.name),
                                 .base =
                                     import_.picture(surface.image ? path_of(*surface.image) : ""),
                                 .two_sided = surface.two_sided};
        const glm::vec3 tint = material.base ? glm::vec3{1} : color;
        material.color = {tint * std::clamp(surface.diffuse, 0.0F, 1.0F), 1};
        if (surface.luminosity > 0) {
            material.emission = core::to_linear(tint * std::min(surface.luminosity, 1.0F));
            material.emission_map = material.base;
        }
        if (surface.transparency > 0 && surface.transparency < 1) {
            material.color.a = 1 - surface.transparency;
            material.alpha = model::Alpha::blend;
        }
        return material;
    }

    const Look& look_of(std::uint32_t tag) {
        const auto [place, is_new] =
            looks_.try_emplace(std::min<std::size_t>(tag, file_.tags.size()));
        if (!is_new) {
            return place->second;
        }
        const std::string_view name = tag < file_.tags.size() ? file_.tags[tag] : "_default";
        const auto found = file_.surfaces.find(name);
        lwo::Surface surface = found == file_.surfaces.end() ? lwo::Surface{name} : found->second;
        // A surface that is named by a path wears a game's material, and not its own image.
        if (name.find_first_of("/\\") != std::string_view::npos) {
            surface.image.reset();
        }
        std::vector<model::Material>& materials = import_.mesh.model.materials;
        materials.push_back(material_of(surface));
        if (import_.reading == Reading::as_game || !materials.back().base) {
            surface.image.reset();
        }
        return place->second = {materials.size() - 1, surface};
    }

    /// The game takes each UV from the last map that has it. An image may choose or project its
    /// own.
    static std::vector<model::Vertex> corners_of(const lwo::Layer& layer, std::uint32_t polygon,
                                                 const Normals& normals,
                                                 const lwo::Surface& surface) {
        const std::vector<std::uint32_t>& points = layer.polygons[polygon].points;
        const std::optional<lwo::ImageMap>& image = surface.image;
        const auto named = image ? layer.uv_maps.find(image->uv_map) : layer.uv_maps.end();
        const lwo::VertexMap& uvs = named == layer.uv_maps.end() ? layer.all_uvs : named->second;
        const bool is_projected = image && image->projection != lwo::ImageMap::Projection::uv;
        glm::vec3 center{0};
        for (const std::uint32_t point : points) {
            center += layer.points[point] / static_cast<float>(points.size());
        }
        std::vector<model::Vertex> corners;
        corners.reserve(points.size());
        for (const std::uint32_t point : points) {
            const glm::vec3 at = layer.points[point];
            corners.push_back(
                {at * to_right_handed,
                 normals.of_corner(polygon, point, surface.smoothing_radians) * to_right_handed,
                 is_projected ? image->project(at, normals.of_polygon(polygon), center)
                              : glm::vec2{uvs.find(polygon, point).value_or(glm::vec3{0})}});
        }
        return corners;
    }

    const lwo::File& file_;
    Import& import_;
    std::map<std::size_t, Look> looks_; ///< By tag.
    bool has_larger_polygons_ = false;
};

} // namespace

Result<> read_lwo(Import& import) {
    const Result<lwo::File> file = lwo::parse(import.file.bytes, import.file.name);
    DIORAMA_TRY(file);
    import.mesh.model.to_stage = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

    const std::span<const lwo::Layer> layers = file->layers;
    Converter converter{*file, import};
    for (const lwo::Layer& layer : import.reading == Reading::as_game ? layers.first(1) : layers) {
        DIORAMA_TRY(converter.add_layer(layer));
    }
    if (std::ranges::any_of(layers.subspan(1),
                            [](const lwo::Layer& layer) { return !layer.polygons.empty(); })) {
        import.differs_in_game("draws only the first layer", "flatten the layers");
    }
    if (converter.has_larger_polygons()) {
        import.differs_in_game("leaves out polygons that have more than three corners",
                               "triple the polygons");
    }
    return {};
}

} // namespace diorama::importing::idtech

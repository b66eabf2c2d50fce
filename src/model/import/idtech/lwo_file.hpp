// A LightWave object, LWO2 or the older LWOB, as plain records in LightWave's own axes.
#pragma once

#include "diorama/result.hpp"
#include "model/import/idtech/lwo_surface.hpp"

#include <map>

namespace diorama::importing::idtech::lwo {

struct Polygon {
    std::vector<std::uint32_t> points; ///< None unless it is a face or a patch.
    std::uint32_t tag = 0;             ///< The name of its surface.
    std::uint32_t smoothing_group = 0;
};

/// UVs, or colours.
struct VertexMap {
    /// That of the corner, or else that of its point.
    std::optional<glm::vec3> find(std::uint32_t polygon, std::uint32_t point) const;

    std::map<std::uint32_t, glm::vec3> of_points;
    std::map<std::pair<std::uint32_t, std::uint32_t>, glm::vec3> of_corners; ///< Polygon, point.
};

/// Its polygons name only points that are there.
struct Layer {
    std::string_view name;
    std::vector<glm::vec3> points;
    std::vector<Polygon> polygons;
    std::map<std::string_view, VertexMap> uv_maps;
    VertexMap all_uvs; ///< Each map laid over those before it.
    VertexMap colors;  ///< The same.
};

struct File {
    std::vector<std::string_view> tags;
    std::vector<Layer> layers; ///< At least one.
    std::map<std::string_view, Surface> surfaces;
    std::map<std::uint32_t, std::string_view> clips; ///< The paths of still images.
};

/// The result points into `bytes`.
Result<File> parse(core::ByteView bytes, std::string_view file);

} // namespace diorama::importing::idtech::lwo

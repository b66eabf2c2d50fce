// A group's triangles as objects for other programs, with what its file says of each.
#pragma once

#include "games/wow/format/facets.hpp"
#include "games/wow/play/group_look.hpp"
#include "model/sample/material_cache.hpp"

namespace diorama::wow {

class WallExporter {
public:
    struct Object {
        model::Mesh mesh;
        model::Extras extras;
    };

    /// All must outlive it.
    WallExporter(const wmo::Root& root, sampling::MaterialCache& cache, model::Model& model)
        : root_{root}, cache_{cache}, model_{model} {}

    /// One for each kind of face, since other programs keep nothing for a single triangle. With no
    /// `look`, only those that are not drawn.
    std::vector<Object> objects_of(const wmo::Group& group, const GroupLook* look);

private:
    std::size_t material_for(std::size_t record, const Material& drawn);
    std::size_t invisible_material();

    const wmo::Root& root_;
    sampling::MaterialCache& cache_;
    model::Model& model_;
    /// The model's material, by the root's and by the cache's for how it is drawn.
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> materials_;
    std::optional<std::size_t> invisible_;
};

} // namespace diorama::wow

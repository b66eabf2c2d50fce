#include "games/wow/build/selections.hpp"

#include "games/wow/build/names.hpp"
#include "games/wow/build/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// How far from a triangle's middle the point that selects it may be.
constexpr float anchor_reach = 0.01F;

std::vector<bool> matching(const std::vector<std::string>& all, const std::string& name) {
    std::vector<bool> matches;
    matches.reserve(all.size());
    for (const std::string& one : all) {
        matches.push_back(name.empty() || one == name || base_name(one) == name);
    }
    return matches;
}

std::vector<bool> matching_objects(const std::vector<std::string>& all, const std::string& name) {
    std::vector<bool> matches = matching(all, name);
    // A project may know an OBJ's object by the first word of its name.
    if (std::ranges::count(matches, true) == 0) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            matches[i] = all[i].starts_with(name + ' ');
        }
    }
    return matches;
}

class Selector {
public:
    /// It takes either the selections that name `single` triangles, or the others.
    Selector(std::span<Selectable* const> faces, const SourceNames& names, const Report& report,
             bool single)
        : faces_{faces}, names_{names}, report_{report}, single_{single} {}

    /// `edit` names what the selections belong to.
    std::vector<Selectable*> take(const std::vector<Selection>& selections,
                                  const std::string& edit) const {
        std::vector<Selectable*> taken;
        for (const Selection& selection : selections) {
            if (selection.at.empty() == single_) {
                continue;
            }
            const std::size_t before = taken.size();
            const std::vector<bool> objects = matching_objects(names_.objects, selection.object);
            const std::vector<bool> materials = matching(names_.materials, selection.material);
            const auto passes = [&](const Selectable& face) {
                return objects[face.object] && materials[face.material] &&
                       (!selection.within ||
                        collision::overlap(*selection.within, {face.middle, face.middle}));
            };
            for (const glm::vec3& point : selection.at) {
                if (!take_nearest(point, passes, taken)) {
                    miss(edit, selection, " at " + to_text(point));
                }
            }
            if (single_) {
                continue;
            }
            for (Selectable* face : faces_) {
                if (passes(*face)) {
                    taken.push_back(face);
                }
            }
            if (taken.size() == before) {
                miss(edit, selection,
                     selection.within ? " around " + to_text(selection.within->center()) : "");
            }
        }
        return taken;
    }

private:
    bool take_nearest(glm::vec3 point, const auto& passes, std::vector<Selectable*>& taken) const {
        Selectable* nearest = nullptr;
        float least = anchor_reach;
        auto face = std::ranges::lower_bound(faces_, point.x - anchor_reach, {},
                                             [](const Selectable* one) { return one->middle.x; });
        for (; face != faces_.end() && (*face)->middle.x <= point.x + anchor_reach; ++face) {
            if (passes(**face) && glm::distance((*face)->middle, point) < least) {
                least = glm::distance((*face)->middle, point);
                nearest = *face;
            }
        }
        if (nearest != nullptr) {
            taken.push_back(nearest);
        }
        return nearest != nullptr;
    }

    void miss(const std::string& edit, const Selection& selection, const std::string& place) const {
        report_.warn(
            "edit-unmatched",
            fmt::format("{} finds no triangle{}{}{}", edit,
                        selection.object.empty() ? "" : " of \"" + selection.object + '"',
                        selection.material.empty() ? "" : " in \"" + selection.material + '"',
                        place),
            "the edit is kept, and has no effect");
    }

    std::span<Selectable* const> faces_; ///< By the X of their middles.
    const SourceNames& names_;
    const Report& report_;
    bool single_;
};

void apply(const Project& project, const Selector& selector) {
    for (const Project::Faces& edit : project.faces) {
        for (Selectable* face : selector.take(edit.triangles, "an entry of \"faces\"")) {
            face->role = edit.role;
        }
    }
    for (std::size_t i = 0; i < project.groups.size(); ++i) {
        const Project::Group& edit = project.groups[i];
        for (Selectable* face : selector.take(edit.triangles, "group \"" + edit.name + '"')) {
            face->group = i;
        }
    }
    for (std::size_t i = 0; i < project.batches.size(); ++i) {
        const Project::Batch& edit = project.batches[i];
        for (Selectable* face : selector.take(edit.triangles, "batch \"" + edit.name + '"')) {
            face->batch = i;
        }
    }
}

} // namespace

void apply_edits(std::vector<Selectable*> triangles, const SourceNames& names,
                 const Project& project, const Report& report) {
    std::ranges::stable_sort(triangles, {}, [](const Selectable* one) { return one->middle.x; });
    apply(project, {triangles, names, report, false});
    apply(project, {triangles, names, report, true});
}

} // namespace diorama::wow::build

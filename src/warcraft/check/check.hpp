// Finding a model's faults, and repairing those that are safe to repair.
#pragma once

#include "core/math.hpp"
#include "stage/findings.hpp"
#include "warcraft/play/building.hpp"

#include <glm/vector_relational.hpp>

namespace diorama::warcraft {

using stage::Findings;

/// These four look at the records alone.
void check_surfaces(const mdx::Model& model, Findings& findings);
void check_geosets(const mdx::Model& model, Findings& findings);
void check_nodes(const mdx::Model& model, Findings& findings);
void check_tracks(const mdx::Model& model, Findings& findings);

/// Extents, spawn cycles and costly effects.
void check_playing(const Building& building, Findings& findings);

/// For each sequence whose extent does not hold its meshes, the box that would.
std::map<std::size_t, core::Bounds> outgrown_extents(const Building& building);

/// The repairs that may change how it plays. `building` is of the model as it was.
void mend(mdx::Model& model, const Building& building, Findings& done);
void mend_tracks(mdx::Model& model, Findings& done);

/// Those that must not.
void clean_tracks(mdx::Model& model, Findings& done);
void remove_unused(mdx::Model& model, Findings& done);
void check_unused(const mdx::Model& model, Findings& findings);

inline bool is_inverted(const mdx::Extent& extent) {
    return glm::any(glm::greaterThan(extent.minimum, extent.maximum));
}

/// Whether an attachment is called "Origin Ref", in any case and spacing.
bool has_origin(const mdx::Model& model);

} // namespace diorama::warcraft

// Finding a model's faults, and repairing those that are safe to repair.
#pragma once

#include "asset/findings.hpp"
#include "core/math.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <glm/vector_relational.hpp>

namespace diorama::warcraft {

using asset::Findings;

/// The first words of the sequences that the game plays.
constexpr std::string_view sequence_words =
    "attack birth cinematic death decay dissipate morph portrait sleep spell stand walk ready";

/// In lower case.
std::string first_word(const mdx::Sequence& sequence);

/// These four look at the records alone.
void check_surfaces(const mdx::Model& model, Findings& findings);
void check_geosets(const mdx::Model& model, Findings& findings);
void check_nodes(const mdx::Model& model, Findings& findings);
void check_tracks(const mdx::Model& model, Findings& findings);

/// Extents, spawn cycles and costly effects.
void check_playing(const LoadContext& context, Findings& findings);

/// For each sequence whose extent does not hold its meshes, the box that would.
std::map<std::size_t, core::Bounds> outgrown_extents(const LoadContext& context);

/// The repairs that may change how it plays. `context` is of the model as it was.
void mend(mdx::Model& model, const LoadContext& context, Findings& done);
/// All of those but the ones of extents, for which it must be played.
void mend_records(mdx::Model& model, Findings& done);
/// The game takes a node's id to be its place in the file, so nodes are numbered again after one
/// has been added or has changed its kind.
void renumber(mdx::Model& model, Findings& done);
void mend_tracks(mdx::Model& model, Findings& done);

/// Drops the keys of nodes' linear tracks without which no translation is off by more than `error`
/// units, no rotation by as many degrees, and no scale by as many percent.
void thin_tracks(mdx::Model& model, float error, Findings& done);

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

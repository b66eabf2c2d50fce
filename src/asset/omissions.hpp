// The diagnostics for what a file holds and Diorama leaves out.
#pragma once

#include "core/diagnostics.hpp"

namespace diorama::asset {

/// For what the output of a conversion lacks.
inline Diagnostic dropped(std::string_view file, std::string_view what) {
    return core::warning("dropped", {file}, "dropped or changed: " + std::string{what});
}

/// Notes a feature that Diorama does not have. Only the first file that uses it is named, since a
/// building or a map may have hundreds.
inline void note_ignored(core::Warnings& warnings, std::string_view file,
                         std::string_view feature) {
    Diagnostic note = core::warning("ignored", {file}, "Diorama ignores " + std::string{feature});
    note.severity = Severity::note;
    warnings.add_once(feature, std::move(note));
}

} // namespace diorama::asset

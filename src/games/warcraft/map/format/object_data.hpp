// The types that a map changes or adds: war3map.w3u and its kin.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

namespace diorama::warcraft::w3x {

struct Object {
    struct Change {
        std::string field; ///< Its id, such as "umdl".
        int level = 0;     ///< Or a doodad's variation, from 1.
        std::string value; ///< A number is spelled out.
    };
    std::string base;
    std::string id; ///< The same as `base` for a stock type that is changed.
    std::vector<Change> changes;
};

/// Only the files of doodads, abilities and upgrades have levels. A damaged file gives the objects
/// before the damage, and a warning.
std::vector<Object> read_objects(core::ByteView bytes, bool has_levels, std::string_view name,
                                 core::Warnings& warnings);

} // namespace diorama::warcraft::w3x

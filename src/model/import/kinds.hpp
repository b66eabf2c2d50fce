// Telling the formats of ordinary meshes apart.
#pragma once

#include "core/bytes.hpp"

#include <optional>

namespace diorama::importing {

enum class Kind { glb, gltf, fbx, obj, lwo, ase, md5mesh };

/// By content alone.
std::optional<Kind> sniff(core::ByteView bytes);

/// Its usual extension, without the dot.
const char* to_string(Kind kind);

inline bool is_gltf(Kind kind) {
    return kind == Kind::glb || kind == Kind::gltf;
}

inline bool is_idtech(Kind kind) {
    return kind == Kind::lwo || kind == Kind::ase || kind == Kind::md5mesh;
}

} // namespace diorama::importing

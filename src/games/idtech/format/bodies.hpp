// The bodies of model, skin and sound declarations.
#pragma once

#include "core/math.hpp"
#include "games/idtech/format/decls.hpp"

namespace diorama::idtech {

struct ModelDecl {
    std::string mesh;
    std::string skin;
    glm::vec3 offset{0};
    /// The first file of each, by name.
    std::map<std::string, std::string, std::less<>> anims;
    /// The same by the name without its last digits, of the one that is declared first.
    std::map<std::string, std::string, std::less<>> variants;

    /// Empty when there is none. `idle1` answers to `idle` too.
    std::string_view file_of(std::string_view anim) const;
};

/// With what it inherits. A parent that is unknown, or is its own ancestor, warns.
ModelDecl read_model(const Decl& decl, const Decls& decls, core::Warnings& warnings);

struct Skin {
    std::vector<std::pair<std::string, std::string>> swaps; ///< From a canonical name, or "*".

    /// What the first swap that fits puts in a material's place.
    std::optional<std::string> replacement(std::string_view material) const;
};

Skin read_skin(const Decl& decl);

struct SoundDecl {
    std::vector<std::string> files;
    float decibels = 0;
    float min_metres = 1;
    float max_metres = 10;
    bool looping = false;
    bool global = false;
};

SoundDecl read_sound(const Decl& decl);

} // namespace diorama::idtech

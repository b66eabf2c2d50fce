// What a material declaration says about how a surface is drawn and whether it is solid.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"
#include "games/idtech/format/decls.hpp"

namespace diorama::idtech {

/// A stage that gives colour. Bump and specular stages are left out, and so are those that blend
/// in a way that has no Blend.
struct MaterialStage {
    std::string image; ///< Of an image program, its first image.
    bool diffuse = false;
    Blend blend = Blend::opaque;
    bool inverted = false; ///< The blend takes one minus the image.
    float alpha_test = 0;
    glm::vec4 color{1};
    glm::vec2 scale{1};
    bool clamped = false;
    bool varies = false; ///< It has a condition, or a colour that is not constant.
};

struct MaterialDecl {
    std::vector<MaterialStage> stages;
    std::string editor_image;
    bool has_stages = false; ///< Of any kind.
    bool solid = true;
    bool two_sided = false;
    bool translucent = false;
    bool decal = false;
    bool sky = false;
    bool utility = false; ///< It sets contents or shadows, as one that is never seen does.
    std::set<std::string_view> unread; ///< What else it asks for, in words for the user.
};

/// Words that it does not know are passed over.
MaterialDecl read_material(const Decl& decl);

} // namespace diorama::idtech

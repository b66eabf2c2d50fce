// What a material declaration says about how a surface or a light looks, and whether it is solid.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"
#include "games/idtech/format/expression.hpp"

#include <set>

namespace diorama::idtech {

/// A file, or a program such as addnormals(a, heightmap(b, 4)).
struct ImageProgram {
    std::string name; ///< The path; or in lower case, the program.
    std::vector<ImageProgram> images;
    std::vector<float> numbers;

    /// The path of its first file.
    const std::string& path() const { return images.empty() ? name : images[0].path(); }
};

/// Stages that blend in a way that has no Blend are left out.
struct MaterialStage {
    enum class Kind { unlit, diffuse, bump, specular };
    enum class Cube { none, plain, of_camera };
    enum class Paint { none, plain, inverse };
    struct Move {
        enum class Kind { translate, scale, center_scale, shear, rotate };
        Kind kind = Kind::translate;
        Expression a;
        Expression b;
    };

    Kind kind = Kind::unlit;
    ImageProgram image;
    Cube cube = Cube::none;
    UvSource uv_from = UvSource::first;
    Expression sky_turns; ///< In a minute.
    Blend blend = Blend::opaque;
    bool inverted = false; ///< The blend takes one minus the image.
    Expression condition{1};
    Expression alpha_test;
    std::array<Expression, 4> color{Expression{1}, Expression{1}, Expression{1}, Expression{1}};
    std::vector<Move> moves; ///< Of the UVs. The last acts first.
    Paint paint = Paint::none;
    bool clamped = false;

    bool is_constant() const;
    glm::vec4 color_at(const Terms& terms) const;
    UvTransform uv_at(const Terms& terms) const;
};

struct MaterialDecl {
    enum class LightKind { direct, ambient, fog, blend };

    std::vector<MaterialStage> stages;
    std::string editor_image;
    ImageProgram light_falloff;
    LightKind light_kind = LightKind::direct;
    bool has_stages = false; ///< Of any kind.
    bool solid = true;
    bool two_sided = false;
    bool translucent = false;
    bool decal = false;
    bool sky = false;
    bool portal_sky = false;
    bool no_shadows = false;
    bool force_shadows = false;
    bool utility = false; ///< It sets contents or shadows, as one that is never seen does.
    std::set<std::string_view> unread; ///< What else it asks for, in words for the user.
};

/// Words that it does not know are passed over.
MaterialDecl read_material(const Decl& decl, const Decls& decls);

} // namespace diorama::idtech

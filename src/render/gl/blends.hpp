// How each Blend is made from the fragment shader's output and OpenGL's blend function.
#pragma once

#include "diorama/material.hpp"
#include "render/gl/opengl.hpp"

namespace diorama::render {

struct BlendRecipe {
    std::array<float, 4> terms; ///< The value of u_blend at full opacity.
    float neutral = 0;          ///< The output that changes nothing.
    GLenum source = GL_ONE;
    GLenum destination = GL_ONE_MINUS_SRC_ALPHA;

    bool covers() const { return terms[2] + terms[3] > 0; }
};

inline const BlendRecipe& recipe_of(Blend blend) {
    static constexpr auto recipes = std::to_array<BlendRecipe>({
        {{1, 0, 1, 0}},                                    // opaque
        {{0, 1, 0, 1}},                                    // alpha
        {{0, 1, 0, 0}},                                    // additive
        {{1, 0, 0, 0}, 1, GL_ZERO, GL_SRC_COLOR},          // modulate
        {{1, 0, 0, 0}, 0.5F, GL_DST_COLOR, GL_SRC_COLOR},  // modulate_2x
        {{1, 0, 0, 0}},                                    // add_whole
        {{1, 0, 0, 0}, 0, GL_DST_COLOR, GL_ONE},           // modulate_add
        {{1, 0, 0, 0}, 0, GL_ONE_MINUS_DST_COLOR, GL_ONE}, // screen
        {{1, 0, 0, 1}},                                    // premultiplied
        {{1, -1, 0, 0}},                                   // add_inverse
        {{1, -1, 1, 0}},                                   // only_inverse
        {{0, 1, 1, 0}},                                    // only_alpha
    });
    return recipes.at(static_cast<std::size_t>(blend));
}

} // namespace diorama::render

// The last steps for every fragment: fog, and the terms of its blend.

uniform vec3 u_fog_color;

vec3 fogged(vec3 color, float fog) {
    return mix(color, u_fog_color, clamp(fog, 0.0, 1.0));
}

// Premultiplied, so that one blend function serves all but the blends that multiply. The colour is
// scaled by x + y * alpha of `blend`, and covers z + w * alpha of what is behind it. `neutral` is
// the colour that has no effect.
vec4 blended(vec4 color, vec4 blend, float neutral) {
    vec2 terms = blend.xz + blend.yw * color.a;
    return vec4(mix(vec3(neutral), color.rgb, terms.x), terms.y);
}

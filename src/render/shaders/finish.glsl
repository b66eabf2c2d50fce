// The last steps for every fragment: fog, and the terms of its blend.

uniform vec3 u_fog_color;
// The colour is scaled by x + y * alpha, and covers z + w * alpha of what is behind it.
uniform vec4 u_blend;
uniform vec2 u_fade; // Opacity, and the colour that has no effect.

// Premultiplied, so that one blend function serves all but the blends that multiply.
vec4 finish(vec4 color, float fog) {
    color = min(color, 1.0);
    color.rgb = mix(color.rgb, u_fog_color, clamp(fog, 0.0, 1.0));
    vec2 terms = (u_blend.xz + u_blend.yw * color.a) * u_fade.x;
    return vec4(mix(vec3(u_fade.y), color.rgb, terms.x), terms.y);
}

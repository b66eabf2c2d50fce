// The formulas of Combine, which make one colour of up to three textures.

#if LAYERED
uniform sampler2D u_second;
uniform sampler2D u_third;
uniform int u_combine;

in vec4 v_more_uvs;
in vec2 v_weight_shine;

// `glow` is added after lighting.
vec4 combine(vec4 a, out vec3 glow) {
    vec4 b = texture(u_second, v_more_uvs.xy);
    vec4 c = texture(u_third, v_more_uvs.zw);
    float w = v_weight_shine.x;
    vec4 mixed = mix(b, a, w);
    vec3 over = mix(a.rgb, b.rgb, b.a);
    vec3 doubled = 2.0 * a.rgb * b.rgb;
    glow = vec3(0.0);
    switch (u_combine) {
    case COMBINE_MODULATE: return a * b;
    case COMBINE_GLOSS: glow = vec3(v_weight_shine.y * a.a); return a;
    case COMBINE_REFLECT: glow = b.rgb * a.a; return vec4(a.rgb, 1.0);
    case COMBINE_METAL: glow = a.rgb * a.a * b.rgb; return vec4(a.rgb, 1.0);
    case COMBINE_METAL_GLOW: glow = a.rgb * a.a * b.rgb + c.rgb * c.a * w; return vec4(a.rgb, 1.0);
    case COMBINE_GLOW: glow = b.rgb * b.a * w; return a;
    case COMBINE_MIX: return mixed;
    case COMBINE_MIX_METAL: glow = mixed.rgb * mixed.a * c.rgb; return vec4(mixed.rgb, 1.0);
    case COMBINE_MIX_GLOW: glow = b.rgb * b.a * (1.0 - w); return vec4(mix(b.rgb * (1.0 - b.a), a.rgb, w), a.a);
    case COMBINE_MIX_2X: return vec4(mix(a.rgb, doubled, w), a.a);
    case COMBINE_OVERLAY: return vec4(mix(over, a.rgb, w), a.a);
    case COMBINE_OVERLAY_2X: return vec4(2.0 * c.rgb * mix(over, a.rgb, w), a.a);
    case COMBINE_OVERLAY_ALPHA_2X: return vec4(2.0 * c.rgb * mix(over, a.rgb, c.a), a.a);
    case COMBINE_MASKED_METAL: return vec4(mix(mix(doubled, c.rgb, c.a * w), a.rgb, a.a), 1.0);
    }
    return vec4(mix(doubled + c.rgb * c.a * w, a.rgb, a.a), 1.0); // COMBINE_MASKED_ADD
}
#endif

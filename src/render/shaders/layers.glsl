// The formulas of Combine, which make one colour of several textures.

#if LAYERED
uniform sampler2D u_second;
uniform sampler2D u_third;
uniform int u_combine;
uniform vec4 u_alpha_terms; // Times one, the first alpha, the second, and their product.
uniform vec3 u_layer_weights;

in vec4 v_more_uvs;
in vec2 v_weight_shine;

#if STACKED
uniform sampler2D u_stack[6];

in vec4 v_stack_uvs; // The fourth set, then the sphere map.
in vec4 v_stack_weights;
in vec3 v_to_eye;

// How far the UVs of what lies a unit under the surface are shifted.
vec2 parallax(vec2 uv) {
    vec3 along_x = dFdx(-v_to_eye);
    vec3 along_y = dFdy(-v_to_eye);
    vec3 normal = unit(cross(along_x, along_y));
    vec3 across_x = cross(along_y, normal);
    vec3 across_y = cross(normal, along_x);
    vec3 u = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 v = across_x * dFdx(uv.y) + across_y * dFdy(uv.y);
    vec3 eye = unit(v_to_eye);
    return vec2(dot(unit(u), eye), dot(unit(v), eye)) / max(abs(dot(normal, eye)), 0.2);
}

vec3 ice(vec4 a, vec4 b, vec4 c, out vec3 glow) {
    float cover = v_weight_shine.x;
    vec4 map = texture(u_stack[2], v_more_uvs.xy);
    vec2 shift = parallax(v_more_uvs.xy) * map.r / 4.0;
    vec4 within = texture(u_stack[0], v_more_uvs.xy - shift);
    vec4 behind = texture(u_stack[1], v_more_uvs.zw - shift);
    vec3 inner = c.rgb * map.b + behind.rgb * behind.a * (1.0 - map.b);
    glow = inner * (1.0 - cover) + mix(c.rgb * c.a, a.rgb * a.a, cover) * b.rgb;
    return mix(mix(behind.rgb + within.rgb * within.a, c.rgb, map.g), a.rgb, cover);
}

// Where two layers meet, the one that stands higher shows more.
vec3 four_layers(vec2 uv, vec4 a, vec4 b, vec4 c, out vec3 glow) {
    vec4 heights = vec4(texture(u_stack[1], uv).a, texture(u_stack[2], v_more_uvs.xy).a,
                        texture(u_stack[3], v_more_uvs.zw).a, texture(u_stack[4], v_stack_uvs.xy).a);
    vec3 painted = v_stack_weights.rgb;
    vec4 shares = vec4(painted, max(1.0 - painted.r - painted.g - painted.b, 0.0)) * max(heights, 0.004);
    shares *= 1.0 - max(max(shares.x, shares.y), max(shares.z, shares.w)) + shares;
    vec4 all_four = mat4(a, b, c, texture(u_stack[0], v_stack_uvs.xy)) * shares / dot(shares, vec4(1.0));
    glow = all_four.rgb * all_four.a * texture(u_stack[5], v_stack_uvs.zw).rgb * u_layer_weights.x;
    return all_four.rgb * (1.0 - v_stack_weights.a);
}
#else
vec3 formula(inout vec4 a, vec4 b, vec4 c, inout vec3 glow) {
    float w = v_weight_shine.x;
    vec3 k = u_layer_weights;
    vec4 mixed = mix(b, a, w);
    vec3 over = mix(a.rgb, b.rgb, b.a);
    vec3 doubled = 2.0 * a.rgb * b.rgb;
    vec3 masked = mix(doubled, a.rgb, a.a);
    vec3 emblem = a.rgb * mix(vec3(1.0), b.rgb, b.a);
    switch (u_combine) {
    case COMBINE_MODULATE: return a.rgb * b.rgb * c.rgb;
    case COMBINE_GLOSS: glow = vec3(v_weight_shine.y * a.a); return a.rgb;
    case COMBINE_REFLECT: glow = b.rgb * a.a; return a.rgb;
    case COMBINE_METAL: glow = a.rgb * a.a * b.rgb; return a.rgb;
    case COMBINE_METAL_GLOW: glow = a.rgb * a.a * b.rgb + c.rgb * c.a * w; return a.rgb;
    case COMBINE_GLOW: glow = b.rgb * b.a * w * k.y; return a.rgb;
    case COMBINE_MIX: return mixed.rgb;
    case COMBINE_MIX_METAL: glow = mixed.rgb * mixed.a * c.rgb; return mixed.rgb;
    case COMBINE_MIX_GLOW: glow = b.rgb * b.a * (1.0 - w); return mix(b.rgb * (1.0 - b.a), a.rgb, w);
    case COMBINE_MIX_2X: return mix(a.rgb, doubled, w);
    case COMBINE_OVERLAY: return mix(over, a.rgb, w);
    case COMBINE_OVERLAY_2X: return 2.0 * c.rgb * mix(over, a.rgb, w);
    case COMBINE_OVERLAY_ALPHA_2X: return 2.0 * c.rgb * mix(over, a.rgb, c.a);
    case COMBINE_MASKED_METAL: return mix(mix(doubled, c.rgb, c.a * w), a.rgb, a.a);
    case COMBINE_MASKED_ADD: return mix(doubled + c.rgb * c.a * w, a.rgb, a.a);
    case COMBINE_ADD: glow = b.rgb; return a.rgb;
    case COMBINE_ADD_UNMASKED: glow = b.rgb * (1.0 - a.a); return a.rgb;
    case COMBINE_GLOW_UNMASKED: glow = b.rgb * b.a * (1.0 - a.a); return a.rgb;
    case COMBINE_MASKED: return mix(a.rgb * b.rgb, a.rgb, a.a);
    case COMBINE_MASKED_2X: return masked;
    case COMBINE_MASKED_2X_GLOW: glow = c.rgb * c.a * k.z; return masked;
    case COMBINE_MASKED_2X_UNLIT: glow = c.rgb * c.a * k.z; return masked * (1.0 - c.a * k.z);
    case COMBINE_DECAL: return over;
    case COMBINE_DECAL_GLOW: glow = a.rgb * a.a * k.x; return over;
    case COMBINE_MASKED_DECAL: return mix(over, a.rgb, a.a);
    case COMBINE_DECAL_ON_2X: return mix(doubled, c.rgb, c.a);
    case COMBINE_CROSS_FADE: a = mix(mix(a, b, k.y), c, k.z); return a.rgb;
    case COMBINE_EMBLEM: return emblem;
    }
    return mix(emblem, c.rgb, c.a); // COMBINE_EMBLEM_BORDER
}
#endif

// `glow` is added after lighting.
vec4 combine(vec2 uv, vec4 a, out vec3 glow) {
    vec4 b = texture(u_second, v_more_uvs.xy);
    vec4 c = texture(u_third, v_more_uvs.zw);
    glow = vec3(0.0);
#if STACKED
    vec3 color = u_combine == COMBINE_ICE
                     ? ice(a, texture(u_second, v_stack_uvs.zw), texture(u_third, v_more_uvs.xy), glow)
                     : four_layers(uv, a, b, c, glow);
#else
    vec3 color = formula(a, b, c, glow);
#endif
    return vec4(color, min(dot(u_alpha_terms, vec4(1.0, a.a, b.a, a.a * b.a)), 1.0));
}
#endif

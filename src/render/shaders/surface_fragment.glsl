// Colours the pixels of meshes, sprites, ribbons and decals.

uniform sampler2D u_base;
uniform float u_cutoff;

in vec4 v_color;
in vec3 v_uv_fog;
out vec4 o_color;

#if PIXEL_LIT || VOLUMES
in vec3 v_place;
in vec3 v_normal;
#endif
#if PIXEL_LIT
in vec4 v_room;
#elif LIGHTMAP || VOLUMES
in vec3 v_light;
#endif
#if LIGHTMAP
uniform sampler2D u_lightmap;
in vec3 v_lightmap;
#endif
#if NORMAL_MAP
uniform sampler2D u_normal_map;
in vec4 v_tangent;
#endif
#if EMISSIVE_MAP
uniform sampler2D u_emissive_map;
uniform float u_emissive_gain;
uniform vec3 u_emissive_tint;
#endif
#if PAINTED
in vec4 v_paint;
#endif

#if NORMAL_MAP
// For a mesh with no tangents: the way in which U grows across the surface, and the handedness.
vec4 tangent_from(vec2 uv, vec3 normal) {
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float turn = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 right = (dFdx(v_place) * uv_y.y - dFdy(v_place) * uv_x.y) * turn;
    vec3 down = (dFdy(v_place) * uv_x.x - dFdx(v_place) * uv_y.x) * turn;
    right = unit(right - normal * dot(normal, right));
    return vec4(right, dot(cross(normal, right), down) > 0.0 ? -1.0 : 1.0);
}
#endif

#if PIXEL_LIT || VOLUMES
vec3 surface_normal() {
    vec3 normal = unit(v_normal);
#if NORMAL_MAP
    vec2 uv = mix(v_uv_fog.xy, v_second_uv, u_second_uv.y);
    vec2 lean = texture(u_normal_map, uv).xy * 2.0 - 1.0;
    vec4 derived = tangent_from(uv, normal);
    vec4 tangent = v_tangent.xyz == vec3(0.0) ? derived : v_tangent;
    normal = normalize((tangent.xyz * lean.x + cross(normal, tangent.xyz) * tangent.w * lean.y) * u_factors.w +
                       normal * sqrt(max(1.0 - dot(lean, lean), 1e-4)));
#endif
    // Only a mesh has a back: loose triangles face the eye.
    return MESH == 1 && !gl_FrontFacing ? -normal : normal;
}
#endif

vec3 lightmap_light() {
#if LIGHTMAP
    vec2 at = v_lightmap.xy + vec2(gl_FrontFacing ? 0.0 : v_lightmap.z, 0.0);
    return 2.0 * textureLod(u_lightmap, at, 0.0).rgb;
#else
    return vec3(0.0);
#endif
}

// The light that the vertex shader has not already put into v_color.
vec3 classic_light() {
#if PHYSICAL || !(NORMAL_MAP || LIGHTMAP || VOLUMES)
    return vec3(1.0);
#else
#if NORMAL_MAP
    vec3 direct = clamp(diffuse_light(v_place, surface_normal(), v_room.a), 0.0, 1.0);
    vec3 light = (u_lit ? direct + v_room.rgb : vec3(1.0)) + lightmap_light();
#else
    vec3 light = v_light + lightmap_light();
#endif
#if VOLUMES
    light = with_volumes(light, v_place, surface_normal());
#endif
    return light;
#endif
}

void main() {
    vec2 uv = v_uv_fog.xy;
    vec4 color = texture(u_base, uv);
    vec3 glow = vec3(0.0);
#if LAYERED
    color = combine(uv, color, glow);
#endif
#if PAINTED
    color *= vec4(pow(max(v_paint.rgb, 0.0), vec3(1.0 / GAMMA)), v_paint.a);
#endif
    color *= v_color * vec4(classic_light(), 1.0);

    vec3 emitted = vec3(0.0);
#if EMISSIVE_MAP
    vec3 emissive = texture(u_emissive_map, mix(uv, v_second_uv, u_second_uv.x)).rgb * u_emissive_tint;
#if PHYSICAL
    emitted = to_linear(emissive) * u_emissive_gain;
#else
    glow += emissive * u_emissive_gain;
#endif
#endif
#if PHYSICAL
    color.rgb = shade(color.rgb, uv, v_place, surface_normal(), v_room + vec4(lightmap_light(), 0.0), emitted);
#endif
    color.rgb += glow;

    if (color.a < u_cutoff) {
        discard;
    }
    o_color = finish(color, v_uv_fog.z);
}

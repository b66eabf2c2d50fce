// Colours the pixels of meshes, sprites, ribbons and decals.

uniform sampler2D u_base;

in vec4 v_color;
in vec3 v_uv_fog;
out vec4 o_color;

#ifdef GL_ES
uniform vec4 u_blend;
uniform vec2 u_levels;
#define v_blend u_blend
#define v_levels u_levels
#else
flat in vec4 v_blend;
flat in vec2 v_levels;
#endif

#if PLACED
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
uniform bool u_inverts_paint;
in vec4 v_paint;
#endif
#if SPECULAR_MAP
uniform sampler2D u_specular_map;
#endif
#if PANORAMA
uniform bool u_mirrors;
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

#if PLACED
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
    light = with_volumes(light, v_place, surface_normal(), unit(MESH == 1 && !gl_FrontFacing ? -v_normal : v_normal));
#endif
    return light;
#endif
}

vec4 base_color(vec2 uv) {
#if PANORAMA
    const float PI = 3.14159265;
    vec3 way = unit(v_place - u_eye);
    way = u_mirrors ? reflect(way, surface_normal()) : way;
    return textureLod(u_base, uv + vec2(atan(way.y, way.x + 1e-9) / (2.0 * PI) + 0.5, acos(clamp(way.z, -1.0, 1.0)) / PI), 0.0);
#else
    return texture(u_base, uv);
#endif
}

#if DEPTH_ONLY
void main() {
    o_color = vec4(0.0);
}
#else
void main() {
    vec2 uv = v_uv_fog.xy;
    vec4 color = base_color(uv);
    vec3 glow = vec3(0.0);
#if LAYERED
    color = combine(uv, color, glow);
#endif
#if PAINTED
    vec3 paint = pow(max(v_paint.rgb, 0.0), vec3(1.0 / GAMMA));
    paint = u_inverts_paint ? 1.0 - paint : paint;
    color *= vec4(paint, v_paint.a);
#endif
    color *= v_color * vec4(classic_light(), 1.0);

#if SPECULAR_MAP
#if PAINTED
    volume_shine *= paint;
#endif
    glow += volume_shine * texture(u_specular_map, uv).rgb;
#endif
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

#if DISCARD
    if (color.a < v_levels.x) {
        discard;
    }
#else
    color.a = color.a < v_levels.x ? 0.0 : color.a;
#endif
    color = min(color, 1.0);
#if FOG_VOLUMES
    color.rgb = in_fog(color.rgb, v_place, vec4(vec3(v_levels.y), v_blend.z + v_blend.w > 0.0 ? 0.0 : 1.0));
#endif
#if FOG
    color.rgb = fogged(color.rgb, v_uv_fog.z);
#endif
    o_color = blended(color, v_blend, v_levels.y);
}
#endif

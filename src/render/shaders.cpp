#include "render/shaders.hpp"

namespace diorama::render {

const char* const shared_glsl = R"(
uniform vec3 u_eye;
uniform int u_light_count;
// Per light: position and whether it is a point; colour; ambient; falloff, fade start and end.
uniform vec4 u_lights[4 * MOST_LIGHTS];

// How much of light i arrives at a place, and from where.
float light_at(int i, vec3 place, float daylight, out vec3 towards) {
    vec4 source = u_lights[4 * i];
    vec3 range = u_lights[4 * i + 3].xyz;
    vec3 offset = source.xyz - place * source.w;
    float span = length(offset);
    towards = offset / max(span, 1e-6);
    span *= source.w;
    float spread = 1.0 + span / range.x;
    float fade = range.z > 0.0 ? clamp((range.z - span) / max(range.z - range.y, 1e-3), 0.0, 1.0) : 1.0;
    return mix(daylight, 1.0, source.w) * fade / (spread * spread);
}
)";

const char* const vertex_glsl = R"(
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_uvs;
layout(location = 2) in vec4 a_color; // For a mesh, its baked light.
#if MESH
layout(location = 3) in vec3 a_normal;
layout(location = 4) in vec4 a_weight_lightmap;
layout(location = 5) in vec4 a_tangent;
layout(location = 6) in uvec4 a_bones;
layout(location = 7) in vec4 a_weights;
layout(location = 8) in mat4 a_transform;
layout(location = 12) in vec4 a_room; // Daylight, then ambient.
layout(location = 13) in vec3 a_room_color;
layout(location = 14) in vec3 a_room_towards;
layout(location = 15) in uint a_first_bone;
uniform sampler2D u_bones;
#endif

uniform mat4 u_world_to_eye;
uniform mat4 u_projection;
uniform vec4 u_color;
uniform vec2 u_uv[6];      // The base texture's transform, then the second's.
uniform ivec3 u_uv_source; // A UvSource for each texture.
uniform bool u_lit;
uniform bool u_two_sided;
uniform vec2 u_fog_range; // Its start, and one over its depth.

// A second layer must land on exactly the depths of the first.
invariant gl_Position;
out vec4 v_color;
out vec3 v_uv_fog;
#if PHYSICAL || LAMPS
out vec3 v_place;
out vec3 v_normal;
#endif
#if LIGHTMAP || (LAMPS && !PHYSICAL)
out vec3 v_light;
#endif
#if LIGHTMAP
out vec3 v_lightmap; // Not centroid: llvmpipe's strays further than a pixel's middle does.
#endif
#if PHYSICAL
out vec4 v_tangent;
out vec4 v_room; // Its light, then the daylight.
#endif
#if LAYERED
out vec4 v_more_uvs;
out vec2 v_weight_shine;
#endif

#if MESH
mat4 bone(uint index) {
    int i = int(a_first_bone + index);
    ivec2 at = ivec2(4 * (i % BONES_PER_ROW), i / BONES_PER_ROW);
    return mat4(texelFetch(u_bones, at, 0), texelFetch(u_bones, at + ivec2(1, 0), 0),
                texelFetch(u_bones, at + ivec2(2, 0), 0), texelFetch(u_bones, at + ivec2(3, 0), 0));
}

mat4 skin() {
    mat4 sum = mat4(a_weights.x + a_weights.y + a_weights.z + a_weights.w > 0.0 ? 0.0 : 1.0);
    for (int i = 0; i < 4; ++i) {
        if (a_weights[i] > 0.0) {
            sum += bone(a_bones[i]) * a_weights[i];
        }
    }
    return sum;
}
#endif

vec3 unit(vec3 v) {
    return v / max(length(v), 1e-20);
}

// Classic surfaces are lit at their vertices, as the games light them.
vec3 light(vec3 place, vec3 normal, float daylight) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < u_light_count; ++i) {
        vec3 towards;
        float share = light_at(i, place, daylight, towards);
        float facing = dot(normal, towards);
        facing = u_two_sided ? abs(facing) : max(facing, 0.0);
        sum += share * (u_lights[4 * i + 2].rgb + u_lights[4 * i + 1].rgb * facing);
    }
    return sum;
}

#if MESH
vec2 uv_from(int source, vec3 normal) {
    vec2 sphere = (mat3(u_world_to_eye) * normal).xy * vec2(0.5, -0.5) + 0.5;
    return source == 0 ? a_uvs.xy : source == 1 ? a_uvs.zw : source == 2 ? sphere : a_position.xy * -0.24;
}
#endif

void main() {
#if MESH
    mat4 to_world = a_transform * skin();
    vec3 place = (to_world * vec4(a_position, 1.0)).xyz;
    vec3 normal = unit(mat3(to_world) * a_normal);
    vec2 uv = uv_from(u_uv_source.x, normal);
#if LIGHTMAP
    vec4 baked = vec4(0.0);
    v_lightmap = a_weight_lightmap.yzw;
#else
    vec4 baked = a_color;
#endif
    float daylight = a_room.x * baked.a;
    vec3 room = 2.0 * baked.rgb + a_room.yzw + a_room_color * max(dot(normal, a_room_towards), 0.0);
    v_color = u_color;
#else
    vec3 place = a_position;
    vec3 normal = unit(u_eye - place);
    vec2 uv = a_uvs.xy;
    float daylight = 1.0;
    vec3 room = vec3(0.0);
    v_color = u_color * a_color;
#endif

#if PHYSICAL || LAMPS
    v_place = place;
    v_normal = normal;
#endif
#if PHYSICAL
    v_tangent = vec4(unit(mat3(to_world) * a_tangent.xyz), a_tangent.w);
    v_room = vec4(room, daylight);
#elif LAMPS || LIGHTMAP
    v_light = u_lit ? clamp(light(place, normal, daylight), 0.0, 1.0) + room : vec3(1.0);
#else
    if (u_lit) {
        // Only baked light may be brighter than white.
        v_color.rgb = clamp(v_color.rgb * light(place, normal, daylight), 0.0, 1.0) + v_color.rgb * room;
    }
#endif

#if LAYERED
    vec2 second = uv_from(u_uv_source.y, normal);
    v_more_uvs = vec4(u_uv[3] * second.x + u_uv[4] * second.y + u_uv[5], uv_from(u_uv_source.z, normal));
    vec3 halfway = unit(unit(u_eye - place) + u_lights[0].xyz);
    v_weight_shine = vec2(a_weight_lightmap.x, u_lit ? 0.25 * daylight * pow(max(dot(normal, halfway), 0.0), 14.0) : 0.0);
#endif

    v_uv_fog.xy = u_uv[0] * uv.x + u_uv[1] * uv.y + u_uv[2];
    v_uv_fog.z = (distance(place, u_eye) - u_fog_range.x) * u_fog_range.y;
    gl_Position = u_projection * (u_world_to_eye * vec4(place, 1.0));
    gl_Position.y = -gl_Position.y; // So that rows are read back top first.
}
)";

const char* const fragment_glsl = R"(
uniform sampler2D u_base;
uniform float u_cutoff;
uniform vec3 u_fog_color;
// The colour is scaled by x + y * alpha, and covers z + w * alpha of what is behind it.
uniform vec4 u_blend;
uniform vec2 u_fade; // Opacity, and the colour that has no effect.

in vec4 v_color;
in vec3 v_uv_fog;
out vec4 o_color;

#if PHYSICAL || LAMPS
in vec3 v_place;
in vec3 v_normal;
#endif

#if LIGHTMAP || (LAMPS && !PHYSICAL)
in vec3 v_light;
#endif
#if LIGHTMAP
uniform sampler2D u_lightmap;
in vec3 v_lightmap;
#endif

#if LAMPS
uniform int u_lamp_count;
uniform vec4 u_lamps[5 * MOST_LAMPS]; // As Lamps::Packed.
#if !PHYSICAL
uniform bool u_two_sided;
#endif

// Adds the lamps to a surface's other light, less and less as the sum nears a ceiling.
vec3 with_lamps(vec3 light, vec3 normal) {
    vec4 place = vec4(v_place, 1.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 5 * u_lamp_count; i += 5) {
        vec3 at = vec3(dot(u_lamps[i], place), dot(u_lamps[i + 1], place), dot(u_lamps[i + 2], place));
        vec4 color = u_lamps[i + 4];
        bool ambient = color.a == 1.0;
        bool projected = color.a == 2.0;
        at.yz /= projected ? max(at.x, 1e-6) : 1.0;
        vec3 fade = clamp((1.0 - at * at) * (ambient ? 4.0 : projected ? 1.5 : 1.0), 0.0, 1.0);
        float share = projected && at.x <= 0.0 ? 0.0 : fade.x * fade.y * fade.z;
        vec3 towards = u_lamps[i + 3].xyz - v_place * u_lamps[i + 3].w;
        float facing = dot(normal, towards) * inversesqrt(max(dot(towards, towards), 1e-6));
        sum += color.rgb * share * share * (ambient ? 0.7 + 0.15 * normal.z : max(facing, 0.0));
    }
    float room = max(1.45 - max(light.r, max(light.g, light.b)), 0.1);
    float peak = max(max(sum.r, max(sum.g, sum.b)), 1e-6);
    return light + sum / peak * room * (1.0 - exp(-2.0 * peak / room));
}
#endif

#if PHYSICAL
uniform sampler2D u_normal_map;
uniform sampler2D u_orm_map;
uniform sampler2D u_emissive_map;
uniform sampler2D u_environment_map;
uniform vec4 u_has_map; // Normal, ORM, emissive (times its gain), environment.
uniform vec3 u_team;
uniform vec4 u_fresnel;
uniform bool u_lit;

in vec4 v_tangent;
in vec4 v_room;

const float PI = 3.14159265;

vec3 to_linear(vec3 color) {
    return pow(max(color, 0.0), vec3(2.2));
}

vec3 surface_normal(vec2 uv) {
    vec3 normal = normalize(v_normal);
    vec2 lean = (texture(u_normal_map, uv).xy * 2.0 - 1.0) * u_has_map.x;
    vec3 bent = v_tangent.xyz * lean.x + cross(normal, v_tangent.xyz) * v_tangent.w * lean.y +
                normal * sqrt(max(1.0 - dot(lean, lean), 1e-4));
    return normalize(gl_FrontFacing ? bent : -bent);
}

// GGX, with Kelemen's visibility term.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 halfway = normalize(to_eye + to_light);
    float spread = pow(max(roughness, 0.08), 4.0);
    float aligned = max(dot(normal, halfway), 0.0);
    float peak = aligned * aligned * (spread - 1.0) + 1.0;
    float grazing = max(dot(to_light, halfway), 0.1);
    return spread / (4.0 * peak * peak * grazing * grazing);
}

vec3 surroundings(vec3 direction, float roughness) {
    vec2 uv = vec2(atan(direction.y, direction.x + 1e-6) / (2.0 * PI) + 0.5, acos(clamp(direction.z, -1.0, 1.0)) / PI);
    vec3 mapped = to_linear(textureLod(u_environment_map, uv, 8.0 * roughness).rgb);
    return mix(vec3(0.55 + 0.35 * direction.z), mapped, u_has_map.w);
}

vec3 shade(vec3 albedo, vec2 uv) {
    vec4 orm = mix(vec4(1.0, 0.8, 0.0, 0.0), texture(u_orm_map, uv), u_has_map.y);
    albedo = mix(albedo, albedo * u_team, orm.a);
    vec3 normal = surface_normal(uv);
    vec3 to_eye = normalize(u_eye - v_place);
    float rim = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);

    vec3 color = to_linear(albedo);
    if (u_lit) {
        vec3 diffuse = v_room.rgb * orm.r;
        vec3 specular = vec3(0.0);
        vec3 mirrored = surroundings(reflect(-to_eye, normal), orm.g) * orm.r * min(v_room.a + v_room.g, 1.0);
        for (int i = 0; i < u_light_count; ++i) {
            vec3 towards;
            float share = light_at(i, v_place, v_room.a, towards);
            vec3 direct = share * u_lights[4 * i + 1].rgb * max(dot(normal, towards), 0.0);
            diffuse += direct + share * u_lights[4 * i + 2].rgb * orm.r;
            specular += direct * highlight(normal, to_eye, towards, orm.g);
        }
#if LAMPS
        diffuse = with_lamps(diffuse, normal);
#endif
        vec3 reflectance = mix(vec3(0.04), color, orm.b);
        reflectance += max(1.0 - orm.g - reflectance, 0.0) * pow(rim, 5.0);
        // Models bring strong lights of their own, which classic surfaces clamp too.
        float exposure = 1.0 / max(max(diffuse.r, max(diffuse.g, diffuse.b)) / 1.1, 1.0);
        color = color * (1.0 - orm.b) * to_linear(diffuse * exposure) +
                reflectance * (mirrored + specular * exposure);
    }
    color += to_linear(texture(u_emissive_map, uv).rgb) * u_has_map.z;
    color = pow(clamp(color, 0.0, 1.0), vec3(1.0 / 2.2));
    return mix(color, u_fresnel.rgb, clamp(u_fresnel.a * rim * rim, 0.0, 1.0));
}
#endif

#if LAYERED
uniform sampler2D u_second;
uniform sampler2D u_third;
uniform int u_combine;

in vec4 v_more_uvs;
in vec2 v_weight_shine;

// The cases are those of Combine, in order.
vec4 combine(vec4 a, out vec3 glow) {
    vec4 b = texture(u_second, v_more_uvs.xy);
    vec4 c = texture(u_third, v_more_uvs.zw);
    float w = v_weight_shine.x;
    vec4 mixed = mix(b, a, w);
    vec3 over = mix(a.rgb, b.rgb, b.a);
    vec3 doubled = 2.0 * a.rgb * b.rgb;
    glow = vec3(0.0);
    switch (u_combine) {
    case 0: return a * b;
    case 1: glow = vec3(v_weight_shine.y * a.a); return a;
    case 2: glow = b.rgb * a.a; return vec4(a.rgb, 1.0);
    case 3: glow = a.rgb * a.a * b.rgb; return vec4(a.rgb, 1.0);
    case 4: glow = a.rgb * a.a * b.rgb + c.rgb * c.a * w; return vec4(a.rgb, 1.0);
    case 5: glow = b.rgb * b.a * w; return a;
    case 6: return mixed;
    case 7: glow = mixed.rgb * mixed.a * c.rgb; return vec4(mixed.rgb, 1.0);
    case 8: glow = b.rgb * b.a * (1.0 - w); return vec4(mix(b.rgb * (1.0 - b.a), a.rgb, w), a.a);
    case 9: return vec4(mix(a.rgb, doubled, w), a.a);
    case 10: return vec4(mix(over, a.rgb, w), a.a);
    case 11: return vec4(2.0 * c.rgb * mix(over, a.rgb, w), a.a);
    case 12: return vec4(2.0 * c.rgb * mix(over, a.rgb, c.a), a.a);
    case 13: return vec4(mix(mix(doubled, c.rgb, c.a * w), a.rgb, a.a), 1.0);
    }
    return vec4(mix(doubled + c.rgb * c.a * w, a.rgb, a.a), 1.0);
}
#endif

void main() {
    vec4 color = texture(u_base, v_uv_fog.xy);
    vec4 tint = v_color;
#if LIGHTMAP
    vec2 at = v_lightmap.xy + vec2(gl_FrontFacing ? 0.0 : v_lightmap.z, 0.0);
    vec3 light = v_light + 2.0 * textureLod(u_lightmap, at, 0.0).rgb;
#elif LAMPS && !PHYSICAL
    vec3 light = v_light;
#endif
#if LAMPS && !PHYSICAL
    // Only a mesh has a back: loose triangles face the eye.
    float side = MESH == 1 && u_two_sided && !gl_FrontFacing ? -1.0 : 1.0;
    tint.rgb *= with_lamps(light, v_normal * side * inversesqrt(max(dot(v_normal, v_normal), 1e-12)));
#elif LIGHTMAP
    tint.rgb *= light;
#endif
#if LAYERED
    vec3 glow;
    color = combine(color, glow) * tint;
    color.rgb += glow;
#else
    color *= tint;
#endif
#if PHYSICAL
    color.rgb = shade(color.rgb, v_uv_fog.xy);
#endif
    if (color.a < u_cutoff) {
        discard;
    }
    color = min(color, 1.0);
    color.rgb = mix(color.rgb, u_fog_color, clamp(v_uv_fog.z, 0.0, 1.0));
    // Premultiplied, so that one blend function serves all but the blends that multiply.
    vec2 terms = (u_blend.xz + u_blend.yw * color.a) * u_fade.x;
    o_color = vec4(mix(vec3(u_fade.y), color.rgb, terms.x), terms.y);
}
)";

} // namespace diorama::render

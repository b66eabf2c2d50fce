// The lights that have no volume. Both stages of a surface's program begin with this file.

// Without one of these two features, a surface is lit at its vertices, as the games light it.
#define PIXEL_LIT (PHYSICAL || NORMAL_MAP)
#define PLACED (PIXEL_LIT || VOLUMES || FOG_VOLUMES || PANORAMA)
#define MAPPED (PIXEL_LIT || EMISSIVE_MAP)

uniform vec3 u_eye;
uniform bool u_lit;
uniform bool u_two_sided;
uniform int u_light_count;
// Per light: position and whether it is a point; colour; ambient; falloff, fade start and end; cone.
uniform vec4 u_lights[5 * MOST_LIGHTS];

// How much of light i arrives at a place, and from where.
float light_at(int i, vec3 place, float daylight, out vec3 towards) {
    vec4 source = u_lights[5 * i];
    vec3 range = u_lights[5 * i + 3].xyz;
    vec3 offset = source.xyz - place * source.w;
    float span = length(offset);
    towards = offset / max(span, 1e-6);
    span *= source.w;
    float spread = 1.0 + span / range.x;
    float fade = range.z > 0.0 ? clamp((range.z - span) / max(range.z - range.y, 1e-3), 0.0, 1.0) : 1.0;
    vec4 cone = u_lights[5 * i + 4];
    fade *= clamp(cone.w - dot(cone.xyz, towards), 0.0, 1.0);
    return mix(daylight, 1.0, source.w) * fade / (spread * spread);
}

// What all of them give a matte surface.
vec3 diffuse_light(vec3 place, vec3 normal, float daylight) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < u_light_count; ++i) {
        vec3 towards;
        float share = light_at(i, place, daylight, towards);
        float facing = dot(normal, towards);
        facing = u_two_sided ? abs(facing) : max(facing, 0.0);
        sum += share * (u_lights[5 * i + 2].rgb + u_lights[5 * i + 1].rgb * facing);
    }
    return sum;
}

vec3 unit(vec3 v) {
    return v / max(length(v), 1e-20);
}

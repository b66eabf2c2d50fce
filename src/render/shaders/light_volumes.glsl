// The lights that have a volume, which light each pixel.

#if VOLUMES
uniform int u_volume_count;
uniform vec4 u_volumes[VOLUME_SIZE * MOST_VOLUMES]; // As LightVolumes::Packed.

vec3 volume_shine = vec3(0.0); // The highlights of the last call of with_volumes.

// Where a point is in a light's shape. Across a pyramid, that too runs from -1 to 1.
vec3 place_in(int i, vec3 position) {
    vec4 place = vec4(position, 1.0);
    vec3 at = vec3(dot(u_volumes[i], place), dot(u_volumes[i + 1], place), dot(u_volumes[i + 2], place));
    return u_volumes[i + 4].a == VOLUME_PROJECTED ? vec3(at.x > 0.0 ? at.x : 2.0, at.yz / max(at.x, 1e-6)) : at;
}

#if MAP_LIGHTS
uniform sampler2D u_light_images;
uniform highp sampler2DShadow u_shadow_maps;
uniform vec4 u_shadow_layout; // The size of a face in the atlas, its texels across, and the slots in a row.

vec3 light_image(float tile, vec2 uv) {
    vec2 corner = vec2(mod(tile, LIGHT_IMAGES_ACROSS), floor(tile / LIGHT_IMAGES_ACROSS));
    vec2 within = clamp(uv, 0.5 / LIGHT_IMAGE_SIZE, 1.0 - 0.5 / LIGHT_IMAGE_SIZE);
    return textureLod(u_light_images, (corner + within) / LIGHT_IMAGES_ACROSS, 0.0).rgb;
}

// The product of a light's two images.
vec3 projected_light(int i, vec3 at, bool is_pyramid) {
    vec4 images = u_volumes[i + 5];
    vec4 turn = u_volumes[i + 6];
    vec2 uv = 0.5 + 0.5 * (is_pyramid ? -at.yz : at.xy);
    uv = turn.xy * uv.x + vec2(-turn.y, turn.x) * uv.y + turn.zw;
    float along = is_pyramid ? (at.x - images.z) * images.w : 0.5 + 0.5 * at.z;
    float tiles = LIGHT_IMAGES_ACROSS * LIGHT_IMAGES_ACROSS;
    return light_image(mod(images.x, tiles), fract(uv)) * light_image(floor(images.x / tiles), vec2(along, 0.5)) *
           step(0.0, along) * step(along, 1.0);
}

// From 0 in shadow to 1. shadow_maps.cpp draws the faces that this reads.
float unshadowed(int i, vec3 position, vec3 normal, vec3 at) {
    vec4 source = u_volumes[i + 3];
    float slot = u_volumes[i + 5].y;
    bool is_parallel = source.w == 0.0;
    mat3 rows = mat3(u_volumes[i].xyz, u_volumes[i + 1].xyz, u_volumes[i + 2].xyz);
    vec3 way = position - source.xyz;
    vec3 spans = is_parallel ? inversesqrt(vec3(dot(rows[0], rows[0]), dot(rows[1], rows[1]), dot(rows[2], rows[2]))) : abs(way);
    float texel = 2.0 * max(spans.x, max(spans.y, spans.z)) / u_shadow_layout.z;
    vec3 lift = normal * 1.5 * texel;
    vec3 point = is_parallel ? at + lift * rows : way + lift;
    vec3 lead = is_parallel ? source.xyz * rows : point;

    vec3 size = abs(lead);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    point = axis == 0.0 ? point : axis == 1.0 ? point.yzx : point.zxy;
    lead = axis == 0.0 ? lead : axis == 1.0 ? lead.yzx : lead.zxy;
    float rim = 1.0 - 2.0 / u_shadow_layout.z;
    vec3 face = is_parallel
                    ? vec3((point.yz - lead.yz / lead.x * point.x) * 0.5 * rim + 1.0, 0.499 - 0.45 * sign(lead.x) * point.x)
                    : vec3(point.yz / abs(point.x) * 0.5 * rim + 0.5 + vec2(axis, point.x < 0.0 ? 1.0 : 0.0),
                           1.0 - SHADOW_NEAR / max(abs(point.x) - 0.5 * texel, SHADOW_NEAR));
    vec2 corner = vec2(3.0 * mod(slot, u_shadow_layout.w), 2.0 * floor(slot / u_shadow_layout.w));
    return slot < 0.0 ? 1.0 : textureLod(u_shadow_maps, vec3((corner + face.xy) * u_shadow_layout.xy, face.z), 0.0);
}
#endif

// Adds them to a surface's other light. Those without images add less and less as the sum nears a
// ceiling. `flat_normal` is the surface's own, without its normal map.
vec3 with_volumes(vec3 light, vec3 position, vec3 normal, vec3 flat_normal) {
    vec3 sum = vec3(0.0);
    vec3 exact = vec3(0.0);
    int end = VOLUME_SIZE * u_volume_count;
    for (int i = 0; i < end; i += VOLUME_SIZE) {
        vec3 at = place_in(i, position);
#if MAP_LIGHTS
        // In a loop of its own, so that pixels that are shaded together pay only for their own lights.
        while (i + VOLUME_SIZE < end && any(greaterThan(abs(at), vec3(1.0)))) {
            i += VOLUME_SIZE;
            at = place_in(i, position);
        }
#endif
        vec4 color = u_volumes[i + 4];
        bool ambient = color.a == VOLUME_AMBIENT;
        bool projected = color.a == VOLUME_PROJECTED;
        vec3 fade = clamp((1.0 - at * at) * (ambient ? 4.0 : projected ? 1.5 : 1.0), 0.0, 1.0);
        float share = fade.x * fade.y * fade.z;
        vec3 towards = unit(u_volumes[i + 3].xyz - position * u_volumes[i + 3].w);
        float facing = max(dot(normal, towards), 0.0);
#if MAP_LIGHTS
        facing *= unshadowed(i, position, flat_normal, at);
        if (u_volumes[i + 5].x >= 0.0 && share > 0.0) {
            vec3 arriving = 2.0 * color.rgb * projected_light(i, at, projected);
            exact += arriving * (ambient ? 0.785 * dot(normal, flat_normal) : facing);
#if SPECULAR_MAP
            float gloss = max(4.0 * dot(normal, unit(towards + unit(u_eye - position))) - 3.0, 0.0);
            volume_shine += arriving * (ambient ? 0.0 : 2.0 * facing * gloss * gloss);
#endif
            share = 0.0;
        }
#endif
        sum += color.rgb * share * share * (ambient ? 0.7 + 0.15 * normal.z : facing);
    }
    float room = max(1.45 - max(light.r, max(light.g, light.b)), 0.1);
    float peak = max(max(sum.r, max(sum.g, sum.b)), 1e-6);
    return light + exact + sum / peak * room * (1.0 - exp(-2.0 * peak / room));
}
#endif

#if FOG_VOLUMES
uniform int u_fog_count;
uniform vec4 u_fogs[4 * MOST_FOGS]; // Three rows that lead into a box; its colour and its depth.

// `neutral` takes the place of the fog's colour by as much as its alpha says.
vec3 in_fog(vec3 color, vec3 position, vec4 neutral) {
    for (int i = 0; i < 4 * u_fog_count; i += 4) {
        mat3x4 rows = mat3x4(u_fogs[i], u_fogs[i + 1], u_fogs[i + 2]);
        vec3 from = vec4(u_eye, 1.0) * rows;
        vec3 way = vec4(position, 1.0) * rows - from + 1e-9;
        vec3 enters = (-sign(way) - from) / way;
        vec3 leaves = (sign(way) - from) / way;
        float inside = min(min(leaves.x, leaves.y), min(leaves.z, 1.0)) - max(max(enters.x, enters.y), max(enters.z, 0.0));
        float depth = clamp(inside * distance(position, u_eye) / u_fogs[i + 3].a, 0.0, 1.0);
        color = mix(mix(u_fogs[i + 3].rgb, neutral.rgb, neutral.a), color, pow(0.982, 255.0 * depth));
    }
    return color;
}
#endif

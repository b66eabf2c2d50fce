// Skins and places the vertices of meshes, sprites, ribbons and decals.

layout(location = POSITION_INPUT) in vec3 a_position;
layout(location = UVS_INPUT) in vec4 a_uvs;
layout(location = COLOR_INPUT) in vec4 a_color; // For a mesh, its baked light.
#if MESH
layout(location = NORMAL_INPUT) in vec3 a_normal;
layout(location = WEIGHT_AND_LIGHTMAP_INPUT) in vec4 a_weight_lightmap;
layout(location = TANGENT_INPUT) in vec4 a_tangent;
layout(location = BONES_INPUT) in uvec4 a_bones;
layout(location = WEIGHTS_INPUT) in vec4 a_weights;
layout(location = PAINT_INPUT) in vec4 a_paint;
layout(location = MORE_UVS_INPUT) in vec4 a_more_uvs;
// These step once for each copy.
layout(location = COPY_ROWS_INPUT) in mat3x4 a_rows;
layout(location = ROOM_AMBIENT_INPUT) in vec4 a_room;     // The ambient light, then the daylight.
layout(location = ROOM_COLOR_INPUT) in vec4 a_room_color; // The last is the copy's first bone.
layout(location = ROOM_TOWARDS_INPUT) in vec3 a_room_towards;
uniform sampler2D u_bones;
#endif

uniform mat4 u_world_to_eye;
uniform mat4 u_projection;
uniform vec4 u_color;
uniform vec2 u_uv[9];      // A UvTransform for each texture.
uniform ivec3 u_uv_source; // A UvSource for each texture.
uniform vec2 u_fog_range;  // Its start, and one over its depth.

// A second layer must land on exactly the depths of the first.
invariant gl_Position;
out vec4 v_color;
out vec3 v_uv_fog;
// To read one number of a uniform costs llvmpipe a hundredth of a pixel's time, and a flat input
// costs it next to nothing. In browsers the flat inputs are the dear ones.
#ifndef GL_ES
uniform vec4 u_blend;
uniform vec2 u_levels; // The least alpha that is drawn, and the colour that has no effect.
flat out vec4 v_blend;
flat out vec2 v_levels;
#endif
#if PLACED
out vec3 v_place;
out vec3 v_normal;
#endif
#if PIXEL_LIT
out vec4 v_room; // Its light, then the daylight.
#elif LIGHTMAP || VOLUMES
out vec3 v_light;
#endif
#if LIGHTMAP
out vec3 v_lightmap; // Not centroid: llvmpipe's strays further than a pixel's middle does.
#endif
#if NORMAL_MAP
out vec4 v_tangent;
#endif
#if MAPPED
out vec2 v_second_uv;
#endif
#if PAINTED
out vec4 v_paint; // Linear, so that colours mix as light does.
#endif
#if LAYERED
uniform bool u_fades_at_edges;
out vec4 v_more_uvs;
out vec2 v_weight_shine;
#endif
#if STACKED
out vec4 v_stack_uvs;
out vec4 v_stack_weights;
out vec3 v_to_eye;
#endif

#if MESH
// As three rows. A driver with no GPU runs both sides of every branch, but leaves a loop early.
mat3x4 skin() {
    vec4 weights = max(a_weights, 0.0);
    uvec4 bones = a_bones;
    mat3x4 sum = mat3x4(dot(weights, vec4(1.0)) > 0.0 ? 0.0 : 1.0);
    do {
        int i = int(a_room_color.w) + int(bones.x);
        ivec2 at = ivec2(3 * (i & (BONES_PER_ROW - 1)), uint(i) / uint(BONES_PER_ROW));
        sum += weights.x * mat3x4(texelFetch(u_bones, at, 0), texelFetch(u_bones, at + ivec2(1, 0), 0),
                                  texelFetch(u_bones, at + ivec2(2, 0), 0));
        weights = vec4(weights.yzw, 0.0);
        bones = bones.yzwx;
    } while (weights.x + weights.y + weights.z > 0.0);
    return sum;
}

vec2 uv_from(int source, vec3 normal) {
    vec2 sphere = (mat3(u_world_to_eye) * normal).xy * vec2(0.5, -0.5) + 0.5;
    return source == UV_FIRST    ? a_uvs.xy
           : source == UV_SECOND ? a_uvs.zw
           : source == UV_THIRD  ? a_more_uvs.xy
           : source == UV_SPHERE ? sphere
                                 : a_position.xy * UV_ABOVE_SCALE;
}
#endif

void main() {
#if MESH
    mat3x4 skinning = skin();
    vec3 place = vec4(vec4(a_position, 1.0) * skinning, 1.0) * a_rows;
    vec3 normal = unit(a_normal * mat3(skinning) * mat3(a_rows));
    vec2 uv = uv_from(u_uv_source.x, normal);
#if LIGHTMAP
    vec4 baked = vec4(0.0);
    v_lightmap = a_weight_lightmap.yzw;
#else
    vec4 baked = a_color;
#endif
    float daylight = a_room.w * baked.a;
    vec3 room = 2.0 * baked.rgb + a_room.rgb + a_room_color.rgb * max(dot(normal, a_room_towards), 0.0);
    v_color = u_color;
#else
    vec3 place = a_position;
    vec3 normal = unit(u_eye - place);
    vec2 uv = a_uvs.xy;
    float daylight = 1.0;
    vec3 room = vec3(0.0);
    v_color = u_color * a_color;
#endif

#if PLACED
    v_place = place;
    v_normal = normal;
#endif
#if NORMAL_MAP
    mat3 turn = mat3(skinning) * mat3(a_rows);
    v_tangent = vec4(unit(a_tangent.xyz * turn), a_tangent.w * sign(determinant(turn)));
#endif
#if MAPPED
    v_second_uv = a_uvs.zw;
#endif
#if PAINTED
    v_paint = vec4(pow(a_paint.rgb, vec3(GAMMA)), a_paint.a);
#endif
#if PIXEL_LIT
    v_room = vec4(room, daylight);
#elif LIGHTMAP || VOLUMES
    v_light = u_lit ? clamp(diffuse_light(place, normal, daylight), 0.0, 1.0) + room : vec3(1.0);
#else
    if (u_lit) {
        // Only baked light may be brighter than white.
        v_color.rgb = clamp(v_color.rgb * diffuse_light(place, normal, daylight), 0.0, 1.0) + v_color.rgb * room;
    }
#endif

#if LAYERED
    vec2 second = uv_from(u_uv_source.y, normal);
    vec2 third = uv_from(u_uv_source.z, normal);
    v_more_uvs = vec4(u_uv[3] * second.x + u_uv[4] * second.y + u_uv[5], u_uv[6] * third.x + u_uv[7] * third.y + u_uv[8]);
    float facing = dot(normal, unit(u_eye - place));
    v_color.a *= u_fades_at_edges ? clamp(2.7 * facing * facing - 0.4, 0.0, 1.0) : 1.0;
    vec3 halfway = unit(unit(u_eye - place) + u_lights[0].xyz);
    v_weight_shine = vec2(a_weight_lightmap.x, u_lit ? 0.25 * daylight * pow(max(dot(normal, halfway), 0.0), 14.0) : 0.0);
#endif
#if STACKED
    v_stack_uvs = vec4(a_more_uvs.zw, uv_from(UV_SPHERE, normal));
    v_stack_weights = a_paint;
    v_to_eye = u_eye - place;
#endif

    v_uv_fog.xy = u_uv[0] * uv.x + u_uv[1] * uv.y + u_uv[2];
#if FOG
    v_uv_fog.z = (distance(place, u_eye) - u_fog_range.x) * u_fog_range.y;
#else
    v_uv_fog.z = 0.0;
#endif
#ifndef GL_ES
    v_blend = u_blend;
    v_levels = u_levels;
#endif
    gl_Position = u_projection * (u_world_to_eye * vec4(place, 1.0));
}

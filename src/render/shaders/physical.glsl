// Physically based shading, in linear light.

#if MAPPED
uniform vec4 u_factors;   // Of occlusion, roughness, metalness and the normal map.
uniform vec4 u_second_uv; // One for a map that lies there: emissive, normal, ORM and occlusion.
in vec2 v_second_uv;
#endif

#if PHYSICAL
uniform sampler2D u_orm_map;
uniform sampler2D u_environment_map;
uniform sampler2D u_occlusion_map;
uniform vec3 u_has_map; // The ORM map, the environment map and the occlusion map.
uniform vec3 u_team;
uniform vec4 u_fresnel;

const float PI = 3.14159265;

vec3 to_linear(vec3 color) {
    return pow(max(color, 0.0), vec3(GAMMA));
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
    return mix(vec3(0.55 + 0.35 * direction.z), mapped, u_has_map.y);
}

// `room` is the light of the room, then the daylight. `emitted` is linear.
vec3 shade(vec3 albedo, vec2 uv, vec3 place, vec3 normal, vec4 room, vec3 emitted) {
    vec4 orm = mix(vec4(1.0, 0.8, 0.0, 0.0), texture(u_orm_map, mix(uv, v_second_uv, u_second_uv.z)), u_has_map.x);
    if (u_has_map.z > 0.0) {
        orm.r = texture(u_occlusion_map, mix(uv, v_second_uv, u_second_uv.w)).r;
    }
    orm.rgb = vec3(mix(1.0, orm.r, u_factors.x), orm.gb * u_factors.yz);
    albedo = mix(albedo, albedo * u_team, orm.a);
    vec3 to_eye = normalize(u_eye - place);
    float rim = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);

    vec3 color = to_linear(albedo);
    if (u_lit) {
        vec3 diffuse = room.rgb * orm.r;
        vec3 specular = vec3(0.0);
        vec3 mirrored = surroundings(reflect(-to_eye, normal), orm.g) * orm.r * min(room.a + room.g, 1.0);
        for (int i = 0; i < u_light_count; ++i) {
            vec3 towards;
            float share = light_at(i, place, room.a, towards);
            vec3 direct = share * u_lights[5 * i + 1].rgb * max(dot(normal, towards), 0.0);
            diffuse += direct + share * u_lights[5 * i + 2].rgb * orm.r;
            specular += direct * highlight(normal, to_eye, towards, orm.g);
        }
#if VOLUMES
        diffuse = with_volumes(diffuse, place, normal, normal);
#endif
        vec3 reflectance = mix(vec3(0.04), color, orm.b);
        reflectance += max(1.0 - orm.g - reflectance, 0.0) * pow(rim, 5.0);
        // Models bring strong lights of their own, which classic surfaces clamp too.
        float exposure = 1.0 / max(max(diffuse.r, max(diffuse.g, diffuse.b)) / 1.1, 1.0);
        color = color * (1.0 - orm.b) * to_linear(diffuse * exposure) +
                reflectance * (mirrored + specular * exposure);
    }
    color += emitted;
    color = pow(clamp(color, 0.0, 1.0), vec3(1.0 / GAMMA));
    return mix(color, u_fresnel.rgb, clamp(u_fresnel.a * rim * rim, 0.0, 1.0));
}
#endif

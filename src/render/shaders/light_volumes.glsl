// The lights that have a volume, which light each pixel.

#if VOLUMES
uniform int u_volume_count;
uniform vec4 u_volumes[5 * MOST_VOLUMES]; // As LightVolumes::Packed.

// Adds them to a surface's other light, less and less as the sum nears a ceiling.
vec3 with_volumes(vec3 light, vec3 position, vec3 normal) {
    vec4 place = vec4(position, 1.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 5 * u_volume_count; i += 5) {
        vec3 at = vec3(dot(u_volumes[i], place), dot(u_volumes[i + 1], place), dot(u_volumes[i + 2], place));
        vec4 color = u_volumes[i + 4];
        bool ambient = color.a == VOLUME_AMBIENT;
        bool projected = color.a == VOLUME_PROJECTED;
        at.yz /= projected ? max(at.x, 1e-6) : 1.0;
        vec3 fade = clamp((1.0 - at * at) * (ambient ? 4.0 : projected ? 1.5 : 1.0), 0.0, 1.0);
        float share = projected && at.x <= 0.0 ? 0.0 : fade.x * fade.y * fade.z;
        vec3 towards = u_volumes[i + 3].xyz - position * u_volumes[i + 3].w;
        float facing = dot(normal, towards) * inversesqrt(max(dot(towards, towards), 1e-6));
        sum += color.rgb * share * share * (ambient ? 0.7 + 0.15 * normal.z : max(facing, 0.0));
    }
    float room = max(1.45 - max(light.r, max(light.g, light.b)), 0.1);
    float peak = max(max(sum.r, max(sum.g, sum.b)), 1e-6);
    return light + sum / peak * room * (1.0 - exp(-2.0 * peak / room));
}
#endif

// Casts a pixel's ray at an ellipsoid, and writes the depth at which it lands.

uniform mat4 u_projection;
uniform mat3 u_to_sphere; // From the eye's space to the one in which it is a unit sphere.
uniform vec3 u_center;
uniform vec2 u_shift;
uniform float u_side; // -1 for the near surface, 1 for the far.
uniform sampler2D u_base;
uniform vec4 u_color;
uniform vec2 u_fog_range;
uniform vec4 u_blend;
uniform vec2 u_levels;

in vec2 v_screen;
out vec4 o_color;

void main() {
    vec3 ray = vec3((v_screen + u_shift) / vec2(u_projection[0][0], u_projection[1][1]), -1.0);
    // Measured from the ray's nearest point to the centre, which keeps a far disc precise.
    float start = dot(u_center, ray) / dot(ray, ray);
    vec3 from = u_to_sphere * (ray * start - u_center);
    vec3 along = u_to_sphere * ray;
    float nearest = -dot(from, along) / dot(along, along);
    vec3 passing = from + along * nearest;
    float room = 1.0 - dot(passing, passing);
    float reach = u_side * sqrt(max(room, 0.0) / dot(along, along));

    vec3 place = ray * (start + nearest + reach);
    vec4 clip = u_projection * vec4(place, 1.0);
    if (room < 0.0 || clip.z < -clip.w) {
        discard;
    }
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;

    vec3 normal = normalize((passing + along * reach) * u_to_sphere);
    vec4 color = min(textureLod(u_base, normal.xy * vec2(0.5, -0.5) + 0.5, 0.0) * u_color, 1.0);
    color.rgb = fogged(color.rgb, (length(place) - u_fog_range.x) * u_fog_range.y);
    o_color = blended(color, u_blend, u_levels.y);
}

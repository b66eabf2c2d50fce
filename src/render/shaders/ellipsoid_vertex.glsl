// The rectangle of the screen around one ellipsoid.

uniform vec4 u_rectangle;
uniform float u_upward; // -1 when the top row of the picture comes first.
out vec2 v_screen;

void main() {
    v_screen = mix(u_rectangle.xy, u_rectangle.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(v_screen.x, u_upward * v_screen.y, 0.0, 1.0);
}

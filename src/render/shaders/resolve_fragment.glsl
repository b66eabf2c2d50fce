// The mean of a pixel's four samples.

uniform sampler2DMS u_samples;
out vec4 o_color;

void main() {
    ivec2 at = ivec2(gl_FragCoord);
    o_color = 0.25 * (texelFetch(u_samples, at, 0) + texelFetch(u_samples, at, 1) +
                      texelFetch(u_samples, at, 2) + texelFetch(u_samples, at, 3));
}

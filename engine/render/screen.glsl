// One triangle over the whole viewport: the tint alone, or (COPY) the view with tint and gamma.

#ifdef VERTEX
in vec2 corner;
out vec2 at;

void main() {
    at = corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D skin;
uniform vec4 tint;
uniform float gamma;
in vec2 at;
out vec4 pixel;

void main() {
#ifdef COPY
    pixel = vec4(mix(texture(skin, at).rgb, tint.rgb, tint.a), 1.0);
#else
    pixel = tint;
#endif
#ifdef GAMMA
    pixel.rgb = pow(pixel.rgb, vec3(gamma));
#endif
}
#endif

// One triangle over the whole viewport: the tint alone, or (COPY) the view with tint and gamma.

#ifdef VERTEX
uniform vec4 tint;
uniform float gamma;
in vec2 corner;
out vec2 at;
flat out vec4 wash;
flat out float exponent;

void main() {
    at = corner;
    wash = tint;
    exponent = gamma;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D skin;
in vec2 at;
flat in vec4 wash;
flat in float exponent;
out vec4 pixel;

void main() {
#ifdef COPY
    pixel = vec4(mix(texture(skin, at).rgb, wash.rgb, wash.a), 1.0);
#else
    pixel = wash;
#endif
#ifdef GAMMA
    pixel.rgb = pow(pixel.rgb, vec3(exponent));
#endif
}
#endif

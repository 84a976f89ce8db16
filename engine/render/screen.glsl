// One triangle over the whole viewport: the tint alone, or (COPY) the view with all its effects.

#ifdef VERTEX
uniform vec4 tint;
uniform vec3 grading;
in vec2 corner;
out vec2 at;
flat out vec4 wash;
flat out float gamma, contrast, dither;

void main() {
    at = corner;
    wash = tint;
    gamma = grading.x, contrast = grading.y, dither = grading.z;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D skin;
uniform sampler2D lookup;  // the palette's nearest colour: red down, and green then blue across
in vec2 at;
flat in vec4 wash;
flat in float gamma, contrast, dither;
out vec4 pixel;

const int SHADES = 64;  // as in screen.py

vec3 in_palette(vec3 colour) {
    ivec2 place = ivec2(at * textureSize(skin, 0)) & 1;
    float nudge = ((place.x ^ place.y) * 2 + place.y - 1.5) * dither;  // Bayer's pattern
    ivec3 shade = clamp(ivec3(colour * 255.0 + nudge + 0.5), 0, 255) / (256 / SHADES);
    return texelFetch(lookup, ivec2(shade.g * SHADES + shade.b, shade.r), 0).rgb;
}

void main() {
#ifdef COPY
    vec3 colour = texture(skin, at).rgb;
#ifdef PALETTE
    colour = in_palette(colour);
#endif
    pixel = vec4(mix(colour, wash.rgb, wash.a) * contrast, 1.0);
#else
    pixel = wash;
#endif
#ifdef GAMMA
    pixel.rgb = pow(pixel.rgb, vec3(gamma));
#endif
}
#endif

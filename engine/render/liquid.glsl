// Water, slime, lava and teleporters: a texture that two sine waves push about.
#include "frame.glsl"
#include "placement.glsl"

#ifdef VERTEX
in vec3 position;
in vec4 coordinates;
out vec4 at;  // in the texture, then in the lightmap

void main() {
    at = coordinates;
    gl_Position = view_projection * vec4(placed(position), 1.0);
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"
uniform sampler2D lightmap;
uniform float opacity;
in vec4 at;

const float WAVE_HEIGHT = 0.125;       // in repeats of the texture
const float WAVE_NUMBER = 3.14159265;  // one wave is two repeats long

void main() {
#ifdef LIGHTMAPPED
    vec3 light = 2.0 * texture(lightmap, at.zw).rgb + model_light();
#else
    vec3 light = vec3(1.0);
#endif
    vec2 warped = at.xy + WAVE_HEIGHT * sin(at.yx * WAVE_NUMBER + warp_clock);
    pixel = vec4(fogged(lit_skin(warped, light)), opacity * model_alpha());
}
#endif

// Water, slime, lava and teleporters: a texture that two sine waves push about.
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"
#include "face.glsl"

const float WAVE_HEIGHT = 0.125;       // in repeats of the texture
const float WAVE_NUMBER = 3.14159265;  // one wave is two repeats long

#ifdef VERTEX
uniform float opacity;
out vec2 phase;

void main() {
    place_face();
    if (ambience.a >= 1.0) ambience.a = opacity;  // an entity's own alpha takes its place
    phase = coordinates.yx * WAVE_NUMBER + warp_clock;
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"
in vec2 phase;

void main() {
#ifdef LIGHTMAPPED
    vec3 light = face_light();
#else
    vec3 light = vec3(1.0);
#endif
    pixel = vec4(fogged(lit_skin(at.xy + WAVE_HEIGHT * sin(phase), light)), ambience.a);
}
#endif

// The sky depends only on the direction in which a pixel looks.
#include "frame.glsl"
#include "placement.glsl"

#ifdef VERTEX
in vec3 position;
out vec3 ray;

void main() {
    ray = placed(position);
    gl_Position = view_projection * vec4(ray, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 ray;

#ifdef SKYBOX
uniform samplerCube skin;

vec3 sky() {
    return texture(skin, vec3(-ray.y, ray.z, ray.x)).rgb;
}
#else
uniform sampler2D skin;      // the far layer
uniform sampler2D coverage;  // the clouds in front, already multiplied by their alpha

const vec3 FLATTENED = vec3(1.0, 1.0, 3.0);
const float DOME_RADIUS = 378.0 / 128.0;  // in repeats of a layer

vec3 sky() {
    vec2 at = normalize(ray * FLATTENED).xy * DOME_RADIUS + sky_clock;
    vec4 clouds = texture(coverage, at + sky_clock);  // twice as fast
    return texture(skin, at).rgb * (1.0 - clouds.a) + clouds.rgb;
}
#endif

void main() {
#ifdef FOG
    pixel = vec4(mix(sky(), fog.rgb, 0.5), 1.0);
#else
    pixel = vec4(sky(), 1.0);
#endif
}
#endif

// The sky depends only on the direction in which a pixel looks.
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"

#ifdef VERTEX
in vec3 position;
in float owner;
out vec3 ray;
flat out float scroll, fog_share, cloud_share;

void main() {
    find_placement(owner);
    ray = placed(position);
    scroll = sky_clock, fog_share = sky_fog, cloud_share = cloud_opacity;
    project(ray);
}
#endif

#ifdef FRAGMENT
in vec3 ray;
flat in float scroll, fog_share, cloud_share;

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
    vec2 at = normalize(ray * FLATTENED).xy * DOME_RADIUS + scroll;
    vec4 clouds = texture(coverage, at + scroll) * cloud_share;  // twice as fast
    return texture(skin, at).rgb * (1.0 - clouds.a) + clouds.rgb;
}
#endif

void main() {
#ifdef FOG
    pixel = vec4(mix(sky(), haze.rgb, fog_share), 1.0);
#else
    pixel = vec4(sky(), 1.0);
#endif
}
#endif

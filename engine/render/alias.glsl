// An MDL between two of its poses.
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"

#ifdef VERTEX
uniform sampler2D lookup;  // every pose's vertices in turn: a position, and a packed normal
in vec2 vertex;            // its number, and how many a pose has
in vec2 coordinates;
out vec2 at;
out vec3 light;
flat out float alpha;

const int LOOKUP_WIDTH = 1024;
const vec3 TOWARDS_LIGHT = vec3(0.7071, 0.0, 0.7071);
const float BACKLIGHT = 0.3;  // how much darker the far side is

vec4 posed(float pose) {
    int index = int(pose) * int(vertex.y) + int(vertex.x);
    return texelFetch(lookup, ivec2(index % LOOKUP_WIDTH, index / LOOKUP_WIDTH), 0);
}

vec3 unpacked(float normal) {
    return vec3((ivec3(normal) >> ivec3(0, 8, 16)) & 255) / 127.5 - 1.0;
}

void main() {
    find_placement(0.0);
    vec3 poses = placement(5).xyz;  // the old, the new, and the share of the new
    vec4 from = posed(poses.x), to = posed(poses.y);
    vec3 normal = turned(mix(unpacked(from.w), unpacked(to.w), poses.z));
    float facing = dot(normal, TOWARDS_LIGHT) / max(length(normal), 1e-6);
    float shade = 1.0 + max(facing, facing * BACKLIGHT);
    // A model that makes its own light has no dark side.
    light = model_light.rgb * mix(shade, 1.0, min(pivot.w, 1.0));
    at = coordinates;
    alpha = model_light.a;
    project(placed(mix(from.xyz, to.xyz, poses.z)));
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"
in vec2 at;
in vec3 light;
flat in float alpha;

void main() {
    pixel = vec4(fogged(lit_skin(at, light)), alpha);
}
#endif

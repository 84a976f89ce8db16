// A flat, unlit picture. Which way it faces is one of the five names tested below.
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"

#ifdef VERTEX
uniform vec4 edges;  // left, top, right and bottom, from the sprite's origin
in vec2 corner;
out vec2 at;
flat out float alpha;

const vec3 VERTICAL = vec3(0.0, 0.0, 1.0);
const float DECAL_LIFT = 0.9995;  // towards the eye, so that a mark on a wall is seen

void main() {
    find_placement(0.0);
    vec3 centre = placed(vec3(0.0));
    vec3 right = turned(vec3(0.0, -1.0, 0.0)), up = turned(VERTICAL);
    float scale = length(up);
#if defined(PARALLEL)
    right = view_right * scale;
    up = view_up * scale;
#elif defined(PARALLEL_ORIENTED)
    vec2 roll = normalize(vec2(up.z, -right.z)) * scale;  // cosine and sine
    right = view_right * roll.x + view_up * roll.y;
    up = view_up * roll.x - view_right * roll.y;
#elif defined(PARALLEL_UPRIGHT)
    right = normalize(cross(view_forward, VERTICAL)) * scale;
    up = VERTICAL * scale;
#elif defined(FACING_UPRIGHT)
    right = normalize(cross(centre, VERTICAL)) * scale;
    up = VERTICAL * scale;
#endif
    vec2 offset = mix(edges.xy, edges.zw, corner);
    vec3 position = centre + right * offset.x + up * offset.y;
#ifdef ORIENTED
    position *= DECAL_LIFT;
#endif
    at = corner;
    alpha = model_light.a;
    project(position);
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"
in vec2 at;
flat in float alpha;

void main() {
    pixel = vec4(fogged(lit_skin(at, vec3(1.0))), alpha);
}
#endif

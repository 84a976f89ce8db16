// One stage of a StagedMaterial. The name of its TexGen is defined.
#ifdef VERTEX
invariant gl_Position;  // or a later stage could fall behind an earlier one
#endif
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"

#ifdef VERTEX
uniform vec4 stage[5];  // from stages.py; a driver would cut off an unused end
in vec3 position, normal;
in vec4 coordinates, colour;
in float owner;
out vec4 at;  // in the texture, then in the lightmap
out vec4 tint;
out vec3 ray;
flat out vec4 turn, shift, limits;

const float DECAL_LIFT = 0.9995;  // towards the eye
const float RIPPLE_NUMBER = 6.2831853 / 1024.0;

void main() {
    find_placement(owner);
    ray = placed(position);
    turn = stage[0], shift = stage[1], limits = stage[2];
    at = coordinates;
#if defined(ENVIRONMENT)
    vec3 reflected = reflect(normalize(ray), turned(normal));
    at.xy = 0.5 + reflected.yz * vec2(0.5, -0.5);
#elif defined(LIGHTMAP)
    at.xy = coordinates.zw;
#endif
    at.xy = mat2(turn) * at.xy + shift.xy;
    at.xy += shift.z * sin(vec2(position.x + position.z, position.y) * RIPPLE_NUMBER + shift.w);
    tint = clamp(stage[3] + stage[4] * colour, 0.0, 1.0);
    limits.w = model_light.a;
#ifdef DECAL
    ray *= DECAL_LIFT;
#endif
    project(ray);
}
#endif

#ifdef FRAGMENT
uniform sampler2D lightmap;
in vec4 at, tint;
in vec3 ray;
flat in vec4 turn, shift, limits;  // the last: least and most alpha, cloud height, opacity

#ifdef BOX
uniform samplerCube skin;
#else
uniform sampler2D skin;
#endif

const float LEAST_LIGHT = 0.14;     // the glowing lamps that showed the way are missing too
const float WORLD_RADIUS = 4096.0;  // of the ball that the eye stands on, under the clouds

void main() {
#if defined(BOX)
    pixel = texture(skin, vec3(-ray.y, ray.z, ray.x));
#elif defined(CLOUDS)
    vec3 way = normalize(ray);
    float radius = WORLD_RADIUS + limits.z, along = WORLD_RADIUS * way.z;
    float reach = sqrt(along * along + radius * radius - WORLD_RADIUS * WORLD_RADIUS) - along;
    pixel = texture(skin, mat2(turn) * acos(clamp(way.xy * reach / radius, -1.0, 1.0)) + shift.xy);
#else
    pixel = texture(skin, at.xy);
#endif
    vec3 light = tint.rgb;
    pixel.a *= tint.a;
#ifdef HOLES
    if (pixel.a < limits.x || pixel.a > limits.y) discard;
#endif
#ifdef LIGHTMAPPED
    light *= 2.0 * texture(lightmap, at.zw).rgb;
#endif
#ifdef STAND_IN
    light = mix(light, vec3(1.0), LEAST_LIGHT);
#endif
    pixel.rgb *= light;
#ifdef BLENDED
    pixel.a *= limits.w;
#else
    pixel = vec4(fogged(pixel.rgb), limits.w);
#endif
}
#endif

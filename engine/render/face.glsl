// The vertex stage of every face of a map that can have a lightmap.
//
// Antialiasing shades pixels whose middles are off the face, and so in another face's light.
// `luxel` is taken on the face.

#ifdef VERTEX
in vec3 position;
in vec4 coordinates;
in float owner;
out vec4 at;             // in the texture, then in the lightmap
flat out vec4 ambience;  // light to add, and opacity
#ifdef SAMPLED
centroid out vec2 luxel;
#endif

void place_face() {
    find_placement(owner);
#ifdef SAMPLED
    luxel = coordinates.zw;
#endif
    at = coordinates;
    ambience = model_light;
    project(placed(position));
}
#endif

#ifdef FRAGMENT
uniform sampler2D lightmap;
in vec4 at;
flat in vec4 ambience;
#ifdef SAMPLED
centroid in vec2 luxel;
#else
#define luxel at.zw
#endif

vec3 face_light() {
    return 2.0 * texture(lightmap, luxel).rgb + ambience.rgb;
}
#endif

// The vertex stage of every face of a map that can have a lightmap.

#ifdef VERTEX
in vec3 position;
in vec4 coordinates;
out vec4 at;             // in the texture, then in the lightmap
flat out vec4 ambience;  // light to add, and opacity

void place_face() {
    at = coordinates;
    ambience = vec4(model_light(), model_alpha());
    project(placed(position));
}
#endif

#ifdef FRAGMENT
uniform sampler2D lightmap;
in vec4 at;
flat in vec4 ambience;

vec3 face_light() {
    return 2.0 * texture(lightmap, at.zw).rgb + ambience.rgb;
}
#endif

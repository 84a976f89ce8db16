// Projection and fog, for everything that is a part of the world.
//
// Only vertex stages read uniforms, and hand on as flat outputs what pixels need: on Mesa's
// software rasteriser each uniform that a fragment stage reads adds a tenth to its cost.

#ifdef VERTEX
flat out vec4 haze;

void project(vec3 position) {
    haze = fog;
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
flat in vec4 haze;
out vec4 pixel;

vec3 fogged(vec3 colour) {
#ifdef FOG
    float thickness = haze.a / gl_FragCoord.w;
    return mix(haze.rgb, min(colour, 1.0), exp(-thickness * thickness));
#else
    return colour;
#endif
}
#endif

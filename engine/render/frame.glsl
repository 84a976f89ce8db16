// What every 3D shader knows about the frame. View.frame_block fills it.
layout(std140) uniform Frame {
    mat4 view_projection;  // takes a position relative to the eye
    vec3 view_forward;
    float focal_length;    // in pixels
    vec3 view_right;
    vec3 view_up;
    vec4 fog;              // colour, then density per unit
    vec2 viewport;
    float sky_clock;       // 0 to 1, and round again
    float warp_clock;      // 0 to 2 pi
};

#ifdef FRAGMENT
out vec4 pixel;

vec3 fogged(vec3 colour) {
#ifdef FOG
    float thickness = fog.a / gl_FragCoord.w;
    return mix(fog.rgb, min(colour, 1.0), exp(-thickness * thickness));
#else
    return colour;
#endif
}
#endif

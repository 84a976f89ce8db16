// What every 3D shader knows about the frame. RenderView.frame_block fills it.
layout(std140) uniform Frame {
    mat4 view_projection;  // takes a position relative to the eye
    vec3 view_forward;
    float focal_length;    // in pixels
    vec3 view_right;
    float sky_fog;         // the share of the sky that fog hides
    vec3 view_up;
    float cloud_opacity;
    vec4 fog;              // colour, then density per unit
    vec2 viewport;
    float sky_clock;       // 0 to 1, and round again
    float warp_clock;      // 0 to 2 pi
};

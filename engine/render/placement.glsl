// Where a model stands and how it is lit: a PLACED record, from the frame's table of them.
#ifdef VERTEX
uniform sampler2D placements;
uniform int first_row;

const int ROW_TEXELS = 6, ROWS_ACROSS = 16;  // as in placement.py

int row;
vec4 model_light;  // and its opacity
vec4 pivot;        // and its least light
mat3x4 model_matrix;

vec4 placement(int texel) {
    ivec2 at = ivec2(row % ROWS_ACROSS * ROW_TEXELS + texel, row / ROWS_ACROSS);
    return texelFetch(placements, at, 0);
}

// Call this first. `owner` is the number of the map's model that the vertex is in, or else 0.
void find_placement(float owner) {
    row = first_row + gl_InstanceID + int(owner);
    model_light = placement(0), pivot = placement(1);
    model_matrix = mat3x4(placement(2), placement(3), placement(4));
}

// Turned and scaled, but not moved.
vec3 turned(vec3 direction) {
    return vec4(direction, 0.0) * model_matrix;
}

// Relative to the eye. The pivot is the float32 point of the model's space that is nearest the
// eye, so subtracting it first loses nothing, however far the model is from its origin.
vec3 placed(vec3 position) {
    return vec4(position - pivot.xyz, 1.0) * model_matrix;
}
#endif

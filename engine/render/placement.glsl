// Where a model stands and how it is lit: the `uniforms` of a PLACED record.
uniform vec4 placement[5];

vec3 model_light() { return placement[0].rgb; }
float model_alpha() { return placement[0].a; }
float model_min_light() { return placement[1].w; }

// Turned and scaled, but not moved.
vec3 turned(vec3 direction) {
    return direction * mat3(placement[2].xyz, placement[3].xyz, placement[4].xyz);
}

// Relative to the eye. The pivot is the float32 point of the model's space that is nearest the
// eye, so subtracting it first loses nothing, however far the model is from its origin.
vec3 placed(vec3 position) {
    vec3 pivot = placement[1].xyz;
    return turned(position - pivot) + vec3(placement[2].w, placement[3].w, placement[4].w);
}

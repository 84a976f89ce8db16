// Dots, square unless ROUND, of one palette colour.
#include "frame.glsl"
#include "fog.glsl"

#ifdef VERTEX
uniform sampler2D lookup;  // the palette
in vec3 position;          // relative to the eye
in float index;
flat out vec3 colour;

const float DIAMETER = 1.25;
const float GROWTH = 0.004;       // per unit of depth, so that far ones can still be seen
const float LARGEST = 1.0 / 40;   // of the viewport's height: one at the eye must not blind
const float SMALLEST = 1.5;       // pixels; a smaller disc can fall between them

void main() {
    project(position);
    float pixels = DIAMETER * focal_length * (1.0 / max(gl_Position.w, 1.0) + GROWTH);
    gl_PointSize = max(min(pixels, viewport.y * LARGEST), SMALLEST);
    colour = texelFetch(lookup, ivec2(index, 0), 0).rgb;
}
#endif

#ifdef FRAGMENT
flat in vec3 colour;

void main() {
#ifdef ROUND
    if (distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
#endif
    pixel = vec4(fogged(colour), 1.0);
}
#endif

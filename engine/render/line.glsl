// Lines of a steady width on screen. Core OpenGL's own are one pixel wide, so each is a strip.
#include "frame.glsl"

#ifdef VERTEX
in vec3 start, end;  // relative to the eye
in vec4 rgba;
out Line { vec4 start, end, rgba; } line;

void main() {
    line.start = view_projection * vec4(start, 1.0);
    line.end = view_projection * vec4(end, 1.0);
    line.rgba = rgba;
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Line { vec4 start, end, rgba; } line[];
flat out vec4 colour;

const float WIDTH = 1.0 / 360;  // of the viewport's height
const float NEAREST = 1.0;      // what lies behind the eye has no place on screen

void emit(vec4 position, vec2 aside) {
    colour = line[0].rgba;
    gl_Position = position + vec4(aside * position.w, 0.0, 0.0);
    EmitVertex();
}

void main() {
    vec4 a = line[0].start, b = line[0].end;
    if (max(a.w, b.w) <= NEAREST) return;
    if (a.w < NEAREST) a = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
    if (b.w < NEAREST) b = mix(b, a, (NEAREST - b.w) / (a.w - b.w));
    vec2 along = (b.xy / b.w - a.xy / a.w) * viewport;
    if (along == vec2(0.0)) return;
    vec2 aside = normalize(vec2(-along.y, along.x)) * max(viewport.y * WIDTH, 1.0) / viewport;
    emit(a, aside);
    emit(a, -aside);
    emit(b, aside);
    emit(b, -aside);
}
#endif

#ifdef FRAGMENT
flat in vec4 colour;
out vec4 pixel;

void main() {
    pixel = colour;
}
#endif

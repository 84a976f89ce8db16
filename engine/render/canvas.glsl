// 2D boxes and strokes. Each arrives as one vertex, so that Python has little to write.

#ifdef VERTEX
in vec4 ends;     // opposite corners of a box, or the two ends of a stroke; in pixels
in vec4 texels;   // opposite corners in the atlas
in vec4 rgba;
in float stroke;  // a stroke's width; 0 for a box
out Quad { vec4 ends, texels, rgba; float stroke; } quad;

void main() {
    quad.ends = ends;
    quad.texels = texels;
    quad.rgba = rgba;
    quad.stroke = stroke;
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
uniform vec2 size;
in Quad { vec4 ends, texels, rgba; float stroke; } quad[];
out vec2 at;
flat out vec4 tint;

const float INSET = 1.0 / 256;  // of a texel: at no scale may a glyph show its neighbour

void emit(vec2 corner, vec2 origin, mat2 sides) {
    at = mix(quad[0].texels.xy + INSET, quad[0].texels.zw - INSET, corner);
    tint = quad[0].rgba;
    gl_Position = vec4((origin + sides * corner) / size * vec2(2, -2) + vec2(-1, 1), 0.0, 1.0);
    EmitVertex();
}

void main() {
    vec2 origin = quad[0].ends.xy, span = quad[0].ends.zw - origin;
    mat2 sides = mat2(span.x, 0.0, 0.0, span.y);
    if (quad[0].stroke > 0.0) {
        vec2 across = vec2(-span.y, span.x) / max(length(span), 1e-6) * quad[0].stroke;
        sides = mat2(span, across);
        origin -= across / 2.0;
    }
    emit(vec2(0, 0), origin, sides);
    emit(vec2(1, 0), origin, sides);
    emit(vec2(0, 1), origin, sides);
    emit(vec2(1, 1), origin, sides);
}
#endif

#ifdef FRAGMENT
uniform sampler2D skin;
in vec2 at;
flat in vec4 tint;
out vec4 pixel;

void main() {
    pixel = texelFetch(skin, ivec2(at), 0) * tint;
}
#endif

// Walls and fences: a texture times a lightmap.
#include "frame.glsl"
#include "fog.glsl"
#include "placement.glsl"
#include "face.glsl"

#ifdef VERTEX
void main() {
    place_face();
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"

void main() {
    pixel = vec4(fogged(lit_skin(at.xy, face_light())), ambience.a);
}
#endif

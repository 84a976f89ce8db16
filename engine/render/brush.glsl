// Walls and fences: a texture times a lightmap.
#include "frame.glsl"
#include "placement.glsl"

#ifdef VERTEX
in vec3 position;
in vec4 coordinates;
out vec4 at;  // in the texture, then in the lightmap

void main() {
    at = coordinates;
    gl_Position = view_projection * vec4(placed(position), 1.0);
}
#endif

#ifdef FRAGMENT
#include "skin.glsl"
uniform sampler2D lightmap;
in vec4 at;

void main() {
    vec3 light = 2.0 * texture(lightmap, at.zw).rgb + model_light();
    pixel = vec4(fogged(lit_skin(at.xy, light)), model_alpha());
}
#endif

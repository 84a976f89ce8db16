// A Skin, for fragment shaders.
uniform sampler2D skin;      // alpha marks the fullbright texels
uniform sampler2D coverage;  // light of its own (LUMA), and an alpha of 0 in the holes

// The texture's colour under a light, where a light of 1 leaves it as it is.
vec3 lit_skin(vec2 at, vec3 light) {
    vec4 texel = texture(skin, at);
#ifdef HOLES
    if (texture(coverage, at).a < 0.5) discard;
#endif
#ifdef LUMA
    return texel.rgb * light + texture(coverage, at).rgb;
#else
    return texel.rgb * mix(light, vec3(1.0), texel.a);
#endif
}

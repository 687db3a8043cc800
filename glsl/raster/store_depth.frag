layout(binding = TEXTURE_DEPTH) uniform sampler2D depth;

void main()
{
    gl_FragDepth = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
}

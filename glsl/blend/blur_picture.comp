// One level of the picture that transmissive surfaces show: a copy, or the level below it blurred.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_COLOR) uniform sampler2D source;
layout(rgba16f, binding = IMAGE_COLOR) uniform writeonly image2D destination;
layout(location = 0) uniform uint level;

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(destination);
    if (any(greaterThanEqual(texel, size)))
        return;
    vec4 color = level == 0 ? texelFetch(source, texel, 0) : vec4(0);
    for (int i = 0; i < 4 && level > 0; i++) // four filtered taps weigh 4 x 4 texels as 1, 3, 3, 1
        color += 0.25 * textureLod(source, (texel + 0.125 + 0.75 * vec2(i & 1, i >> 1)) / size, level - 1);
    imageStore(destination, texel, color);
}

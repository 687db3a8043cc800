layout(binding = 0) uniform sampler2D map;

in float v_shade;
layout(location = 0) out vec4 color;

void main()
{
    color = texelFetch(map, ivec2(0), 0) * v_shade;
}

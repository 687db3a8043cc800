// Triangles of half a pixel, all over a picture of 256 x 256: what is timed is not their pixels.
layout(location = 0) uniform float shade;

out float v_shade;

void main()
{
    uint triangle = gl_InstanceID * 1024 + gl_VertexID / 3, corner = gl_VertexID % 3;
    vec2 pixel = vec2(triangle % 256, triangle / 256 % 256) + vec2(corner == 1, corner == 2);
    gl_Position = vec4(pixel / 128 - 1, 0.5, 1);
    v_shade = shade;
}

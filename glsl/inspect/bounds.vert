// An instance per object: the box that occlusion culling tests, and the outline of the sphere that
// frustum and distance culling test.
#include "inspect/line.glsl"

layout(std430) readonly buffer Boxed { DrawArraysCommand boxed_command; uint boxed[]; };

void emit_edge(GpuObject object, int edge, float opacity)
{
    vec3 axis = vec3(0), start = vec3(0);
    axis[edge % 3] = 1;
    start[(edge + 1) % 3] = edge / 3 % 2 * 2 - 1;
    start[(edge + 2) % 3] = edge / 6 * 2 - 1;
    GpuModel model = models[object.model];
    vec4 color = vec4(from_hex(BOX_COLOR), opacity);
    emit_line(place(object, model.center + model.extent * (start - axis), view.eye),
              place(object, model.center + model.extent * (start + axis), view.eye), color, color, 1);
}

void emit_ring_segment(vec3 center, float radius, int segment, float opacity)
{
    // In perspective the outline is a smaller circle, nearer than the centre.
    bool perspective = transpose(view.to_clip)[3].xyz != vec3(0);
    float shrink = perspective ? max(1 - radius * radius / dot(center, center), 0) : 1;
    vec3 ahead = perspective ? normalize(center) : view.forward;
    vec3 right = normalize(cross(ahead, transpose(view.to_clip)[1].xyz));
    mat2x3 circle = mat2x3(right, cross(right, ahead)) * radius * sqrt(shrink);

    vec2 angles = vec2(segment, segment + 1) * 6.2831853 / RING_SEGMENTS;
    vec4 color = vec4(from_hex(SPHERE_COLOR), opacity);
    emit_line(center * shrink + circle * vec2(cos(angles.x), sin(angles.x)),
              center * shrink + circle * vec2(cos(angles.y), sin(angles.y)), color, color, 1);
}

void main()
{
    GpuObject object = objects[boxed[gl_InstanceID]];
    vec3 center = place(object, models[object.model].center, view.eye);
    float radius = models[object.model].radius * object.scale;

    // Bounds of a few pixels would merge into a fog, so they fade out.
    float zoom = length(transpose(view.to_clip)[1].xyz);
    float share_of_height = radius * zoom / abs((view.to_clip * vec4(center, 1)).w);
    int line = gl_VertexID / 6;
    if (line < BOX_EDGES)
        emit_edge(object, line, mix(0.12, 0.85, smoothstep(0.004, 0.1, share_of_height)));
    else
        emit_ring_segment(center, radius, line - BOX_EDGES, 0.6 * smoothstep(0.07, 0.35, share_of_height));
}

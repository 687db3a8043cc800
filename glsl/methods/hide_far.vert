// scene.vert for the methods that cull nothing. The draw distance is part of the picture, so what
// lies past it is submitted like the rest, and then moved off the screen.
#include "core/distance.glsl"

#define main draw_vertex
#include "draw/scene.vert"
#undef main

void main()
{
    draw_vertex();
    GpuObject object = objects[v_object];
    precise float radius = models[object.model].radius * object.scale;
    if (!in_range(place(object, models[object.model].center, view.eye), radius))
        gl_Position = vec4(2, 2, 0.5, 1);
}

// Culls nothing, and makes a call per object: the cheapest there is, with no state change.
#include "app/methods/direct.h"
#include "app/methods/methods.h"

static void draw_each(Renderer *r, const DrawElementsCommand *command)
{
    DrawElementsCommand one = *command;
    one.instance_count = 1;
    for (uint32_t i = 0; i < command->instance_count; i++, one.base_instance++)
        draw_instanced(r, &one);
}

static void per_object_frame(Renderer *r, const View *view)
{
    list_and_draw(r, view, draw_each);
}

const Method PER_OBJECT = {
    .name = "per-object", .cull = CULL_DISTANCE, .draw = per_object_frame, .submits_all = true};

// Culls nothing, and makes an instanced call per batch. Its list is uploaded once, unless there are
// levels of detail to choose.
#include "app/methods/direct.h"
#include "app/methods/methods.h"

static void instanced_frame(Renderer *r, const View *view)
{
    list_and_draw(r, view, draw_instanced);
}

const Method INSTANCED = {
    .name = "instanced", .cull = CULL_DISTANCE, .draw = instanced_frame, .submits_all = true};

// The CPU culls, uploads the list, and makes an instanced call per batch that has survivors.
#include "app/methods/direct.h"
#include "app/methods/methods.h"

static void cpu_cull_frame(Renderer *r, const View *view)
{
    list_and_draw(r, view, draw_instanced);
}

const Method CPU_CULL = {.name = "cpu-cull", .cull = CULL_CORE, .draw = cpu_cull_frame};

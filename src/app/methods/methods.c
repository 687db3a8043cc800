#include "app/methods/methods.h"

#include "lib/passes/cull.h"

// Culls nothing, and makes a call per object: the cheapest there is, with no state change.
const Method PER_OBJECT = {
    .name = "per-object", .lists_on_cpu = true, .cull = CULL_DISTANCE, .submits_all = true};

// Culls nothing, and makes an instanced call per batch. Its list is uploaded once, unless there are
// levels of detail to choose.
const Method INSTANCED = {
    .name = "instanced", .lists_on_cpu = true, .cull = CULL_DISTANCE, .submits_all = true};

// The CPU culls, uploads the list, and makes an instanced call per batch that has survivors.
const Method CPU_CULL = {.name = "cpu-cull", .lists_on_cpu = true, .cull = CULL_CORE};

// The GPU culls, and the CPU waits for the commands before it draws them, as an engine without
// indirect draws must. The visible list stays on the GPU.
const Method READBACK = {.name = "readback", .cull = CULL_CORE | CULL_OCCLUSION, .can_scan = true};

// The GPU culls, under core WebGPU's rules: no multi-draw and no draw count, so a call for every
// batch, empty or not; a first instance of 0; and no bindless, so each call binds its textures.
const Method PER_BATCH = {.name = "per-batch",
                          .cull = CULL_CORE | CULL_OCCLUSION,
                          .can_scan = true,
                          .webgpu_rules = true};

const Method *const METHODS[] = {
    &PER_OBJECT, &INSTANCED,   &CPU_CULL,       &READBACK, &PER_BATCH, //
    &MULTIDRAW,  &MESH_SHADER, &COMPUTE_RASTER, NULL,
};

void method_state_free(MethodState *state)
{
    cpu_list_free(&state->cpu_list);
    for (size_t i = 0; i < LENGTH(state->readback); i++)
        command_copy_free(&state->readback[i]);
    *state = (MethodState){0};
}

static void draw_survivors(MethodState *state, const Frame *frame)
{
    if (frame->settings.method == &READBACK)
        draw_read_back(state, frame);
    else
        draw_per_batch(frame);
}

static void cull_on_gpu_and_draw(MethodState *state, const Frame *frame)
{
    Renderer *r = frame->renderer;
    const View *view = &frame->view;
    cull_objects(&r->gpu, &r->scene, view, &r->state->pyramid, &r->lists);
    draw_survivors(state, frame);
    if (!(view->cull & CULL_OCCLUSION))
        return;
    build_pyramid(&r->gpu, view, r->state->target.depth, &r->state->pyramid);
    retest_held_objects(&r->gpu, &r->scene, view, &r->state->pyramid, &r->lists);
    draw_survivors(state, frame);
    build_pyramid(&r->gpu, view, r->state->target.depth, &r->state->pyramid);
}

void method_draw_opaque(MethodState *state, const Frame *frame)
{
    const Method *method = frame->settings.method;
    if (method->lists_on_cpu)
        draw_listed_by_cpu(state, frame);
    else if (method == &READBACK || method == &PER_BATCH)
        cull_on_gpu_and_draw(state, frame);
    else
        frame_draw_opaque(frame);
}

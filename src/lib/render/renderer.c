#include "lib/render/renderer.h"

#include "lib/layout/materials/features.h"
#include "lib/render/core/upload.h"

Renderer *renderer_create(Programs *programs, const Layout *layout, Error *error)
{
    Renderer *r = allocate(1, sizeof *r);
    r->gl = r->buffers.gl = programs->gl;
    r->programs = programs;
    r->layout = layout;
    r->features = scene_features(layout->scene);
    reports_create(&r->reports);
    buffer_create(&r->buffers, BUFFER_STAND_IN, &(BufferDescription){.label = "stand-in"});
    upload_scene(r);
    if (gl_check(r->gl, error))
        return r;
    renderer_destroy(r);
    return NULL;
}

void renderer_destroy(Renderer *r)
{
    if (!r)
        return;
    while (count_of(r->parts) > 0) {
        const Part part = arrpop(r->parts);
        if (part.kind->destroy)
            part.kind->destroy(r, part.state);
        free(part.state);
    }
    arrfree(r->parts);
    reports_destroy(&r->reports);
    target_destroy(&r->target);
    glDeleteVertexArrays(1, &r->vertex_array);
    buffers_free(&r->buffers);
    free(r->features);
    free(r);
}

void *renderer_part(Renderer *r, const PartKind *kind)
{
    for (uint32_t i = 0; i < count_of(r->parts); i++)
        if (r->parts[i].kind == kind)
            return r->parts[i].state;
    void *state = allocate(1, kind->size);
    if (kind->create)
        kind->create(r, state);
    arrput(r->parts, ((Part){kind, state}));
    return state;
}

uint64_t renderer_gpu_bytes(const Renderer *r)
{
    return buffers_total_bytes(&r->buffers) + (uint64_t)r->texture_bytes + target_bytes(&r->target);
}

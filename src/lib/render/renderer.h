// One scene on the GPU, and what every pass needs to work on it.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/gpu/programs.h"
#include "lib/layout/layout.h"
#include "lib/render/reports.h"
#include "lib/render/settings.h"
#include "lib/render/target.h"

// One look at the scene: the camera's, or a shadow's.
typedef struct {
    GpuView gpu;
    Run groups;
    uint32_t cull; // of Cull
    Show show;
} View;

typedef struct Renderer Renderer;

// State that a feature keeps beside the core path. It is made when first asked for.
typedef struct {
    size_t size;
    void (*create)(Renderer *r, void *part);  // on zeroed memory; may be NULL
    void (*destroy)(Renderer *r, void *part); // may be NULL: buffers go with the renderer
} PartKind;

typedef struct {
    const PartKind *kind;
    void *state;
} Part;

struct Renderer {
    Gl *gl;
    Programs *programs;
    const Layout *layout; // must outlive the renderer
    Buffers buffers;
    GLuint vertex_array;
    char *features; // the defines that name what the scene uses
    Target target;
    int64_t texture_bytes;
    Part *parts;
    Reports reports;

    // Of the frame being drawn
    Settings settings;
    Shot shot;
    uint32_t draw_calls;

    // Called after each draw of the command buffer, for checks and dumps.
    void (*observe)(void *observer, Renderer *r, const View *view);
    void *observer;
};

// Uploads the scene. NULL if it does not fit.
Renderer *renderer_create(Programs *programs, const Layout *layout, Error *error);
void renderer_destroy(Renderer *r);

void *renderer_part(Renderer *r, const PartKind *kind);
uint64_t renderer_gpu_bytes(const Renderer *r);

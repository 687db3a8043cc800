// The visible list and the commands, made on the CPU: spatial groups first, no test that a whole
// group has passed, all cores for a large view, and a counting sort by batch. Knows no GL.
#pragma once

#include "lib/layout/reference.h"
#include "lib/settings.h"

typedef struct Candidate Candidate;

// stb_ds arrays, which keep their room from frame to frame.
typedef struct {
    uint32_t *visible;
    DrawElementsCommand *commands; // one for each batch that has objects
    uint32_t single_sided_count;   // those commands come first
    GpuStatistics statistics;

    Candidate *candidates;
    uint32_t *next_slot;  // per batch
    const Mover **movers; // per object, from malloc; NULL until something moves
    bool is_of_any_view;
} CpuList;

typedef struct {
    const Layout *layout;
    GpuView view;
    const Viewpoint *viewpoint;
    bool keeps_all; // with levels from unculled_batch
} CpuListRequest;

// False if the list stays as it was, since it culls nothing and has no levels to choose from.
bool cpu_list_update(CpuList *list, const CpuListRequest *request);
void cpu_list_free(CpuList *list);

// The shared rule goes by depth, which would give all that is beside or behind the camera full
// detail. With nothing culled, what cannot be in the picture goes by its distance instead.
uint32_t unculled_batch(const Layout *layout, const GpuView *view, float cone,
                        const GpuObject *object, Sphere sphere);

// The cosine of the angle from the view's axis to the picture's corners.
float view_cone(const GpuView *view);

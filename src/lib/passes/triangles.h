// The cluster stage's last step: which of the surviving clusters' triangles the hardware must draw.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/pyramid.h"
#include "lib/passes/shading.h"

// What compute draws triangles into, if anything.
typedef struct {
    Buffer *visibility; // compute-raster's: the hardware gets only the triangles that are left
    Buffer *occluders;  // or depths alone, so that it gets only those that may win a pixel
    bool adds_occluders;
    bool lists_loose; // then draw_loose_triangles must follow
} TriangleTarget;

void cull_triangles(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                    const Pyramid *pyramid, const Lists *lists, TriangleTarget target);

// Into a visibility buffer. They have no commands.
void draw_loose_triangles(Gpu *gpu, const Lists *lists, RasterState raster);

// A pass over the packs that cull_triangles has listed, for a shader that includes
// raster/draw_pack.glsl.
Pass pack_pass(const char *shader, const GpuScene *scene, const View *view, const Pass *base,
               const Lists *lists);

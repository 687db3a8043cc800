// The ways to draw a view. Each is one short file that only composes passes.
#pragma once

#include "lib/render/renderer.h"

struct Method {
    const char *name;
    uint32_t cull; // the kinds of culling that it can do
    void (*draw)(Renderer *r, const View *view);
    const char *(*lacks)(const Renderer *r); // what it needs and cannot have, or NULL; may be NULL
    bool own_rasteriser;                     // so its depths do not have the hardware's bits
    bool can_scan;                           // it heeds COMPACTION_SCAN
    bool clusters_always_pay;                // for it, since its triangles are dear
    bool submits_all;  // it keeps to the draw distance only in the vertex shader
    bool webgpu_rules; // a command for every batch, no base instance, textures bound per call
};

extern const Method PER_OBJECT, INSTANCED, CPU_CULL, READBACK, PER_BATCH;
extern const Method MULTIDRAW, MESH_SHADER, COMPUTE_RASTER;
extern const Method *const METHODS[]; // ends with NULL

bool method_can_run(const Method *method, const Renderer *r, Error *error);

// Without the culling and the compaction that the method cannot do.
Settings settings_in_use(const Settings *settings);

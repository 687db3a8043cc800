// What the inspection views and the queries keep on the GPU. Each gets its storage when first used.
#pragma once

#include "lib/passes/target.h"

typedef struct {
    Buffer *boxed, *frozen_view;
    Target observed; // the frozen view's picture

    Buffer *picked, *asked, *explanations;
    Texture *identities, *depth; // of the draws that a query makes
} Inspector;

static inline Inspector inspector_create(Gpu *gpu)
{
    return (Inspector){buffer_create(gpu, "Boxed", "objects with bounds shown", 0),
                       uniforms_create(gpu, "FrozenBlock"),
                       target_create(gpu),
                       buffer_create(gpu, "Picked", "picked object", BUFFER_CPU_WRITES),
                       buffer_create(gpu, "Asked", "objects to explain", BUFFER_CPU_WRITES),
                       buffer_create(gpu, "Explanations", "explanations", 0),
                       texture_create(gpu, "queried identities"),
                       texture_create(gpu, "queried depth")};
}

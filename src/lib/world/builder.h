// Makes one mesh in one winding ready to be copied into the GPU's buffers: at once at full detail,
// or with its levels and clusters on another thread. Knows no GL.
#pragma once

#include <stdatomic.h>

#include "base/os.h"
#include "lib/layout/cluster/pack_clusters.h"

// A layout of that geometry alone, so each offset in it counts from 0.
typedef struct {
    Layout layout;
    ClusterLayout clusters;
    uint32_t *rig; // an stb_ds array, if the mesh deforms
    Bounds bounds;
} PackedGeometry;

// Without a shape it has only full detail, and no clusters.
void pack_one_geometry(PackedGeometry *packed, const Mesh *mesh, const Shape *shape,
                       Geometry winding, uint32_t joint_count);
void packed_geometry_free(PackedGeometry *packed);

typedef struct {
    uint32_t geometry, serial;
    Geometry winding;
    Mesh mesh; // these two are borrowed
    Image base_color;
    Material material; // that its levels are judged in
    ShapeOptions options;
    bool borrows_shape; // or builds it
    Shape shape;
    PackedGeometry packed;
    bool succeeded; // unless memory ran out
} BuildTask;

void build_task_free(BuildTask *task);

// The arrays are stb_ds arrays.
typedef struct {
    BuildTask *tasks;
    Thread *thread; // NULL while it is idle
    atomic_bool is_done, is_cancelled;
    struct Retired {
        Mesh mesh;
        Shape shape;
        Image image;
    } * retired; // removed while a task may be reading it
} Builder;

void builder_run(Builder *builder);

// True once the thread has ended, and the tasks can be taken.
bool builder_join(Builder *builder, bool wait);

// Frees it as soon as no task can be reading it. There must be room in `retired`.
void builder_retire(Builder *builder, struct Retired retired);

void builder_destroy(Builder *builder);

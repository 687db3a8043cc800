#include "lib/world/builder.h"

#include "base/escape.h"
#include "lib/layout/animation/pack_rigs.h"
#include "lib/layout/batches.h"
#include "lib/layout/geometry.h"
#include "lib/layout/shapes.h"

// It borrows the mesh. The caller frees it with scene_of_one_free.
static Scene scene_of_one(const Mesh *mesh, Material material, Image image, uint32_t joint_count)
{
    Scene scene = scene_empty();
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        material.maps[kind].image = kind == MAP_BASE_COLOR ? 0 : 1;
    arrput(scene.meshes, *mesh);
    arrput(scene.materials, material);
    arrput(scene.images, image);
    arrput(scene.images, (Image){0}); // for the other maps, which are not at hand
    arrput(scene.objects, ((Object){.transform = transform_identity()}));
    arrput(scene.clips, ((Clip){.joint_count = joint_count}));
    return scene;
}

static void scene_of_one_free(Scene *scene)
{
    arrsetlen(scene->meshes, 0);
    arrsetlen(scene->images, 0);
    scene_free(scene);
}

// The mesh's own arrays serve as its only level.
static Shape full_detail(const Mesh *mesh)
{
    return (Shape){.bounds = bounds_of_box(mesh_box(mesh)),
                   .chain = {.vertices = mesh->vertices,
                             .indices = mesh->indices,
                             .level_count = 1,
                             .levels = {{.index_count = count_of(mesh->indices)}}}};
}

void pack_one_geometry(PackedGeometry *packed, const Mesh *mesh, const Shape *shape,
                       Geometry winding, uint32_t joint_count)
{
    Scene scene = scene_of_one(mesh, material_plain(v3(1, 1, 1)), (Image){0}, joint_count);
    Layout *layout = &packed->layout;
    layout->scene = &scene;
    Shape own = mesh_deforms(mesh) ? shape_build(mesh, NULL, false) : (Shape){0};
    arrput(layout->shapes, mesh_deforms(mesh) ? own : shape ? *shape : full_detail(mesh));
    winding.mesh = 0;
    arrput(layout->geometries, winding);
    arrput(layout->models, (GpuModel){0});
    arrput(layout->model_clips, 0);
    if (!pack_geometry(layout, &(Error){""}))
        escape_now((double)INT32_MAX * sizeof(uint32_t));
    add_batches(layout, layout->models);
    packed->clusters = pack_clusters(layout);
    packed->rig = mesh_deforms(mesh) ? pack_rigs(layout) : NULL;
    packed->bounds = layout->shapes[0].bounds;
    shape_free(&own);
    scene_of_one_free(&scene);
}

void packed_geometry_free(PackedGeometry *packed)
{
    arrsetlen(packed->layout.shapes, 0); // it was borrowed
    layout_free(&packed->layout);
    cluster_layout_free(&packed->clusters);
    arrfree(packed->rig);
}

void build_task_free(BuildTask *task)
{
    packed_geometry_free(&task->packed);
    if (!task->borrows_shape)
        shape_free(&task->shape);
}

static void run_task(void *context)
{
    BuildTask *task = context;
    if (!task->borrows_shape) {
        Scene scene = scene_of_one(&task->mesh, task->material, task->base_color, 0);
        ShapeOptions options = task->options;
        // Small meshes are quick to build, and a program may make new ones in every frame.
        if (mesh_triangle_count(&task->mesh) < HIERARCHY_TRIANGLES)
            options.cache_folder = NULL;
        Shape *shapes;
        const bool is_built = shapes_build(&shapes, &scene, options, &(Error){""});
        scene_of_one_free(&scene);
        if (!is_built)
            return;
        task->shape = shapes[0];
        arrfree(shapes);
    }
    pack_one_geometry(&task->packed, &task->mesh, &task->shape, task->winding, 0);
    task->succeeded = true;
}

static void run_tasks(void *context)
{
    Builder *builder = context;
    os_thread_yield_to_others();
    for (uint32_t i = 0; i < count_of(builder->tasks) && !builder->is_cancelled; i++)
        escape_caught(run_task, &builder->tasks[i]);
    builder->is_done = true;
}

void builder_run(Builder *builder)
{
    builder->is_done = false;
    builder->thread = os_thread_start(run_tasks, builder);
}

static void free_retired(Builder *builder)
{
    while (count_of(builder->retired) > 0) {
        struct Retired retired = arrpop(builder->retired);
        mesh_free(&retired.mesh);
        shape_free(&retired.shape);
        free(retired.image.pixels);
    }
}

bool builder_join(Builder *builder, bool wait)
{
    if (builder->thread && (wait || builder->is_done)) {
        os_thread_join(builder->thread);
        builder->thread = NULL;
        free_retired(builder);
    }
    return !builder->thread;
}

void builder_retire(Builder *builder, struct Retired retired)
{
    arrput(builder->retired, retired);
    if (!builder->thread)
        free_retired(builder);
}

void builder_destroy(Builder *builder)
{
    builder->is_cancelled = true;
    builder_join(builder, true);
    for (uint32_t i = 0; i < count_of(builder->tasks); i++)
        build_task_free(&builder->tasks[i]);
    arrfree(builder->tasks);
    arrfree(builder->retired);
}

#include "app/bench/mesh_costs.h"

#include <string.h>

#include "app/inspect/inspect.h"
#include "app/verify/lists.h"
#include "app/verify/pictures.h"
#include "lib/layout/reference.h"

const char *const BURDEN_NAMES[] = {"no usable LOD",   "no coarser LOD", "LOD is off",
                                    "small triangles", "blending",       "cut-outs",
                                    "overdraw",        "skin or morphs"};

// Below this a GPU's 2 x 2 blocks of fragments are mostly empty. About half the triangles face
// away.
static const double DENSE_FRAGMENTS_PER_TRIANGLE = 2;
static const double MUCH_OVERDRAW = 2.5;
enum { SIMPLEST_TRIANGLES = 32 }; // no level of detail could be much simpler

// Of a model or a mesh, over all the frames.
typedef struct {
    double triangles, fragments, pixels;
    double at_first_level, at_last_level; // those of the triangles that a level could simplify
} Counts;

typedef struct {
    uint32_t object;
    uint32_t instances, triangles;
} Draw;

typedef struct {
    LoadedScene *loaded;
    Draw *draws;    // of one frame: the first object of each command
    GpuView view;   // that frame's
    Counts *models; // an stb_ds array
} Census;

static Counts *counts_of(Census *census, uint32_t model)
{
    while (count_of(census->models) <= model)
        arrput(census->models, (Counts){0});
    return &census->models[model];
}

static void record_draw(void *observer, const View *view, Commands commands)
{
    Census *census = observer;
    Gpu *gpu = &census->loaded->renderer->gpu;
    GpuCounters counters;
    buffer_read(gpu, commands.counters, 0, sizeof counters, &counters);
    DrawElementsCommand *list =
        read_list(gpu, commands.commands, sizeof *list, &counters.draw_count);
    uint32_t *visible = read_list(gpu, commands.visible, sizeof *visible, &counters.visible_count);
    for (const DrawElementsCommand *command = list; command < list + counters.draw_count; command++)
        if (command->instance_count > 0 && command->base_instance < counters.visible_count)
            arrput(census->draws, ((Draw){visible[command->base_instance], command->instance_count,
                                          command->index_count / 3}));
    census->view = view->gpu;
    free(list);
    free(visible);
}

static void count_level(const Layout *layout, const GpuView *view, const GpuObject *object,
                        double triangles, Counts *counts)
{
    const GpuModel *model = &layout->models[object->model];
    const uint32_t batch =
        reference_batch(layout, view, object, reference_sphere(layout, view, object));
    if (layout->shapes[layout->geometries[model->geometry].mesh].paged ||
        layout->batches[batch].index_count <= 3 * SIMPLEST_TRIANGLES)
        return;
    if (batch == model->first_batch)
        counts->at_first_level += triangles;
    else if (batch + 1 == model->first_batch + model->lod_count)
        counts->at_last_level += triangles;
}

// The frame before it leaves the depth that this one culls against.
static bool draw_watched(Census *census, const Settings *settings, const Viewpoint *viewpoint,
                         Error *error)
{
    LoadedScene *loaded = census->loaded;
    if (!loaded_scene_draw(loaded, settings, viewpoint, error))
        return false;
    loaded->holds_still = true;
    arrfree(census->draws);
    loaded->renderer->observer = (Observer){record_draw, census};
    const bool ok = loaded_scene_draw(loaded, settings, viewpoint, error);
    loaded->renderer->observer = (Observer){0};
    return ok;
}

static void count_triangles(Census *census, const GpuObject *objects)
{
    for (const Draw *draw = census->draws; draw < census->draws + count_of(census->draws); draw++) {
        const GpuObject *object = &objects[draw->object];
        const double triangles = (double)draw->instances * draw->triangles;
        Counts *counts = counts_of(census, object->model);
        counts->triangles += triangles;
        count_level(&census->loaded->layout, &census->view, object, triangles, counts);
    }
}

// The frame just drawn shows ids.
static bool count_pixels(Census *census, Settings settings, const Viewpoint *viewpoint,
                         const GpuObject *objects, Error *error)
{
    LoadedScene *loaded = census->loaded;
    Renderer *r = loaded->renderer;
    const size_t pixels = (size_t)viewpoint->width * viewpoint->height;
    const Image ids = renderer_read_color(r);
    for (size_t i = 0; i < pixels; i++) {
        const uint32_t object = object_of_color(&ids.pixels[4 * i]);
        if (object < count_of(loaded->layout.objects))
            counts_of(census, objects[object].model)->pixels++;
    }
    free(ids.pixels);

    settings.show = SHOW_OVERDRAW;
    if (!inspect_draw(loaded, &settings, viewpoint, &(Inspection){0}, error))
        return false;
    const uint32_t models = count_of(loaded->layout.models);
    uint32_t *fragments = allocate(models, sizeof *fragments);
    buffer_read(&r->gpu, r->inspected.fragment_counts, pixels * sizeof *fragments,
                models * sizeof *fragments, fragments);
    for (uint32_t model = 0; model < models; model++)
        counts_of(census, model)->fragments += fragments[model];
    free(fragments);
    return true;
}

static bool count_frame(Census *census, const Settings *settings, const Viewpoint *viewpoint,
                        Error *error)
{
    bool ok = draw_watched(census, settings, viewpoint, error);
    if (ok) {
        GpuObject *objects = read_objects(census->loaded);
        count_triangles(census, objects);
        ok = count_pixels(census, *settings, viewpoint, objects, error);
        free(objects);
    }
    census->loaded->holds_still = false;
    return ok;
}

static uint32_t burdens_of(const Counts *counts, const Mesh *mesh, const Material *material,
                           float lod_error)
{
    const bool is_dense = counts->fragments < DENSE_FRAGMENTS_PER_TRIANGLE * counts->triangles;
    const double half = counts->triangles / 2;
    const Burden of_density = lod_error == 0                  ? BURDEN_LOD_IS_OFF
                              : counts->at_first_level > half ? BURDEN_NO_LOD
                              : counts->at_last_level > half  ? BURDEN_LAST_LOD
                                                              : BURDEN_SMALL_TRIANGLES;
    return (uint32_t)is_dense << of_density |
           (uint32_t)material_is_blended(material) << BURDEN_BLENDING |
           (uint32_t)(material->alpha_mode == ALPHA_MASK) << BURDEN_CUT_OUTS |
           (uint32_t)(counts->fragments > MUCH_OVERDRAW * counts->pixels) << BURDEN_OVERDRAW |
           (uint32_t)mesh_deforms(mesh) << BURDEN_DEFORMS;
}

static void add_counts(Counts *sum, const Counts *counts)
{
    sum->triangles += counts->triangles;
    sum->fragments += counts->fragments;
    sum->pixels += counts->pixels;
    sum->at_first_level += counts->at_first_level;
    sum->at_last_level += counts->at_last_level;
}

static int costlier_first(const void *first, const void *second)
{
    const MeshCost *a = first, *b = second;
    const double lead =
        (a->triangle_share + a->fragment_share) - (b->triangle_share + b->fragment_share);
    return lead != 0 ? (lead < 0) - (lead > 0) : (a->mesh > b->mesh) - (a->mesh < b->mesh);
}

static uint32_t part_of(const Scene *scene, const MeshCost *cost)
{
    uint32_t alike = 0, part = 0;
    for (uint32_t mesh = 0; mesh < count_of(scene->meshes); mesh++) {
        alike += strcmp(mesh_name(&scene->names, mesh), cost->name) == 0;
        part = mesh == cost->mesh ? alike : part;
    }
    return alike > 1 ? part : 0;
}

static MeshCost *rank_meshes(const Census *census, uint32_t samples, float lod_error)
{
    const Layout *layout = &census->loaded->layout;
    const Scene *scene = layout->scene;
    struct {
        Counts sum;
        double most_triangles;
        uint32_t material; // of the model that has those
    } *meshes = allocate(count_of(scene->meshes), sizeof *meshes);
    Counts all = {0};
    for (uint32_t i = 0; i < count_of(census->models); i++) {
        const Counts *counts = &census->models[i];
        if (counts->triangles == 0)
            continue;
        const uint32_t mesh = layout->geometries[layout->models[i].geometry].mesh;
        add_counts(&meshes[mesh].sum, counts);
        add_counts(&all, counts);
        if (counts->triangles > meshes[mesh].most_triangles) {
            meshes[mesh].most_triangles = counts->triangles;
            meshes[mesh].material = layout->models[i].material;
        }
    }

    MeshCost *costs = NULL;
    for (uint32_t mesh = 0; mesh < count_of(scene->meshes); mesh++) {
        const Counts *sum = &meshes[mesh].sum;
        const uint32_t material = meshes[mesh].material;
        if (sum->triangles > 0)
            arrput(costs,
                   ((MeshCost){.mesh = mesh,
                               .name = mesh_name(&scene->names, mesh),
                               .material = material_name(&scene->names, material),
                               .triangles = sum->triangles / samples,
                               .fragments = sum->fragments / samples,
                               .pixels = sum->pixels / samples,
                               .triangle_share = sum->triangles / all.triangles,
                               .fragment_share = sum->fragments / fmax(all.fragments, 1),
                               .burdens = burdens_of(sum, &scene->meshes[mesh],
                                                     &scene->materials[material], lod_error)}));
    }
    free(meshes);
    if (costs) {
        qsort(costs, count_of(costs), sizeof *costs, costlier_first);
        arrsetlen(costs, MIN(count_of(costs), COSTLIEST_MESHES));
    }
    for (uint32_t i = 0; i < count_of(costs); i++)
        costs[i].part = part_of(scene, &costs[i]);
    return costs;
}

bool mesh_costs_measure(LoadedScene *loaded, Settings settings, const Sequence *sequence,
                        uint32_t frames, uint32_t samples, MeshCost **costs, Error *error)
{
    // So that the commands hold every triangle: a shaded frame draws small see-through ones in
    // compute.
    settings.method = &MULTIDRAW;
    settings.show = SHOW_IDS;
    samples = MIN(samples, frames);
    Census census = {.loaded = loaded};
    bool ok = true;
    for (uint32_t i = 0; ok && i < samples; i++) {
        const Viewpoint viewpoint = sequence_frame(sequence, spread_frame(i, samples, frames));
        ok = count_frame(&census, &settings, &viewpoint, error);
    }
    reports_take_last(&loaded->renderer->reports);
    *costs = ok ? rank_meshes(&census, samples, settings.lod_error) : NULL;
    arrfree(census.draws);
    arrfree(census.models);
    return ok && gl_check(loaded->renderer->gpu.gl, error);
}

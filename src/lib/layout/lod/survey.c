#include "lib/layout/lod/survey.h"

#include "base/parallel.h"
#include "lib/layout/cluster/triangle.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/lod/lod_chain.h"
#include "lib/layout/lod/neighbours.h"
#include "lib/layout/lod/occupancy.h"
#include "lib/layout/lod/source.h"
#include "lib/layout/lod/weld.h"

enum {
    RUN = 32, // triangles to a box, when a mesh is searched as a neighbour
    LAYERS_PER_TRIANGLE = 8,
    LEAST_LAYERS = 16384, // triangles of layers that any mesh may have
};

typedef struct {
    uint32_t *clips; // an stb_ds array: the first few that deform it
    bool uses_uvs;
    bool searched; // it is some mesh's neighbour
    Mesh rest;     // in the rest pose; it has vertices of its own only if it deforms
    BoxTree runs;
} MeshFacts;

struct Survey {
    const Scene *scene;
    Thumbnail **thumbnails; // per image
    Paint *paints;          // per material
    Pose **poses;           // per clip
    MeshFacts *facts;
    Box *boxes; // per mesh, in the rest pose
    MeshUse *uses;
    Assembly *assemblies;
};

static Triangle triangle_in(const Mesh *mesh, size_t triangle)
{
    return triangle_of(mesh->vertices, &mesh->indices[3 * triangle]);
}

static uint32_t triangle_count(const Survey *survey, uint32_t mesh)
{
    return count_of(survey->scene->meshes[mesh].indices) / 3;
}

static void make_paints(Survey *survey)
{
    const Scene *scene = survey->scene;
    for (uint32_t i = 0; i < count_of(scene->materials); i++)
        survey->paints[i] =
            paint_of_material(&scene->materials[i], scene->images, survey->thumbnails);
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        survey->facts[scene->objects[i].mesh].uses_uvs |=
            material_has_maps(&scene->materials[scene->objects[i].material]);
}

static void sample_clips(Survey *survey)
{
    const Scene *scene = survey->scene;
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        const uint32_t mesh = scene->objects[mover->object].mesh;
        if (!mesh_deforms(&scene->meshes[mesh]))
            continue;
        if (!survey->poses[mover->clip])
            survey->poses[mover->clip] = pose_samples(scene, mover->clip, MAX_POSES);
        uint32_t **clips = &survey->facts[mesh].clips, known = 0;
        while (known < count_of(*clips) && (*clips)[known] != mover->clip)
            known++;
        if (known == count_of(*clips) && known < MAX_POSES)
            arrput(*clips, mover->clip);
    }
}

static void rest_mesh(void *context, uint32_t index)
{
    const Survey *survey = context;
    const Mesh *mesh = &survey->scene->meshes[index];
    MeshFacts *facts = &survey->facts[index];
    facts->rest =
        (Mesh){.vertices = facts->clips ? NULL : mesh->vertices, .indices = mesh->indices};
    if (facts->clips) {
        vec3s *places = allocate(count_of(mesh->vertices), sizeof *places);
        pose_vertices(mesh, survey->poses[facts->clips[0]], places, NULL);
        for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
            arrput(facts->rest.vertices, (Vertex){.position = places[i]});
        free(places);
    }
    survey->boxes[index] = confines_of(&facts->rest).box;
}

static void index_mesh(void *context, uint32_t mesh)
{
    const Survey *survey = context;
    if (!survey->facts[mesh].searched)
        return;
    const uint32_t count = triangle_count(survey, mesh), runs = divide_rounding_up(count, RUN);
    Box *boxes = allocate(runs, sizeof *boxes);
    for (uint32_t i = 0; i < count; i++)
        boxes[i / RUN] = box_union(i % RUN ? boxes[i / RUN] : box_empty(),
                                   triangle_box(triangle_in(&survey->facts[mesh].rest, i)));
    survey->facts[mesh].runs = box_tree_build(boxes, runs);
    free(boxes);
}

Survey *survey_scene(const Scene *scene)
{
    const uint32_t count = count_of(scene->meshes);
    Survey *survey = allocate(1, sizeof *survey);
    *survey = (Survey){.scene = scene,
                       .thumbnails = allocate(count_of(scene->images), sizeof(Thumbnail *)),
                       .paints = allocate(count_of(scene->materials), sizeof(Paint)),
                       .poses = allocate(count_of(scene->clips), sizeof(Pose *)),
                       .facts = allocate(count, sizeof(MeshFacts)),
                       .boxes = allocate(count, sizeof(Box))};
    make_paints(survey);
    sample_clips(survey);
    parallel_for(count, rest_mesh, survey);

    bool *wanted = allocate(count, sizeof *wanted);
    for (uint32_t i = 0; i < count; i++)
        wanted[i] = triangle_count(survey, i) > MAX_UNSIMPLIFIED;
    survey->uses = find_mesh_uses(scene, survey->boxes, wanted);
    free(wanted);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < count_of(survey->uses[i].neighbours); j++)
            survey->facts[scene->objects[survey->uses[i].neighbours[j].object].mesh].searched =
                true;
    parallel_for(count, index_mesh, survey);
    survey->assemblies = find_assemblies(scene, survey->boxes, survey->uses);
    return survey;
}

void survey_free(Survey *survey)
{
    const Scene *scene = survey->scene;
    for (uint32_t i = 0; i < count_of(scene->images); i++)
        free(survey->thumbnails[i]);
    for (uint32_t i = 0; i < count_of(scene->clips); i++)
        poses_free(survey->poses[i]);
    for (uint32_t i = 0; i < count_of(scene->meshes); i++) {
        if (survey->facts[i].clips)
            arrfree(survey->facts[i].rest.vertices);
        arrfree(survey->facts[i].clips);
        box_tree_free(&survey->facts[i].runs);
        arrfree(survey->uses[i].neighbours);
    }
    free(survey->thumbnails);
    free(survey->paints);
    free(survey->poses);
    free(survey->facts);
    free(survey->boxes);
    free(survey->uses);
    assemblies_free(survey->assemblies);
    free(survey);
}

// What is needed of a mesh while its neighbours' triangles are looked through.
typedef struct {
    const Survey *survey;
    const Mesh *mesh; // in the rest pose
    LodSetting *setting;
    Occupancy near;
    uint32_t *border; // an stb_ds array of vertices
    BoxTree border_tree;
    float tolerance; // within which two borders are one
    uint32_t *found;
} ContactSearch;

// Returns whether any vertex of the border lies on an edge of the triangle.
static bool join_border(ContactSearch *search, Triangle triangle, float tolerance)
{
    bool any = false;
    box_tree_find(&search->border_tree, box_grown(triangle_box(triangle), tolerance),
                  &search->found);
    for (uint32_t i = 0; i < count_of(search->found); i++) {
        const uint32_t vertex = search->border[search->found[i]];
        const vec3s point = search->mesh->vertices[vertex].position;
        for (int j = 0; j < 3; j++)
            if (segment_distance(triangle.corners[j], triangle.corners[(j + 1) % 3], point) <=
                tolerance)
                any = search->setting->joined[vertex] = true;
    }
    return any;
}

static vec4s color_of(const Survey *survey, const Object *object, uint32_t triangle)
{
    const Mesh *mesh = &survey->scene->meshes[object->mesh];
    const Paint *paint = &survey->paints[object->material];
    const Vertex *vertex = &mesh->vertices[mesh->indices[(size_t)3 * triangle]];
    const vec4s texel = paint_texel(paint, paint_uv(paint, vertex->uv), 2);
    vec4s color;
    for (int i = 0; i < 4; i++)
        color.raw[i] = paint->material.base_color[i] * (float)vertex->color[i] / COLOR_ONE *
                       (i < 3 ? texel.raw[i] * texel.raw[i] : texel.w);
    color.w = paint->material.alpha_mode == ALPHA_OPAQUE ? 1 : color.w;
    return color;
}

// Returns whether it continues the mesh's border.
static bool add_contacts_with(ContactSearch *search, const Neighbour *neighbour)
{
    const Survey *survey = search->survey;
    const Object *object = &survey->scene->objects[neighbour->object];
    const uint32_t most_layers =
        LEAST_LAYERS + LAYERS_PER_TRIANGLE * (count_of(search->mesh->indices) / 3);
    Layers *layers = &search->setting->layers;
    uint32_t *runs = NULL;
    box_tree_find(&survey->facts[object->mesh].runs,
                  transform_box(&neighbour->from_mesh, search->near.box), &runs);
    bool joins = false;
    for (uint32_t i = 0; i < RUN * count_of(runs); i++) {
        const uint32_t index = runs[i / RUN] * RUN + i % RUN;
        if (index >= triangle_count(survey, object->mesh))
            continue;
        Triangle triangle = triangle_in(&survey->facts[object->mesh].rest, index);
        for (int j = 0; j < 3; j++)
            triangle.corners[j] = transform_point(&neighbour->to_mesh, triangle.corners[j]);
        if (!occupancy_meets(&search->near, triangle_box(triangle)))
            continue;
        if (search->border)
            joins |= join_border(search, triangle, search->tolerance + neighbour->rounding);
        if (count_of(layers->colors) >= most_layers)
            continue;
        for (int j = 0; j < 3; j++)
            arrput(layers->corners, triangle.corners[j]);
        arrput(layers->colors, color_of(survey, object, index));
    }
    arrfree(runs);
    return joins;
}

static void add_contacts(const Survey *survey, const Mesh *mesh, Box box,
                         const Neighbour *neighbours, LodSetting *setting)
{
    const float radius = glms_vec3_norm(box_extent(box));
    ContactSearch search = {.survey = survey,
                            .mesh = mesh,
                            .setting = setting,
                            .near = occupancy_start(box),
                            .border = border_vertices(mesh),
                            .tolerance = 5e-5f * radius};
    for (uint32_t i = 0; i < count_of(mesh->indices) / 3; i++)
        occupancy_add(&search.near, triangle_box(triangle_in(mesh, i)));
    Box *places = allocate(count_of(search.border), sizeof *places);
    for (uint32_t i = 0; i < count_of(search.border); i++)
        places[i].low = places[i].high = mesh->vertices[search.border[i]].position;
    search.border_tree = box_tree_build(places, count_of(search.border));
    free(places);

    setting->joined = allocate(count_of(mesh->vertices), sizeof *setting->joined);
    Box joined = box;
    for (uint32_t i = 0; i < count_of(neighbours); i++) {
        const Box other = survey->boxes[survey->scene->objects[neighbours[i].object].mesh];
        if (add_contacts_with(&search, &neighbours[i])) {
            joined = box_union(joined, transform_box(&neighbours[i].to_mesh, other));
            setting->joined_radius = glms_vec3_norm(box_extent(joined));
        }
    }
    if (setting->joined_radius == 0) {
        free(setting->joined);
        setting->joined = NULL;
    }
    arrfree(search.border);
    arrfree(search.found);
    box_tree_free(&search.border_tree);
}

// The parts that cost most may change most. The shares add up to more than the whole, since the
// parts' changes hide and cancel each other.
static float share_of_model(const Survey *survey, uint32_t mesh)
{
    float area = 0, others = 0;
    const Neighbour *neighbours = survey->uses[mesh].neighbours;
    for (uint32_t i = 0; i < count_of(neighbours); i++) {
        const uint32_t other = survey->scene->objects[neighbours[i].object].mesh;
        if (neighbours[i].constant) {
            // About half of its box's middling side, which is next to nothing for a floor.
            const vec3s extent =
                box_extent(transform_box(&neighbours[i].to_mesh, survey->boxes[other]));
            area = MAX(area, 2 * glms_vec3_max(extent) * glms_vec3_min(extent));
            others += sqrtf((float)triangle_count(survey, other));
        }
    }
    const float own = sqrtf((float)triangle_count(survey, mesh));
    return others > 0 ? area * MIN(4 * own / (own + others), 1) : 0;
}

LodSetting survey_setting(const Survey *survey, uint32_t mesh)
{
    const MeshUse *use = &survey->uses[mesh];
    const MeshFacts *facts = &survey->facts[mesh];
    LodSetting setting = {.uses_uvs = facts->uses_uvs || use->object_count == 0,
                          .is_common = use->object_count >= COMMON_COPIES};
    if (use->object_count > 0)
        setting.paint = &survey->paints[survey->scene->objects[use->first_object].material];
    // Its clips take turns, and only the first gives its rest pose.
    for (uint32_t rank = 0; rank < MAX_POSES; rank++)
        for (uint32_t i = 0; i < count_of(facts->clips); i++)
            if (rank < count_of(survey->poses[facts->clips[i]]) && (rank > 0 || i == 0))
                arrput(setting.poses, survey->poses[facts->clips[i]][rank]);
    if (use->neighbours) {
        add_contacts(survey, &facts->rest, survey->boxes[mesh], use->neighbours, &setting);
        setting.share_of_model = share_of_model(survey, mesh);
    }
    return setting;
}

const Assembly *survey_assemblies(const Survey *survey)
{
    return survey->assemblies;
}

// Those of the parts, without the parts themselves, in the assembly's space. An stb_ds array.
static Neighbour *neighbours_of_assembly(const Survey *survey, const Assembly *assembly)
{
    const uint32_t count = count_of(assembly->parts);
    Neighbour *found = NULL;
    for (const Part *part = assembly->parts; part < assembly->parts + count; part++)
        arrput(found, ((Neighbour){.object = survey->uses[part->mesh].first_object,
                                   .to_mesh = part->to_assembly}));
    for (const Part *part = assembly->parts; part < assembly->parts + count; part++) {
        const Neighbour *neighbours = survey->uses[part->mesh].neighbours;
        for (uint32_t i = 0; i < count_of(neighbours) && count_of(found) < count + MAX_NEIGHBOURS;
             i++) {
            Neighbour next = neighbours[i];
            next.to_mesh = transform_multiply(&part->to_assembly, &neighbours[i].to_mesh);
            next.from_mesh = transform_multiply(&neighbours[i].from_mesh, &part->from_assembly);
            next.rounding *= transform_largest_scale(&part->to_assembly);
            if (!find_neighbour(survey->scene, survey->boxes, found, &next))
                arrput(found, next);
        }
    }
    if (found)
        arrdeln(found, 0, count);
    return found;
}

LodSetting survey_stand_in(const Survey *survey, const Assembly *assembly, const StandIn *stand_in)
{
    LodSetting setting = {.uses_uvs = true, .is_common = true};
    for (uint32_t i = 0; i < count_of(stand_in->parts); i++)
        arrput(setting.paints, &survey->paints[assembly->parts[stand_in->parts[i]].material]);
    Neighbour *neighbours = neighbours_of_assembly(survey, assembly);
    if (count_of(neighbours) > 0)
        add_contacts(survey, &stand_in->mesh, mesh_box(&stand_in->mesh), neighbours, &setting);
    arrfree(neighbours);
    return setting;
}

void setting_free(LodSetting *setting)
{
    arrfree(setting->paints);
    arrfree(setting->poses);
    arrfree(setting->layers.corners);
    arrfree(setting->layers.colors);
    free(setting->joined);
}

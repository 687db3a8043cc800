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
    vec3s *rest;   // its vertices in the rest pose, if it deforms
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
};

static vec3s rest_position(const Survey *survey, uint32_t mesh, uint32_t vertex)
{
    const vec3s *rest = survey->facts[mesh].rest;
    return rest ? rest[vertex] : survey->scene->meshes[mesh].vertices[vertex].position;
}

static Triangle rest_triangle(const Survey *survey, uint32_t mesh, uint32_t triangle)
{
    const uint32_t *indices = &survey->scene->meshes[mesh].indices[(size_t)3 * triangle];
    return (Triangle){{rest_position(survey, mesh, indices[0]),
                       rest_position(survey, mesh, indices[1]),
                       rest_position(survey, mesh, indices[2])}};
}

static uint32_t triangle_count(const Survey *survey, uint32_t mesh)
{
    return count_of(survey->scene->meshes[mesh].indices) / 3;
}

static void make_paints(Survey *survey)
{
    const Scene *scene = survey->scene;
    for (uint32_t i = 0; i < count_of(scene->materials); i++) {
        const Map *map = &scene->materials[i].maps[MAP_BASE_COLOR];
        if (map->used && !survey->thumbnails[map->image])
            survey->thumbnails[map->image] = thumbnail_make(&scene->images[map->image]);
        survey->paints[i] =
            (Paint){scene->materials[i], map->used ? survey->thumbnails[map->image] : NULL};
    }
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        for (int kind = 0; kind < MAP_KINDS; kind++)
            if (scene->materials[scene->objects[i].material].maps[kind].used)
                survey->facts[scene->objects[i].mesh].uses_uvs = true;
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
    if (facts->clips) {
        facts->rest = allocate(count_of(mesh->vertices), sizeof *facts->rest);
        pose_vertices(mesh, survey->poses[facts->clips[0]], facts->rest, NULL);
    }
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(mesh->indices); i++)
        box = box_with(box, rest_position(survey, index, mesh->indices[i]));
    survey->boxes[index] = box;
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
                                   triangle_box(rest_triangle(survey, mesh, i)));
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
        free(survey->facts[i].rest);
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
    free(survey);
}

// What is needed of a mesh while its neighbours' triangles are looked through.
typedef struct {
    const Survey *survey;
    uint32_t mesh;
    LodSetting *setting;
    Occupancy near;
    uint32_t *border; // an stb_ds array of vertices
    BoxTree border_tree;
    float tolerance; // within which two borders are one
    uint32_t *found;
} Meeting;

// Returns whether any vertex of the border lies on an edge of the triangle.
static bool join_border(Meeting *meeting, Triangle triangle, float tolerance)
{
    bool any = false;
    box_tree_find(&meeting->border_tree, box_grown(triangle_box(triangle), tolerance),
                  &meeting->found);
    for (uint32_t i = 0; i < count_of(meeting->found); i++) {
        const uint32_t vertex = meeting->border[meeting->found[i]];
        const vec3s point = rest_position(meeting->survey, meeting->mesh, vertex);
        for (int j = 0; j < 3; j++)
            if (segment_distance(triangle.corners[j], triangle.corners[(j + 1) % 3], point) <=
                tolerance)
                any = meeting->setting->joined[vertex] = true;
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
static bool meet_neighbour(Meeting *meeting, const Neighbour *neighbour)
{
    const Survey *survey = meeting->survey;
    const Object *object = &survey->scene->objects[neighbour->object];
    const uint32_t most_layers =
        LEAST_LAYERS + LAYERS_PER_TRIANGLE * triangle_count(survey, meeting->mesh);
    Layers *layers = &meeting->setting->layers;
    uint32_t *runs = NULL;
    box_tree_find(&survey->facts[object->mesh].runs,
                  transform_box(&neighbour->from_mesh, meeting->near.box), &runs);
    bool joins = false;
    for (uint32_t i = 0; i < RUN * count_of(runs); i++) {
        const uint32_t index = runs[i / RUN] * RUN + i % RUN;
        if (index >= triangle_count(survey, object->mesh))
            continue;
        Triangle triangle = rest_triangle(survey, object->mesh, index);
        for (int j = 0; j < 3; j++)
            triangle.corners[j] = transform_point(&neighbour->to_mesh, triangle.corners[j]);
        if (!occupancy_meets(&meeting->near, triangle_box(triangle)))
            continue;
        if (meeting->border)
            joins |= join_border(meeting, triangle, meeting->tolerance + neighbour->rounding);
        if (count_of(layers->colors) >= most_layers)
            continue;
        for (int j = 0; j < 3; j++)
            arrput(layers->corners, triangle.corners[j]);
        arrput(layers->colors, color_of(survey, object, index));
    }
    arrfree(runs);
    return joins;
}

static void meet_neighbours(const Survey *survey, uint32_t index, LodSetting *setting)
{
    const Mesh *mesh = &survey->scene->meshes[index];
    const float radius = glms_vec3_norm(box_extent(survey->boxes[index]));
    Meeting meeting = {.survey = survey,
                       .mesh = index,
                       .setting = setting,
                       .near = occupancy_start(survey->boxes[index]),
                       .border = border_vertices(mesh),
                       .tolerance = 5e-5f * radius};
    for (uint32_t i = 0; i < triangle_count(survey, index); i++)
        occupancy_add(&meeting.near, triangle_box(rest_triangle(survey, index, i)));
    Box *places = allocate(count_of(meeting.border), sizeof *places);
    for (uint32_t i = 0; i < count_of(meeting.border); i++)
        places[i].low = places[i].high = rest_position(survey, index, meeting.border[i]);
    meeting.border_tree = box_tree_build(places, count_of(meeting.border));
    free(places);

    setting->joined = allocate(count_of(mesh->vertices), sizeof *setting->joined);
    Box joined = survey->boxes[index];
    const Neighbour *neighbours = survey->uses[index].neighbours;
    for (uint32_t i = 0; i < count_of(neighbours); i++) {
        const Box box = survey->boxes[survey->scene->objects[neighbours[i].object].mesh];
        if (meet_neighbour(&meeting, &neighbours[i])) {
            joined = box_union(joined, transform_box(&neighbours[i].to_mesh, box));
            setting->joined_radius = glms_vec3_norm(box_extent(joined));
        }
    }
    if (setting->joined_radius == 0) {
        free(setting->joined);
        setting->joined = NULL;
    }
    arrfree(meeting.border);
    arrfree(meeting.found);
    box_tree_free(&meeting.border_tree);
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
    LodSetting setting = {.uses_uvs = facts->uses_uvs || use->object_count == 0};
    if (use->object_count > 0)
        setting.paint = &survey->paints[survey->scene->objects[use->first_object].material];
    // Its clips take turns, and only the first gives its rest pose.
    for (uint32_t rank = 0; rank < MAX_POSES; rank++)
        for (uint32_t i = 0; i < count_of(facts->clips); i++)
            if (rank < count_of(survey->poses[facts->clips[i]]) && (rank > 0 || i == 0))
                arrput(setting.poses, survey->poses[facts->clips[i]][rank]);
    if (use->neighbours) {
        meet_neighbours(survey, mesh, &setting);
        setting.share_of_model = share_of_model(survey, mesh);
    }
    return setting;
}

void setting_free(LodSetting *setting)
{
    arrfree(setting->poses);
    arrfree(setting->layers.corners);
    arrfree(setting->layers.colors);
    free(setting->joined);
}

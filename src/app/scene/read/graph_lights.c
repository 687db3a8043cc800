#include "app/scene/read/graph_lights.h"

typedef struct {
    uint32_t key, value; // a clip, and a rigid mover that plays it
} MoverOfClip;

typedef struct {
    Scene *scene;
    MoverOfClip *movers; // an stb_ds hash map
    uint32_t empty_mesh; // or NONE
} LightParents;

static mat4s matrix_of(const Transform *transform)
{
    mat4s matrix = glms_mat4_identity();
    for (int i = 0; i < 12; i++)
        matrix.raw[i % 4][i / 4] = transform->rows[i / 4][i % 4];
    return matrix;
}

// An object with nothing to see, for a light that moves while no mesh moves with it.
static void add_empty_object(LightParents *parents, uint32_t clip)
{
    Scene *scene = parents->scene;
    if (parents->empty_mesh == NONE) {
        Mesh point = {0};
        for (uint32_t i = 0; i < 3; i++) {
            arrput(point.vertices, ((Vertex){.normal = v3(0, 1, 0), .color = COLOR_WHITE}));
            arrput(point.indices, i);
        }
        parents->empty_mesh = count_of(scene->meshes);
        const Name name = names_add_text(&scene->names, "moving light");
        name_mesh(&scene->names, parents->empty_mesh, name);
        arrput(scene->names.runs, ((NamedRun){count_of(scene->objects), name, name}));
        arrput(scene->meshes, point);
        arrput(scene->materials, material_plain(v3(1, 1, 1)));
    }
    const Transform at_rest = clip_joint(&scene->animation, &scene->clips[clip], 0, AT_REST);
    hmput(parents->movers, clip, count_of(scene->movers));
    arrput(scene->movers, ((Mover){.outer = transform_identity(),
                                   .inner = transform_identity(),
                                   .object = count_of(scene->objects),
                                   .clip = clip}));
    arrput(scene->objects, ((Object){.transform = at_rest,
                                     .mesh = parents->empty_mesh,
                                     .material = count_of(scene->materials) - 1}));
}

// Returns the matrix from the node's space to that of the object which the light now follows.
static mat4s attach(LightParents *parents, const Node *node, uint32_t clip, Light *light)
{
    if (hmgeti(parents->movers, clip) < 0)
        add_empty_object(parents, clip);
    const Mover *mover = &parents->scene->movers[hmget(parents->movers, clip)];
    light->follows_object = true;
    light->object = mover->object;
    return glms_mat4_mul(glms_mat4_inv(matrix_of(&mover->inner)), matrix_of(&node->from_anchor));
}

void graph_add_lights(const Graph *graph, ClipMaker *clips, Reading *reading)
{
    Scene *scene = &reading->scene;
    LightParents parents = {.scene = scene, .empty_mesh = NONE};
    for (uint32_t i = 0; graph->lights && i < count_of(scene->movers); i++)
        if (isnormal(glms_mat4_det(matrix_of(&scene->movers[i].inner))))
            hmput(parents.movers, scene->movers[i].clip, i);

    bool has_sun = false;
    for (uint32_t i = 0; i < count_of(graph->lights) && !reading->failed; i++) {
        const uint32_t index = graph->lights[i].node;
        const Node *node = &graph->nodes[index];
        Light light = graph->lights[i].light;
        const bool is_sun = light.kind == LIGHT_DIRECTIONAL && !has_sun;
        const Transform world = precise_rounded(&node->world, scene->origin);
        mat4s matrix = matrix_of(&world);
        if (node->anchor != NONE && !is_sun) {
            const uint32_t clip = clip_maker_clip(clips, index, &(Mesh){0});
            if (reading->failed)
                break;
            matrix = attach(&parents, node, clip, &light);
        }
        light.position = glms_mat4_mulv3(matrix, light.position, 1);
        light.direction = glms_vec3_normalize(glms_mat4_mulv3(matrix, light.direction, 0));
        if (!glms_vec3_isvalid(light.position) || !glms_vec3_isvalid(light.direction)) {
            reading_fail(reading, "node %u: the place of its light is not finite", index);
        } else if (is_sun && !glms_vec3_eq(light.direction, 0)) {
            scene->weather.sun = glms_vec3_negate(light.direction);
            scene->weather.sunlight = light.intensity;
            has_sun = true;
        } else {
            arrput(scene->lights, light);
        }
    }
    hmfree(parents.movers);
}

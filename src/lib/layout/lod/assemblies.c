#include "lib/layout/lod/assemblies.h"

#include "lib/layout/lod/setting.h"

enum { LARGEST_PART = 100000 }; // triangles; a larger mesh's pages may stay in the cache's file

typedef struct {
    const Scene *scene;
    const Box *boxes;
    const MeshUse *uses;
    uint32_t **copies; // per mesh: an stb_ds array of its objects, or NULL if it cannot be a part
    const Mover **movers; // per object, or NULL if nothing moves
} Search;

static bool may_be_part(const Search *search, uint32_t mesh)
{
    const float radius = glms_vec3_norm(box_extent(search->boxes[mesh]));
    const Mesh *own = &search->scene->meshes[mesh];
    return search->uses[mesh].object_count >= COMMON_COPIES && !mesh_deforms(own) && !own->source &&
           mesh_triangle_count(own) <= LARGEST_PART && isnormal(radius * radius);
}

static bool may_join(const Search *search, uint32_t mesh, const Neighbour *neighbour)
{
    const uint32_t other = search->scene->objects[neighbour->object].mesh;
    return neighbour->constant && may_be_part(search, mesh) && may_be_part(search, other) &&
           search->uses[mesh].object_count == search->uses[other].object_count;
}

static void list_copies(Search *search)
{
    const Scene *scene = search->scene;
    for (uint32_t mesh = 0; mesh < count_of(scene->meshes); mesh++) {
        const MeshUse *use = &search->uses[mesh];
        for (uint32_t i = 0; i < count_of(use->neighbours); i++) {
            if (!may_join(search, mesh, &use->neighbours[i]))
                continue;
            const uint32_t other = scene->objects[use->neighbours[i].object].mesh;
            arrsetcap(search->copies[mesh], use->object_count);
            arrsetcap(search->copies[other], use->object_count);
        }
    }
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        if (search->copies[scene->objects[i].mesh])
            arrput(search->copies[scene->objects[i].mesh], i);
    if (scene->movers)
        search->movers = allocate(count_of(scene->objects), sizeof(const Mover *));
    for (uint32_t i = 0; i < count_of(scene->movers); i++)
        search->movers[scene->movers[i].object] = &scene->movers[i];
}

static bool move_alike(const Mover *a, const Mover *b)
{
    if (!a || !b)
        return a == b;
    bool alike = a->clip == b->clip && a->phase == b->phase;
    for (int i = 0; i < 12; i++)
        alike &= a->outer.rows[i / 4][i % 4] == b->outer.rows[i / 4][i % 4];
    return alike;
}

// Copies may differ in colour, but not in what they hide, or in whether they need their UVs.
static bool drawn_alike(const Scene *scene, uint32_t object, uint32_t first)
{
    const Material *a = &scene->materials[scene->objects[object].material];
    const Material *b = &scene->materials[scene->objects[first].material];
    return a->alpha_mode == b->alpha_mode && a->double_sided == b->double_sided &&
           a->transmission == b->transmission && material_has_maps(a) == material_has_maps(b);
}

// Whether the nth object of one mesh always stands in the same place beside the nth of the other.
static bool stand_together(const Search *search, uint32_t mesh, uint32_t other)
{
    const Scene *scene = search->scene;
    const uint32_t *own = search->copies[mesh], *others = search->copies[other];
    Neighbour first, next;
    if (!place_neighbour(scene, own[0], others[0], &first))
        return false;
    for (uint32_t i = 0; i < count_of(own); i++)
        if (!place_neighbour(scene, own[i], others[i], &next) ||
            !same_place(search->boxes[other], &first, &next) ||
            !drawn_alike(scene, own[i], own[0]) || !drawn_alike(scene, others[i], others[0]) ||
            (search->movers && !move_alike(search->movers[own[i]], search->movers[others[i]])))
            return false;
    return true;
}

static uint32_t leader_of(uint32_t *leaders, uint32_t mesh)
{
    while (leaders[mesh] != mesh)
        mesh = leaders[mesh] = leaders[leaders[mesh]];
    return mesh;
}

// The assembly's space is its leader's, without the scale.
static Part part_of(const Search *search, uint32_t mesh, uint32_t leader)
{
    const Object *object = &search->scene->objects[search->copies[mesh][0]];
    Transform frame = search->scene->objects[search->copies[leader][0]].transform;
    for (int axis = 0; axis < 3; axis++) {
        const float scale =
            glms_vec3_norm(v3(frame.rows[0][axis], frame.rows[1][axis], frame.rows[2][axis]));
        for (int row = 0; row < 3; row++)
            frame.rows[row][axis] /= scale;
    }
    return (Part){mesh, object->material, transform_between(&object->transform, &frame),
                  transform_between(&frame, &object->transform)};
}

Assembly *find_assemblies(const Scene *scene, const Box *boxes, const MeshUse *uses)
{
    const uint32_t count = count_of(scene->meshes);
    Search search = {scene, boxes, uses, allocate(count, sizeof(uint32_t *)), NULL};
    list_copies(&search);
    uint32_t *leaders = allocate(count, sizeof *leaders);
    for (uint32_t mesh = 0; mesh < count; mesh++)
        leaders[mesh] = mesh;
    for (uint32_t mesh = 0; mesh < count; mesh++) {
        for (uint32_t i = 0; i < count_of(uses[mesh].neighbours); i++) {
            const Neighbour *neighbour = &uses[mesh].neighbours[i];
            const uint32_t other = scene->objects[neighbour->object].mesh;
            if (may_join(&search, mesh, neighbour) &&
                leader_of(leaders, mesh) != leader_of(leaders, other) &&
                stand_together(&search, mesh, other))
                leaders[leader_of(leaders, mesh)] = leader_of(leaders, other);
        }
    }

    Assembly *by_leader = allocate(count, sizeof *by_leader), *assemblies = NULL;
    for (uint32_t mesh = 0; mesh < count; mesh++) {
        const uint32_t leader = leader_of(leaders, mesh);
        if (leader != mesh)
            arrput(by_leader[leader].parts, part_of(&search, mesh, leader));
    }
    for (uint32_t mesh = 0; mesh < count; mesh++) {
        if (by_leader[mesh].parts) {
            arrput(by_leader[mesh].parts, part_of(&search, mesh, mesh));
            arrput(assemblies, by_leader[mesh]);
        }
        arrfree(search.copies[mesh]);
    }
    free(by_leader);
    free(leaders);
    free(search.copies);
    free((void *)search.movers);
    return assemblies;
}

void assemblies_free(Assembly *assemblies)
{
    for (uint32_t i = 0; i < count_of(assemblies); i++)
        arrfree(assemblies[i].parts);
    arrfree(assemblies);
}

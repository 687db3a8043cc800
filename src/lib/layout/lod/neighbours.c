#include "lib/layout/lod/neighbours.h"

#include "base/parallel.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/lod/box_tree.h"

enum { SLICE = 16384, MOST_CANDIDATES = MAX_EXAMPLES * MAX_NEIGHBOURS };

typedef struct {
    uint32_t example, object;
    float size; // of the object
} Contact;

typedef struct {
    const Scene *scene;
    const Box *boxes;
    MeshUse *uses;
    uint32_t *examples; // objects
    BoxTree tree;       // of the examples
    Contact **by_slice, **by_mesh;
} Search;

static Box world_box(const Search *search, uint32_t index)
{
    const Object *object = &search->scene->objects[index];
    const Box box = search->boxes[object->mesh];
    return box_is_empty(box) ? box : transform_box(&object->transform, box);
}

static void choose_examples(Search *search, const bool *wanted)
{
    const Scene *scene = search->scene;
    for (uint32_t i = count_of(scene->objects); i-- > 0;) {
        search->uses[scene->objects[i].mesh].object_count++;
        search->uses[scene->objects[i].mesh].first_object = i;
    }
    uint64_t *passed = allocate(count_of(scene->meshes), sizeof *passed);
    Box *boxes = NULL;
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const uint32_t mesh = scene->objects[i].mesh, count = search->uses[mesh].object_count;
        if (!wanted[mesh] || passed[mesh]++ * MAX_EXAMPLES % count >= MAX_EXAMPLES)
            continue;
        const Box box = world_box(search, i);
        const float radius = glms_vec3_norm(box_extent(box));
        if (isfinite(radius)) {
            arrput(search->examples, i);
            arrput(boxes, box_grown(box, 0.02f * radius));
        }
    }
    search->tree = box_tree_build(boxes, count_of(boxes));
    arrfree(boxes);
    free(passed);
}

static void find_contacts(void *context, uint32_t slice)
{
    const Search *search = context;
    uint32_t *found = NULL;
    const uint32_t end = MIN(count_of(search->scene->objects), (slice + 1) * SLICE);
    for (uint32_t i = slice * SLICE; i < end; i++) {
        const Box box = world_box(search, i);
        box_tree_find(&search->tree, box, &found);
        for (uint32_t j = 0; j < MIN(count_of(found), MOST_CANDIDATES); j++) {
            const Contact contact = {search->examples[found[j]], i,
                                     glms_vec3_norm(box_extent(box))};
            if (contact.example != i && isfinite(contact.size))
                arrput(search->by_slice[slice], contact);
        }
    }
    arrfree(found);
}

static int compare_contacts(const void *left, const void *right)
{
    const Contact *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? 1 : -1;
    return a->object != b->object ? (a->object > b->object ? 1 : -1)
                                  : (a->example > b->example) - (a->example < b->example);
}

// The translations are subtracted first, which keeps the digits that matter far from the origin.
Transform transform_between(const Transform *from, const Transform *to)
{
    mat3s linear;
    for (int i = 0; i < 9; i++)
        linear.raw[i / 3][i % 3] = to->rows[i % 3][i / 3];
    linear = glms_mat3_inv(linear);
    Transform shifted = *from, inverse = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            inverse.rows[row][column] = linear.raw[column][row];
        shifted.rows[row][3] -= to->rows[row][3];
    }
    return transform_multiply(&inverse, &shifted);
}

bool place_neighbour(const Scene *scene, uint32_t own, uint32_t other, Neighbour *neighbour)
{
    const Transform *here = &scene->objects[own].transform;
    const Transform *there = &scene->objects[other].transform;
    const float distance = glms_vec3_norm(transform_point(here, glms_vec3_zero()));
    *neighbour =
        (Neighbour){.object = other,
                    .to_mesh = transform_between(there, here),
                    .from_mesh = transform_between(here, there),
                    .rounding = 2 * FLT_EPSILON * distance / transform_largest_scale(here)};
    return transform_is_finite(&neighbour->to_mesh) && transform_is_finite(&neighbour->from_mesh);
}

bool same_place(Box box, const Neighbour *a, const Neighbour *b)
{
    float apart = 0;
    for (int corner = 0; corner < 4; corner++) { // these four do not lie in one plane
        vec3s place = box.low;
        if (corner < 3)
            place.raw[corner] = box.high.raw[corner];
        apart = glm_max(apart, glms_vec3_distance(transform_point(&a->to_mesh, place),
                                                  transform_point(&b->to_mesh, place)));
    }
    const float radius = glms_vec3_norm(box_extent(transform_box(&a->to_mesh, box)));
    return apart <= 1e-3f * radius + 4 * (a->rounding + b->rounding);
}

Neighbour *find_neighbour(const Scene *scene, const Box *boxes, Neighbour *known,
                          const Neighbour *neighbour)
{
    const uint32_t mesh = scene->objects[neighbour->object].mesh;
    for (uint32_t i = 0; i < count_of(known); i++)
        if (scene->objects[known[i].object].mesh == mesh &&
            same_place(boxes[mesh], &known[i], neighbour))
            return &known[i];
    return NULL;
}

static void choose_neighbours(void *context, uint32_t mesh)
{
    const Search *search = context;
    Contact *contacts = search->by_mesh[mesh];
    MeshUse *use = &search->uses[mesh];
    if (contacts)
        qsort(contacts, count_of(contacts), sizeof *contacts, compare_contacts);
    for (uint32_t i = 0; i < MIN(count_of(contacts), MOST_CANDIDATES); i++) {
        Neighbour found;
        if (!place_neighbour(search->scene, contacts[i].example, contacts[i].object, &found))
            continue;
        Neighbour *known = find_neighbour(search->scene, search->boxes, use->neighbours, &found);
        const uint32_t other = search->scene->objects[found.object].mesh;
        const bool as_common = search->uses[other].object_count >= use->object_count / 8;
        if (known)
            known->constant = other != mesh && as_common;
        else if (count_of(use->neighbours) < MAX_NEIGHBOURS)
            arrput(use->neighbours, found);
    }
    arrfree(contacts);
}

MeshUse *find_mesh_uses(const Scene *scene, const Box *boxes, const bool *wanted)
{
    const uint32_t mesh_count = count_of(scene->meshes);
    const uint32_t slices = divide_rounding_up(count_of(scene->objects), SLICE);
    Search search = {.scene = scene,
                     .boxes = boxes,
                     .uses = allocate(mesh_count, sizeof *search.uses),
                     .by_slice = allocate(slices, sizeof(Contact *)),
                     .by_mesh = allocate(mesh_count, sizeof(Contact *))};
    choose_examples(&search, wanted);
    parallel_for(slices, find_contacts, &search);
    for (uint32_t slice = 0; slice < slices; slice++) {
        const Contact *contacts = search.by_slice[slice];
        for (uint32_t i = 0; i < count_of(contacts); i++)
            arrput(search.by_mesh[scene->objects[contacts[i].example].mesh], contacts[i]);
        arrfree(search.by_slice[slice]);
    }
    parallel_for(mesh_count, choose_neighbours, &search);
    free(search.by_slice);
    free(search.by_mesh);
    arrfree(search.examples);
    box_tree_free(&search.tree);
    return search.uses;
}

// Exact bounds without visiting every vertex of every object: a mesh's vertices sit in a tree of
// boxes, and a branch that cannot reach past the bounds so far is left alone. Most objects end at
// the root.
#include "lib/scene/summary.h"

#include "base/os.h"
#include "base/parallel.h"
#include "lib/scene/pose.h"

enum { LEAF_POINTS = 16 };

// Box 1 is the root, box i has the children 2i and 2i + 1, and the leaves start at `first_leaf`.
typedef struct {
    vec3s *points; // an stb_ds array, in order of first use, which keeps neighbours together
    Box *boxes;
    uint32_t first_leaf;
} Tree;

// A deforming object. Those alike in mesh, clip and moment share a tree.
typedef struct {
    uint32_t mesh, clip;
    Moment moment;
    uint32_t object;
} Posed;

typedef struct {
    const Scene *scene;
    const bool *left_out; // by object, or NULL
    Tree *trees;          // by mesh
    Posed *posed;
    uint32_t *group_starts; // in `posed`, and then its end
    Lock *lock;
    Box bounds;
} Search;

uint64_t scene_triangle_count(const Scene *scene)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        count += mesh_triangle_count(&scene->meshes[scene->objects[i].mesh]);
    return count;
}

static Tree tree_build(const Mesh *mesh, const Pose *pose)
{
    Tree tree = {.first_leaf = 1};
    vec3s *positions = allocate(count_of(mesh->vertices), sizeof *positions);
    pose_vertices(mesh, pose, positions, NULL);
    bool *seen = allocate(count_of(mesh->vertices), sizeof *seen);
    for (uint32_t i = 0; i < count_of(mesh->indices); i++) {
        if (!seen[mesh->indices[i]])
            arrput(tree.points, positions[mesh->indices[i]]);
        seen[mesh->indices[i]] = true;
    }
    free(seen);
    free(positions);

    while (tree.first_leaf * LEAF_POINTS < count_of(tree.points))
        tree.first_leaf *= 2;
    tree.boxes = allocate(tree.first_leaf, 2 * sizeof *tree.boxes);
    for (uint32_t i = 0; i < 2 * tree.first_leaf; i++)
        tree.boxes[i] = box_empty();
    for (uint32_t i = 0; i < count_of(tree.points); i++) {
        Box *leaf = &tree.boxes[tree.first_leaf + i / LEAF_POINTS];
        *leaf = box_with(*leaf, tree.points[i]);
    }
    for (size_t i = tree.first_leaf - 1; i > 0; i--)
        tree.boxes[i] = box_union(tree.boxes[2 * i], tree.boxes[2 * i + 1]);
    return tree;
}

static void tree_free(Tree *tree)
{
    arrfree(tree->points);
    free(tree->boxes);
}

// The most that a row of a transform makes of any point in the box. It rounds in the same order as
// transform_point, and rounding keeps order, so it needs no margin.
static inline float reach(const float row[4], const Box *box)
{
    float terms[3];
    for (int i = 0; i < 3; i++)
        terms[i] = MAX(row[i] * box->low.raw[i], row[i] * box->high.raw[i]);
    return terms[0] + terms[1] + terms[2] + row[3];
}

static float farthest(const Tree *tree, uint32_t node, const float row[4], float best)
{
    if (node >= tree->first_leaf) {
        const uint32_t first = (node - tree->first_leaf) * LEAF_POINTS;
        for (uint32_t i = first; i < MIN(first + LEAF_POINTS, count_of(tree->points)); i++) {
            const float value = reach(row, &(Box){tree->points[i], tree->points[i]});
            best = MAX(value, best);
        }
        return best;
    }
    float reaches[2];
    for (uint32_t i = 0; i < 2; i++) {
        const Box *box = &tree->boxes[2 * node + i];
        reaches[i] = box_is_empty(*box) ? -INFINITY : reach(row, box);
    }
    const uint32_t likelier = reaches[1] > reaches[0];
    for (uint32_t i = 0; i < 2; i++)
        if (reaches[i ^ likelier] > best)
            best = farthest(tree, 2 * node + (i ^ likelier), row, best);
    return best;
}

static void extend(Box *bounds, const Tree *tree, const Transform *transform)
{
    for (int axis = 0; axis < 3; axis++) {
        const float *up = transform->rows[axis], down[4] = {-up[0], -up[1], -up[2], -up[3]};
        if (reach(up, &tree->boxes[1]) > bounds->high.raw[axis])
            bounds->high.raw[axis] = farthest(tree, 1, up, bounds->high.raw[axis]);
        if (reach(down, &tree->boxes[1]) > -bounds->low.raw[axis])
            bounds->low.raw[axis] = 0 - farthest(tree, 1, down, -bounds->low.raw[axis]);
    }
}

// Adds what one core found, and returns what all have found.
static Box share(Search *search, Box found)
{
    os_lock(search->lock);
    const Box bounds = search->bounds = box_union(search->bounds, found);
    os_unlock(search->lock);
    return bounds;
}

static bool counts(const Search *search, uint32_t object)
{
    return !search->left_out || !search->left_out[object];
}

static void build_still_tree(void *context, uint32_t mesh)
{
    const Search *search = context;
    if (!mesh_deforms(&search->scene->meshes[mesh]))
        search->trees[mesh] = tree_build(&search->scene->meshes[mesh], &(Pose){0});
}

static void search_still(void *context, uint32_t first, uint32_t end)
{
    Search *search = context;
    Box bounds = share(search, box_empty());
    for (uint32_t i = first; i < end; i++) {
        const Object *object = &search->scene->objects[i];
        if (search->trees[object->mesh].points && counts(search, i))
            extend(&bounds, &search->trees[object->mesh], &object->transform);
    }
    share(search, bounds);
}

static void search_posed(void *context, uint32_t group)
{
    Search *search = context;
    const Scene *scene = search->scene;
    const Posed *first = &search->posed[search->group_starts[group]];
    Pose pose = pose_at(scene, first->clip, first->moment);
    Tree tree = tree_build(&scene->meshes[first->mesh], &pose);
    pose_free(&pose);
    Box bounds = share(search, box_empty());
    for (const Posed *posed = first; posed < search->posed + search->group_starts[group + 1];
         posed++)
        extend(&bounds, &tree, &scene->objects[posed->object].transform);
    share(search, bounds);
    tree_free(&tree);
}

static int compare_poses(const void *first, const void *second)
{
    const Posed *a = first, *b = second;
    if (a->mesh != b->mesh)
        return a->mesh < b->mesh ? -1 : 1;
    if (a->clip != b->clip)
        return a->clip < b->clip ? -1 : 1;
    return (a->moment.seconds > b->moment.seconds) - (a->moment.seconds < b->moment.seconds);
}

static void group_posed(Search *search)
{
    const Scene *scene = search->scene;
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        const uint32_t mesh = scene->objects[mover->object].mesh;
        const Moment moment = mover_moment(scene, mover, AT_REST);
        if (mesh_deforms(&scene->meshes[mesh]) && counts(search, mover->object))
            arrput(search->posed, ((Posed){mesh, mover->clip, moment, mover->object}));
    }
    const uint32_t count = count_of(search->posed);
    if (count > 0)
        qsort(search->posed, count, sizeof *search->posed, compare_poses);
    for (uint32_t i = 0; i <= count; i++)
        if (i == 0 || i == count || compare_poses(&search->posed[i - 1], &search->posed[i]) != 0)
            arrput(search->group_starts, i);
}

Box scene_bounds_without(const Scene *scene, const bool *left_out)
{
    Search search = {.scene = scene,
                     .left_out = left_out,
                     .trees = allocate(count_of(scene->meshes), sizeof(Tree)),
                     .lock = os_lock_create(),
                     .bounds = box_empty()};
    parallel_for(count_of(scene->meshes), build_still_tree, &search);
    parallel_slices(count_of(scene->objects), search_still, &search);
    group_posed(&search);
    parallel_for(count_of(search.group_starts) - 1, search_posed, &search);

    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        tree_free(&search.trees[i]);
    free(search.trees);
    arrfree(search.posed);
    arrfree(search.group_starts);
    os_lock_destroy(search.lock);
    return search.bounds;
}

Box scene_bounds(const Scene *scene)
{
    return scene_bounds_without(scene, NULL);
}

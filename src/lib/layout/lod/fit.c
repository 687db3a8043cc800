// Relates a draft's triangles to the source, and moves its points closer.
#include "lib/layout/lod/draft.h"

#define COS_WALKABLE 0.5f

enum { FIT_STEPS = 5, SAMPLES_PER_TRIANGLE = 32, MAX_FAN_SEARCH = 16, MAX_WALK = 12 };

// The corner of the source that starts the same three points, or NO_VERTEX.
static uint32_t find_twin(const Surface *source, const uint32_t points[3])
{
    const uint32_t first = source->first_corner[points[0]];
    const uint32_t end = MIN(source->first_corner[points[0] + 1], first + MAX_FAN_SEARCH);
    for (uint32_t i = first; i < end; i++) {
        const uint32_t second = next_corner(source->corners[i]);
        if (surface_point(source, second) == points[1] &&
            surface_point(source, next_corner(second)) == points[2])
            return source->corners[i];
    }
    return NO_VERTEX;
}

// Of the source's triangles at a point, the one that faces most nearly that way.
static uint32_t best_facing(const Surface *source, uint32_t point, vec3s facing)
{
    const uint32_t first = source->first_corner[point];
    const uint32_t end = MIN(source->first_corner[point + 1], first + MAX_FAN_SEARCH);
    uint32_t best = source->corners[first] / 3;
    float best_cosine = -1;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t face = source->corners[i] / 3;
        const float cosine = glms_vec3_dot(source->tree.triangles[face].plane.normal, facing);
        best = cosine > best_cosine ? face : best;
        best_cosine = MAX(cosine, best_cosine);
    }
    return best;
}

// Walks over the source from the guess, which mostly ends just under the point in a step or two.
// Only if it does not is the tree searched.
static Hit find_under(const Surface *source, const NearestQuery *query, float near)
{
    uint32_t face = query->guess;
    for (uint32_t step = 0; step < MAX_WALK && face != NO_TRIANGLE; step++) {
        const Plane *plane = &source->tree.triangles[face].plane;
        if (glms_vec3_dot(plane->normal, query->facing) < COS_WALKABLE)
            break;
        const vec3s weights = plane_weights(plane, query->point);
        const float least = glms_vec3_min(weights);
        if (least > 0) {
            const float height = fabsf(plane_height(plane, query->point));
            if (height <= near)
                return (Hit){face, weights, height};
            break;
        }
        face = source->across[3 * face + (weights.x == least ? 1 : weights.y == least ? 2 : 0)];
    }
    return nearest_point(&source->tree, query);
}

static void probe_triangle(Draft *draft, const Surface *source, uint32_t index)
{
    const uint32_t *points = patch_corners(&draft->shape, index);
    const Triangle triangle = patch_triangle(&draft->shape, index);
    const uint32_t twin = find_twin(source, points);
    const float thickness = triangle_thickness(triangle);
    NearestQuery query = {.facing = triangle_normal(triangle), .penalty = 2 * thickness};
    for (uint32_t i = 0; i < 3; i++) {
        Hit *probe = &draft->probes[3 * index + i];
        query.point = triangle_point(triangle, probe_weights(i));
        if (twin == NO_VERTEX) {
            query.guess = best_facing(source, points[i], query.facing);
            *probe = find_under(source, &query, thickness);
        } else {
            const vec3s weights = probe_weights(twin + i);
            const vec3s under = triangle_point(source->tree.triangles[twin / 3].triangle, weights);
            *probe = (Hit){twin / 3, weights, glms_vec3_distance(under, query.point)};
        }
    }
}

void probe_source(Draft *draft, const Surface *source)
{
    arrsetlen(draft->probes, count_of(draft->shape.indices));
    for (uint32_t i = 0; i < patch_triangle_count(&draft->shape); i++)
        probe_triangle(draft, source, i);
}

typedef struct {
    vec3s sum;
    float weight;
} Pull;

// Pulls a place in one of the shape's triangles towards `goal`. Long pulls count for more, since
// it is the largest gaps that show.
static void pull_towards(const Patch *shape, Hit place, vec3s goal, float area, Pull *pulls)
{
    const Triangle triangle = patch_triangle(shape, place.triangle);
    const vec3s gap = glms_vec3_sub(goal, triangle_point(triangle, place.weights));
    for (int i = 0; i < 3; i++) {
        Pull *pull = &pulls[patch_corners(shape, place.triangle)[i]];
        const float weight = area * place.weights.raw[i] * glms_vec3_norm(gap);
        pull->sum = v3_along(pull->sum, gap, weight);
        pull->weight += weight;
    }
}

static vec3s place_of(const Surface *source, Hit hit)
{
    return triangle_point(source->tree.triangles[hit.triangle].triangle, hit.weights);
}

static Pull *gather_pulls(const Draft *draft, const Surface *source)
{
    const Patch *shape = &draft->shape;
    Pull *pulls = allocate(count_of(shape->vertices), sizeof *pulls);
    TriangleTree tree = triangle_tree_build(shape, NULL);
    const uint32_t stride = 1 + source->tree.count / (SAMPLES_PER_TRIANGLE * tree.count);
    Hit hit = {0};
    for (uint32_t i = 0; i < source->tree.count; i += stride) {
        const Triangle triangle = source->tree.triangles[i].triangle;
        const NearestQuery query = {.point = triangle_center(triangle), .guess = hit.triangle};
        hit = nearest_point(&tree, &query);
        pull_towards(shape, hit, query.point, triangle_area(triangle) * (float)stride, pulls);
    }
    triangle_tree_free(&tree);

    Hit *feet = allocate(count_of(shape->vertices), sizeof *feet); // under each point, once found
    for (uint32_t corner = 0; corner < count_of(shape->indices); corner++) {
        const float area = triangle_area(patch_triangle(shape, corner / 3));
        Hit place = {.triangle = corner / 3, .weights = probe_weights(corner)};
        pull_towards(shape, place, place_of(source, draft->probes[corner]), area / 3, pulls);

        // Without a pull of its own, a corner would stick out as a spike.
        const NearestQuery query = {.point = shape->vertices[shape->indices[corner]].position,
                                    .guess = draft->probes[corner].triangle};
        Hit *foot = &feet[shape->indices[corner]];
        if (glms_vec3_max(foot->weights) == 0)
            *foot = nearest_point(&source->tree, &query);
        place.weights = glms_vec3_zero();
        place.weights.raw[corner % 3] = 1;
        pull_towards(shape, place, place_of(source, *foot), area / 12, pulls);
    }
    free(feet);
    return pulls;
}

// Not if most of the draft is held by borders, which stay where they are.
bool is_worth_fitting(const Draft *draft, const Surface *source)
{
    uint32_t held = 0;
    for (uint32_t i = 0; i < count_of(draft->shape.indices); i++)
        held += source->links[draft->shape.indices[i]].on_border;
    return held < count_of(draft->shape.indices) / 2;
}

// Triangles between points of a round surface lie wholly inside it. Straddling it halves the
// error, and so the triangles that a given error takes.
void fit_to_source(Draft *draft, const Surface *source, const Confines *confines)
{
    for (uint32_t step = 0; step < FIT_STEPS; step++) {
        Pull *pulls = gather_pulls(draft, source);
        for (uint32_t i = 0; i < count_of(draft->shape.vertices); i++) {
            vec3s *position = &draft->shape.vertices[i].position;
            const VertexLinks *links = &source->links[i];
            if (isnormal(pulls[i].weight) && !links->pinned && !links->on_border)
                *position =
                    confine(confines, v3_along(*position, pulls[i].sum, 1 / pulls[i].weight));
        }
        free(pulls);
        probe_source(draft, source);
    }
}

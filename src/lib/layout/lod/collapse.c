// Removes triangles by moving points onto their neighbours. Whichever points move where, a closed
// surface stays closed.
#include <meshoptimizer.h>

#include "lib/layout/cluster/renumber.h"
#include "lib/layout/lod/draft.h"

#define NO_ERROR_LIMIT 100.0f // in sizes of the patch

void drop_collapsed(Patch *shape, const Surface *source)
{
    uint32_t *indices = shape->indices, kept = 0;
    for (uint32_t i = 0; i < count_of(indices); i += 3) {
        const uint32_t a = source->links[indices[i]].point;
        const uint32_t b = source->links[indices[i + 1]].point;
        const uint32_t c = source->links[indices[i + 2]].point;
        if (a == b || b == c || c == a)
            continue;
        for (uint32_t j = 0; j < 3; j++)
            indices[kept++] = indices[i + j];
    }
    arrsetlen(shape->indices, kept);
}

// meshoptimizer takes two vertices at one position for a seam, so it is given only the wedges
// that should make one. Normals make none: the quadrics keep creases anyway.
float collapse_edges(Patch *shape, const Surface *source, uint32_t triangles)
{
    uint32_t *indices = shape->indices;
    if (count_of(indices) == 0)
        return 0;
    for (uint32_t i = 0; i < count_of(indices); i++)
        indices[i] = source->links[indices[i]].painted;
    uint32_t *used = renumber(indices, count_of(indices), indices);
    const uint32_t used_count = count_of(used);
    vec3s *positions = allocate(used_count, 2 * sizeof *positions);
    uint32_t position_count = used_count;
    for (uint32_t i = 0; i < used_count; i++) {
        const uint32_t point = source->links[used[i]].point;
        positions[i] = shape->vertices[point].position;
        // A position with a vertex that no triangle uses is no proper seam, and never moves.
        if (source->links[point].pinned)
            positions[position_count++] = positions[i];
    }

    float estimate = 0;
    const size_t count = meshopt_simplify(
        indices, indices, count_of(indices), positions->raw, position_count, sizeof *positions,
        MIN(3 * triangles, count_of(indices)), NO_ERROR_LIMIT, 0, &estimate);
    estimate *= meshopt_simplifyScale(positions->raw, position_count, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        indices[i] = source->links[used[indices[i]]].point;
    arrsetlen(shape->indices, count);
    drop_collapsed(shape, source);
    free(positions);
    arrfree(used);
    return estimate;
}

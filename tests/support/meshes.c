#include "support/meshes.h"

#include <string.h>

#include "base/random.h"
#include "lib/layout/cluster/triangle.h"
#include "support/test.h"

static Vertex white_vertex(vec3s position, vec3s normal, float u, float v)
{
    return (Vertex){position, normal, {{{u, v}}}, COLOR_WHITE, {0}};
}

// A square about `center`, from -1 to 1 along `across` and `up`.
static void add_square(Mesh *mesh, uint32_t cells, vec3s center, vec3s across, vec3s up, float u)
{
    const uint32_t first = count_of(mesh->vertices), row = cells + 1;
    const vec3s normal = glms_vec3_normalize(glms_vec3_cross(across, up));
    for (uint32_t i = 0; i < row * row; i++) {
        const uint32_t column = i % row, line = i / row;
        const float x = (2 * (float)column - (float)cells) / (float)cells;
        const float y = (2 * (float)line - (float)cells) / (float)cells;
        const vec3s position = v3_along(v3_along(center, across, x), up, y);
        arrput(mesh->vertices, white_vertex(position, normal, u + (x + 1) / 2, (y + 1) / 2));
        const uint32_t quad[6] = {0, 1, row + 1, 0, row + 1, row};
        for (uint32_t j = 0; column < cells && line < cells && j < 6; j++)
            arrput(mesh->indices, first + i + quad[j]);
    }
}

Mesh make_cube(uint32_t cells)
{
    Mesh mesh = {0};
    for (uint32_t side = 0; side < 6; side++) {
        vec3s axes[3] = {0};
        for (uint32_t i = 0; i < 3; i++)
            axes[i].raw[(side / 2 + i) % 3] = side % 2 && i < 2 ? -1 : 1;
        add_square(&mesh, cells, axes[0], axes[1], axes[2], 2 * (float)side);
    }
    return mesh;
}

static void share_vertices(Mesh *mesh)
{
    struct {
        vec3s key;
        uint32_t value;
    } *first = NULL;
    for (uint32_t i = 0; i < count_of(mesh->indices); i++) {
        Vertex *vertex = &mesh->vertices[mesh->indices[i]];
        vertex->uv[0] = glms_vec2_zero();
        const vec3s key = glms_vec3_adds(vertex->position, 0); // no -0
        if (hmgeti(first, key) < 0)
            hmput(first, key, mesh->indices[i]);
        mesh->indices[i] = hmget(first, key);
    }
    hmfree(first);
}

static void shade_flat(Mesh *mesh)
{
    Mesh flat = {0};
    for (uint32_t i = 0; i < count_of(mesh->indices); i++) {
        const Triangle triangle = triangle_of(mesh->vertices, mesh->indices + (i - i % 3));
        arrput(flat.vertices,
               white_vertex(triangle.corners[i % 3], triangle_normal(triangle), 0, 0));
        arrput(flat.indices, i);
    }
    mesh_free(mesh);
    *mesh = flat;
}

Mesh make_bumpy_ball(uint32_t cells, BallKind kind)
{
    Mesh mesh = make_cube(cells);
    for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
        Vertex *vertex = &mesh.vertices[i];
        const vec3s out = glms_vec3_normalize(vertex->position);
        vertex->normal = out;
        vertex->position =
            glms_vec3_scale(out, 1 + 0.05f * sinf(7 * out.x) * sinf(5 * out.y + 6 * out.z));
        // Where x is 0 or so, a float is fine enough to hold this.
        if (kind == BALL_HAIRLINE && vertex->position.x == 0)
            vertex->position.x = 1e-8f * vertex->uv[0].x;
    }
    if (kind == BALL_SMOOTH)
        share_vertices(&mesh);
    if (kind == BALL_FLAT)
        shade_flat(&mesh);
    return mesh;
}

Mesh make_tile(uint32_t cells, float height)
{
    Mesh mesh = {0};
    add_square(&mesh, cells, glms_vec3_zero(), v3(1, 0, 0), v3(0, 0, -1), 0);
    for (uint32_t i = 0; i < count_of(mesh.vertices); i++) {
        vec3s *position = &mesh.vertices[i].position;
        position->y = height * sinf(5 * position->x + 1) * cosf(4 * position->z);
    }
    return mesh;
}

vec3s random_point(Random *random, float reach)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = random_between(random, -reach, reach);
    return point;
}

Mesh make_cards(uint32_t count, float size)
{
    Mesh mesh = {0};
    Random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        const vec3s center = random_point(&random, 1 - size);
        const vec3s across = glms_vec3_scale_as(random_point(&random, 1), size / 2);
        const vec3s up = glms_vec3_cross(across, random_point(&random, 1));
        add_square(&mesh, 1, center, across, glms_vec3_scale_as(up, size / 2), 0);
    }
    return mesh;
}

Mesh make_tangle(uint32_t count, uint32_t points, uint64_t seed)
{
    Mesh mesh = {0};
    Random random = {seed};
    for (uint32_t i = 0; i < points; i++) {
        const vec3s position = random_point(&random, 1), other = random_point(&random, 1);
        arrput(mesh.vertices, white_vertex(position, glms_vec3_normalize(other), other.x, other.y));
    }
    for (uint32_t i = 0; i < 3 * count; i++)
        arrput(mesh.indices, random_below(&random, points));
    return mesh;
}

static uint64_t mix(uint64_t hash, uint32_t value)
{
    Random random = {hash ^ value};
    const uint64_t high = random_bits(&random);
    return high << 32 | random_bits(&random);
}

static uint64_t position_hash(vec3s position)
{
    uint32_t bits[3];
    position = glms_vec3_adds(position, 0);
    memcpy(bits, position.raw, sizeof bits);
    return mix(mix(mix(0, bits[0]), bits[1]), bits[2]);
}

// Adds a term for each edge that its reverse takes away again.
bool is_closed(const Vertex *vertices, const uint32_t *indices, uint32_t index_count)
{
    uint64_t balance = 0;
    for (uint32_t i = 0; i < index_count; i += 3) {
        uint64_t hashes[3];
        for (uint32_t j = 0; j < 3; j++)
            hashes[j] = position_hash(vertices[indices[i + j]].position);
        for (uint32_t j = 0; j < 3; j++) {
            const uint64_t from = hashes[j], to = hashes[(j + 1) % 3];
            balance += from * (to >> 7) - to * (from >> 7);
        }
    }
    return balance == 0;
}

uint64_t triangles_digest(const uint32_t *indices, uint32_t index_count)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < index_count; i += 3)
        sum += mix(mix(mix(0, indices[i]), indices[i + 1]), indices[i + 2]);
    return sum;
}

void assert_cluster_holds(const Cluster *cluster, const Vertex *vertices, const uint32_t *indices)
{
    assert_in_range(cluster->triangle_count, 1, MAX_CLUSTER_TRIANGLES);
    assert_true(fabsf(glms_vec3_norm(cluster->cone_axis) - 1) < 1e-5f);
    for (size_t i = 0; i < cluster->triangle_count; i++) {
        const Triangle triangle =
            triangle_of(vertices, indices + 3 * (cluster->first_triangle + i));
        const Box both = box_union(cluster->box, triangle_box(triangle));
        assert_true(glms_vec3_eqv(both.low, cluster->box.low));
        assert_true(glms_vec3_eqv(both.high, cluster->box.high));
        const vec3s normal = triangle_normal(triangle);
        if (cluster->cone_cutoff <= 1 && glms_vec3_norm2(normal) > 0) {
            assert_true(glms_vec3_dot(normal, cluster->cone_axis) > 0);
            assert_true(glms_vec3_norm(glms_vec3_cross(normal, cluster->cone_axis)) <=
                        cluster->cone_cutoff);
        }
    }
}

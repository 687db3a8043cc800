#include "lib/layout/lod/edit_mesh.h"

#include <string.h>

#include "lib/layout/cluster/renumber.h"
#include "lib/layout/lod/outline.h"

enum { MOST_WEDGES_COMPARED = 16, NORMAL_PASSES = 3 };

// A surface that shows less than this share of its area is left out. It adds next to nothing to a
// picture, but once simplified it may pass through the surface that hides it.
static const float LEAST_EXPOSURE = 0.03f;

static bool same_wedge(const EditMesh *mesh, uint32_t first, uint32_t second)
{
    const Vertex *a = &mesh->wedges[first], *b = &mesh->wedges[second];
    const bool uses_uvs = mesh->source->setting->uses_uvs;
    return paint_of(mesh, first) == paint_of(mesh, second) && glms_vec3_eqv(a->normal, b->normal) &&
           memcmp(a->color, b->color, sizeof a->color) == 0 &&
           (!uses_uvs || (glms_vec2_eqv(a->uv[0], b->uv[0]) && glms_vec2_eqv(a->uv[1], b->uv[1]) &&
                          memcmp(a->tangent, b->tangent, sizeof a->tangent) == 0));
}

// Files often repeat a vertex for each of its triangles.
static uint32_t find_wedge(const EditMesh *mesh, uint32_t point, uint32_t vertex)
{
    uint32_t corner = mesh->points[point].first_corner;
    for (int i = 0; corner != NONE && i < MOST_WEDGES_COMPARED; i++) {
        const uint32_t wedge = mesh->corners[corner].wedge;
        if (wedge == vertex || same_wedge(mesh, wedge, vertex))
            return wedge;
        corner = mesh->corners[corner].next;
    }
    return vertex;
}

// Returns each vertex's point. The caller frees the result.
static uint32_t *make_points(EditMesh *mesh, const bool *pinned)
{
    const Patch *patch = mesh->patch;
    const uint32_t count = count_of(patch->vertices);
    uint32_t *numbers = allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = mesh->source->points[patch->sources[i]];
    uint32_t *distinct = renumber(numbers, count, numbers);
    mesh->point_count = count_of(distinct);
    arrfree(distinct);

    mesh->points = allocate(mesh->point_count, sizeof *mesh->points);
    mesh->places = allocate(mesh->point_count, mesh->pose_count * sizeof *mesh->places);
    const bool *joined = mesh->source->setting->joined;
    for (uint32_t i = 0; i < count; i++) {
        Point *point = &mesh->points[numbers[i]];
        if (point->version == 0) {
            *point = (Point){.vertex = i, .first_corner = NONE};
            edit_mesh_move(mesh, numbers[i], patch->vertices[i].position);
        }
        if (pinned && pinned[i])
            point->kind = POINT_PINNED;
        else if (joined && joined[patch->sources[i]] && point->kind == POINT_FREE)
            point->kind = POINT_JOINED;
    }
    return numbers;
}

static void add_triangle(EditMesh *mesh, uint32_t triangle, const uint32_t *numbers)
{
    const uint32_t *vertices = &mesh->patch->indices[(size_t)3 * triangle];
    const uint32_t a = numbers[vertices[0]], b = numbers[vertices[1]], c = numbers[vertices[2]];
    for (uint32_t i = 0; i < 3; i++)
        mesh->corners[3 * triangle + i].point = NONE;
    if (a == b || b == c || c == a)
        return;

    const float area = glms_vec3_norm(
        area_vector(place_of(mesh, a, 0), place_of(mesh, b, 0), place_of(mesh, c, 0)));
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t number = numbers[vertices[i]], wedge = find_wedge(mesh, number, vertices[i]);
        Point *point = &mesh->points[number];
        mesh->corners[3 * triangle + i] = (Corner){number, wedge, point->first_corner};
        point->first_corner = 3 * triangle + i;
        point->valence++;
        mesh->wedge_areas[wedge] += area / 2;
    }
    mesh->triangle_count++;
}

static void add_face(EditMesh *mesh, uint32_t triangle, float exposed)
{
    for (uint32_t i = 0; i < 3; i++)
        mesh->points[mesh->corners[3 * triangle + i].point].exposed += exposed / 3;
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++) {
        const Triangle t = triangle_at(mesh, triangle, pose);
        const vec3s area = area_vector(t.corners[0], t.corners[1], t.corners[2]);
        const Quadric plane =
            quadric_of_plane(unit_or_zero(area), t.corners[0], (double)glms_vec3_norm(area) / 6);
        for (uint32_t i = 0; i < 3; i++) {
            const size_t point = mesh->corners[3 * triangle + i].point;
            quadric_add(&mesh->quadrics[point * mesh->pose_count + pose].faces, &plane, 1);
        }
    }
}

// Per wedge: a normal such that, interpolated, they come close to the triangles' own. The first
// pass gives the mean by area, which blurs, and each further one adds what is still missing, and
// half as much again to converge sooner. The caller
// frees the result.
static vec3s *fit_normals(const EditMesh *mesh)
{
    const uint32_t count = count_of(mesh->patch->vertices);
    const float scale = 1 / mesh->source->confines.radius;
    vec3s *normals = allocate(count, sizeof *normals);
    vec4s *missing = allocate(count, sizeof *missing); // times the area, and the area
    for (int pass = 0; pass < NORMAL_PASSES; pass++) {
        for (uint32_t first = 0; first < count_of(mesh->patch->indices); first += 3) {
            const Corner *corners = &mesh->corners[first];
            if (corners->point == NONE)
                continue;
            vec3s at[3], middle = glms_vec3_zero();
            for (int i = 0; i < 3; i++) {
                at[i] = glms_vec3_scale(mesh->points[corners[i].point].position, scale);
                middle = glms_vec3_add(middle, normals[corners[i].wedge]);
            }
            const vec3s face = area_vector(at[0], at[1], at[2]);
            const float area = glms_vec3_norm(face);
            const vec4s gap = glms_vec4(v3_along(face, unit_or_zero(middle), -area), area);
            for (int i = 0; i < 3; i++)
                missing[corners[i].wedge] = glms_vec4_add(missing[corners[i].wedge], gap);
        }
        for (uint32_t i = 0; i < count; i++) {
            if (missing[i].w > 1e-30f)
                normals[i] =
                    unit_or_zero(v3_along(normals[i], glms_vec3(missing[i]), 1.5f / missing[i].w));
            missing[i] = glms_vec4_zero();
        }
    }
    free(missing);
    return normals;
}

EditMesh edit_mesh_build(const LodSource *source, const Patch *patch, const bool *pinned,
                         const float *exposed)
{
    const uint32_t count = patch_triangle_count(patch);
    EditMesh mesh = {
        .source = source,
        .patch = patch,
        .pose_count = source->pose_count,
        .corners = allocate(count, 3 * sizeof *mesh.corners),
        .wedges = memcpy(reallocate(NULL, bytes_of(patch->vertices)), patch->vertices,
                         bytes_of(patch->vertices)),
        .wedge_areas = allocate(count_of(patch->vertices), sizeof *mesh.wedge_areas),
    };
    uint32_t *numbers = make_points(&mesh, pinned);
    mesh.quadrics = allocate(mesh.point_count, mesh.pose_count * sizeof *mesh.quadrics);
    mesh.on_border = allocate(mesh.point_count, sizeof *mesh.on_border);
    for (uint32_t i = 0; i < count; i++) {
        add_triangle(&mesh, i, numbers);
        if (mesh.corners[(size_t)3 * i].point != NONE)
            add_face(&mesh, i, exposed ? exposed[i] : INFINITY);
    }
    free(numbers);
    vec3s *fitted = fit_normals(&mesh);
    mesh.bends = allocate(count_of(patch->vertices), sizeof *mesh.bends);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++) {
        const vec3s bend = glms_vec3_sub(patch->vertices[i].normal, fitted[i]);
        mesh.bends[i] = glms_vec4(bend, glms_vec3_norm(bend));
    }
    free(fitted);
    add_outlines(&mesh);
    return mesh;
}

void edit_mesh_free(EditMesh *mesh)
{
    free(mesh->points);
    free(mesh->places);
    free(mesh->quadrics);
    free(mesh->corners);
    free(mesh->on_border);
    free(mesh->bends);
    free(mesh->wedges);
    free(mesh->wedge_areas);
}

void edit_mesh_move(EditMesh *mesh, uint32_t point, vec3s position)
{
    mesh->points[point].position = position;
    mesh->points[point].version++;
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
        mesh->places[(size_t)point * mesh->pose_count + pose] =
            source_place(mesh->source, pose, source_of(mesh, point), position);
}

void edit_mesh_remove(EditMesh *mesh, uint32_t triangle)
{
    for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
        mesh->points[mesh->corners[i].point].valence--;
        mesh->corners[i].point = NONE;
    }
    mesh->triangle_count--;
}

static uint32_t add_vertex(const EditMesh *mesh, const Corner *corner, vec3s normal, Patch *patch)
{
    const Point *point = &mesh->points[corner->point];
    const uint32_t *sources = mesh->patch->sources, *points = mesh->source->points;
    const bool at_home = points[sources[corner->wedge]] == points[sources[point->vertex]];
    // In a stand-in, the vertex must stay one of its own part's.
    const uint32_t like = at_home || mesh->source->setting->paints ? corner->wedge : point->vertex;
    Vertex vertex = mesh->wedges[corner->wedge];
    vertex.position = point->position;
    vertex.normal = normal;
    arrput(patch->vertices, vertex);
    arrput(patch->origins, mesh->patch->origins[like]);
    arrput(patch->sources, sources[like]);
    return count_of(patch->vertices) - 1;
}

// A normal follows the triangles that it now shades, or a crease's would be smeared over the large
// triangles beside it. One that would hardly change stays, which saves a vertex.
static vec3s normal_of(const EditMesh *mesh, uint32_t wedge, vec3s mean)
{
    const vec3s own = mesh->wedges[wedge].normal;
    const vec4s bend = mesh->bends[wedge];
    // Normals that ignore the shape, as on grass that is lit like the ground, go on ignoring it.
    const float unrelated = glm_clamp_zo(5 * (bend.w - 0.25f));
    const vec3s fitted =
        unit_or_zero(glms_vec3_lerp(glms_vec3_add(mean, glms_vec3(bend)), own, unrelated));
    const bool flat = glms_vec3_norm2(own) == 0 || glms_vec3_norm2(fitted) == 0;
    return flat || glms_vec3_dot(own, fitted) > 0.995f ? own : fitted;
}

static bool is_hidden(const EditMesh *mesh, size_t triangle)
{
    const Corner *corners = &mesh->corners[3 * triangle];
    bool hidden = true;
    for (int i = 0; i < 3; i++) {
        const size_t point = corners[i].point;
        const float area = (float)mesh->quadrics[point * mesh->pose_count].faces.weight;
        hidden &= mesh->points[point].exposed <= LEAST_EXPOSURE * area;
    }
    return hidden;
}

Patch edit_mesh_patch(const EditMesh *mesh)
{
    Patch patch = {0};
    arrsetcap(patch.indices, (size_t)3 * mesh->triangle_count);
    vec3s *means = fit_normals(mesh);
    uint32_t *made = allocate(count_of(mesh->patch->vertices), sizeof *made); // per wedge, plus 1
    for (uint32_t i = 0; i < count_of(mesh->patch->indices); i++) {
        const Corner *corner = &mesh->corners[i];
        if (corner->point == NONE || is_hidden(mesh, i / 3))
            continue;
        if (!made[corner->wedge])
            made[corner->wedge] =
                1 + add_vertex(mesh, corner, normal_of(mesh, corner->wedge, means[corner->wedge]),
                               &patch);
        arrput(patch.indices, made[corner->wedge] - 1);
    }
    free(made);
    free(means);
    return patch;
}

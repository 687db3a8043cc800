#include "lib/layout/lod/source.h"

#include "lib/layout/cluster/triangle.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/lod/weld.h"

static const Paint GREY = {.material = {.base_color = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1}};

static bool fit_unit_sphere(LodSource *source, Box box)
{
    source->center = box_center(box);
    source->radius = glms_vec3_norm(box_extent(box));
    return !box_is_empty(box) && isnormal(source->radius * source->radius);
}

// A pose moves each vertex by an affine map, so posing it at four places reveals that map.
static void find_placements(LodSource *source, uint32_t pose)
{
    const uint32_t count = count_of(source->mesh->vertices);
    const float step = source->confines.radius;
    Mesh shifted = *source->mesh;
    shifted.vertices = NULL;
    arrsetlen(shifted.vertices, count);
    vec3s *places = allocate(count, 4 * sizeof *places); // shifted along x, y, z, and not at all
    for (size_t axis = 0; axis < 4; axis++) {
        for (uint32_t i = 0; i < count; i++) {
            shifted.vertices[i] = source->mesh->vertices[i];
            if (axis < 3)
                shifted.vertices[i].position.raw[axis] += step;
        }
        pose_vertices(&shifted, &source->setting->poses[pose], &places[axis * count], NULL);
    }
    for (size_t i = 0; i < count; i++) {
        Transform *placement = &source->placements[i * source->pose_count + pose];
        const vec3s place = places[(size_t)3 * count + i];
        for (int row = 0; row < 3; row++) {
            float *numbers = placement->rows[row];
            numbers[3] = source_to_unit(source, place).raw[row];
            for (size_t axis = 0; axis < 3; axis++) {
                const float change = places[axis * count + i].raw[row] - place.raw[row];
                numbers[axis] = change / step / source->radius;
                numbers[3] -= numbers[axis] * source->mesh->vertices[i].position.raw[axis];
            }
        }
    }
    free(places);
    arrfree(shifted.vertices);
}

static bool prepare_poses(LodSource *source)
{
    const Mesh *mesh = source->mesh;
    const uint32_t count = count_of(mesh->vertices);
    vec3s *rest = allocate(count, sizeof *rest);
    pose_vertices(mesh, source->setting->poses, rest, NULL);
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(mesh->indices); i++)
        box = box_with(box, rest[mesh->indices[i]]);
    free(rest);
    // A mesh that grows from nothing is measured by its size in the file.
    if (!fit_unit_sphere(source, box) && !fit_unit_sphere(source, source->confines.box))
        return false;

    source->pose_count = MIN(count_of(source->setting->poses), MAX_POSES);
    source->placements = allocate(count, source->pose_count * sizeof *source->placements);
    for (uint32_t pose = 0; pose < source->pose_count; pose++)
        find_placements(source, pose);
    return true;
}

// Lips that meet at rest are different points, so a deforming mesh is welded by a mix of its poses.
static uint32_t *find_points(const LodSource *source)
{
    const Mesh *mesh = source->mesh;
    const uint32_t count = count_of(mesh->vertices);
    Vertex *mixed = source->placements ? allocate(count, sizeof *mixed) : NULL;
    for (uint32_t i = 0; mixed && i < count; i++) {
        const vec3s position = mesh->vertices[i].position;
        mixed[i].position = position;
        for (uint32_t pose = 0; pose < source->pose_count; pose++)
            mixed[i].position = v3_along(mixed[i].position, source_place(source, pose, i, position),
                                         source->confines.radius / (float)(pose + 4));
    }
    uint32_t *points = weld_hairlines(mixed ? mixed : mesh->vertices, count, mesh->indices,
                                      count_of(mesh->indices), source->confines.radius);
    free(mixed);
    return points;
}

static void index_layers(LodSource *source)
{
    const vec3s *corners = source->setting->layers.corners;
    const uint32_t length = 3 * LAYER_RUN, runs = divide_rounding_up(count_of(corners), length);
    Box *boxes = allocate(runs, sizeof *boxes);
    source->layer_corners = allocate(count_of(corners), sizeof *corners);
    for (uint32_t i = 0; i < count_of(corners); i++) {
        source->layer_corners[i] = source_to_unit(source, corners[i]);
        boxes[i / length] =
            box_with(i % length ? boxes[i / length] : box_empty(), source->layer_corners[i]);
    }
    source->layer_tree = box_tree_build(boxes, runs);
    free(boxes);
}

static float surface_area(const LodSource *source)
{
    const Mesh *mesh = source->mesh;
    double area = 0;
    for (uint32_t i = 0; i < count_of(mesh->indices); i += 3) {
        Triangle triangle;
        for (uint32_t j = 0; j < 3; j++) {
            const uint32_t vertex = mesh->indices[i + j];
            triangle.corners[j] = source_place(source, 0, vertex, mesh->vertices[vertex].position);
        }
        area += (double)triangle_area(triangle);
    }
    return (float)area;
}

bool source_prepare(LodSource *source, const Mesh *mesh, const LodSetting *setting)
{
    *source = (LodSource){.mesh = mesh,
                          .setting = setting,
                          .paint = setting->paint ? setting->paint : &GREY,
                          .confines = confines_of(mesh),
                          .pose_count = 1};
    if (!fit_unit_sphere(source, source->confines.box) ||
        (setting->poses && !prepare_poses(source)))
        return false;
    source->points = find_points(source);
    index_layers(source);
    source->area = setting->share_of_model > 0 ? surface_area(source) : 0;
    return true;
}

void source_release(LodSource *source)
{
    free(source->points);
    free(source->placements);
    free(source->layer_corners);
    box_tree_free(&source->layer_tree);
}

static vec3s within_sphere(vec3s position, vec3s center, float radius)
{
    const float distance = glms_vec3_distance(position, center);
    if (distance <= radius)
        return position;
    return isfinite(distance) ? glms_vec3_lerp(center, position, radius / distance) : center;
}

vec3s source_unplace(const LodSource *source, uint32_t vertex, vec3s place)
{
    const Confines *confines = &source->confines;
    if (!source->placements) {
        vec3s position = v3_along(source->center, place, source->radius);
        position = within_sphere(position, source->center, confines->radius);
        return glms_vec3_minv(glms_vec3_maxv(position, confines->box.low), confines->box.high);
    }
    const vec3s original = source->mesh->vertices[vertex].position;
    const Transform *placement = &source->placements[(size_t)vertex * source->pose_count];
    mat3s linear;
    for (int i = 0; i < 9; i++)
        linear.raw[i / 3][i % 3] = placement->rows[i % 3][i / 3] * confines->radius;
    const vec3s shift = glms_mat3_mulv(glms_mat3_inv(linear),
                                       glms_vec3_sub(place, transform_point(placement, original)));
    return within_sphere(v3_along(original, shift, confines->radius), original,
                         DEFORMING_SLACK * confines->radius);
}

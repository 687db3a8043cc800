#include "app/scene/read/faces/faces.h"

#include <string.h>

#include "app/scene/read/phong/phong.h"
#include "app/scene/read/vertex.h"
#include "app/scene/read/weld.h"

// Nearer to zero than this, floats are at most 1/16,384 apart.
#define FAR_FROM_ZERO 1024.0

typedef struct {
    const Faces *faces;
    Reading *reading;
    float white;
    Name file_name;
    uint32_t plain_materials[2]; // without and with vertex colours
    Triangulator triangulator;
    Point *outline;

    // Of the mesh being built. Most corners at one position are alike, so remembering the last one
    // finds most shared vertices, and leaves little for welding.
    Mesh mesh;
    FaceCorner *corner_of_vertex;
    uint32_t *last_vertex_at; // by position
} Builder;

uint32_t faces_add_group(Faces *faces, uint32_t material)
{
    arrput(faces->groups, ((FaceGroup){.material = material}));
    return count_of(faces->groups) - 1;
}

bool faces_reserve(Reading *reading, uint32_t corners)
{
    if (corners > LIMIT_FACE_CORNERS)
        return refuse(reading, "a face is past the limit of %d corners", LIMIT_FACE_CORNERS);
    return reading_reserve_mesh(reading, 0, corners - 2);
}

bool faces_triangulate(Triangulator *triangulator, const Point *outline, Reading *reading)
{
    return triangulate(triangulator, outline, count_of(outline)) ||
           refuse(reading,
                  "a face of %u corners overlaps itself too often to be cut into triangles",
                  count_of(outline));
}

void faces_close(Faces *faces, FaceGroup *group, Reading *reading)
{
    const uint32_t size = count_of(group->corners) - group->closed;
    if (size < 3) {
        faces->has_points_or_lines |= size > 0;
        arrsetlen(group->corners, group->closed);
    } else if (faces_reserve(reading, size)) {
        arrput(group->sizes, size);
        group->closed += size;
    }
}

// A survey's coordinates are in the millions, where floats are half a metre apart. So on each axis
// where the scene is far from zero for its size, its middle becomes the origin.
static bool choose_origin(const Faces *faces, Reading *reading)
{
    double low[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (uint32_t index = 0; index < count_of(faces->groups); index++) {
        const FaceGroup *group = &faces->groups[index];
        for (uint32_t i = 0; i < group->closed; i++) {
            const double *position = faces->positions[group->corners[i].position].of;
            for (int axis = 0; axis < 3; axis++) {
                if (!(fabs(position[axis]) <= (double)FLT_MAX))
                    return refuse(reading,
                                  "vertex %u, counting from 1, has a position that is not finite",
                                  group->corners[i].position + 1);
                low[axis] = MIN(low[axis], position[axis]);
                high[axis] = MAX(high[axis], position[axis]);
            }
        }
    }
    for (int axis = 0; axis < 3 && low[axis] <= high[axis]; axis++) {
        const double middle = (low[axis] + high[axis]) / 2;
        if (fabs(middle) > MAX(FAR_FROM_ZERO, high[axis] - low[axis]))
            reading->scene.origin[axis] = round(middle);
    }
    return true;
}

// Rounding and bright scans leave colours a little past 1.
static float find_white(const Faces *faces)
{
    float largest = faces->least_white;
    for (uint32_t i = 0; i < count_of(faces->colors); i++)
        largest = fmaxf(largest, glms_vec3_max(faces->colors[i]));
    return largest < 2 ? 1 : largest < 2 * UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

static Vertex make_vertex(const Builder *builder, FaceCorner corner)
{
    const Faces *faces = builder->faces;
    Vertex vertex = {.color = COLOR_WHITE};
    for (int axis = 0; axis < 3; axis++) // adding 0 turns -0 into 0, so that the two weld
        vertex.position.raw[axis] = (float)(faces->positions[corner.position].of[axis] -
                                            builder->reading->scene.origin[axis]) +
                                    0.0f;
    if (corner.uv != NONE)
        vertex.uv[0] = (vec2s){{faces->uvs[corner.uv].x, 1 - faces->uvs[corner.uv].y}};
    if (corner.normal != NONE)
        vertex.normal = vertex_normal(faces->normals[corner.normal]);
    for (int i = 0; i < 3 && corner.color != NONE; i++)
        vertex.color[i] =
            color_channel(linear_from_srgb(faces->colors[corner.color].raw[i] / builder->white));
    return vertex;
}

static void add_corner(Builder *builder, FaceCorner corner)
{
    Mesh *mesh = &builder->mesh;
    uint32_t *last = &builder->last_vertex_at[corner.position];
    if (*last >= count_of(builder->corner_of_vertex) ||
        memcmp(&builder->corner_of_vertex[*last], &corner, sizeof corner) != 0) {
        *last = count_of(mesh->vertices);
        arrput(mesh->vertices, make_vertex(builder, corner));
        arrput(builder->corner_of_vertex, corner);
    }
    arrput(mesh->indices, *last);
}

static void add_face(Builder *builder, const FaceCorner *corners, uint32_t size)
{
    if (size == 3) {
        for (int i = 0; i < 3; i++)
            add_corner(builder, corners[i]);
        return;
    }
    arrsetlen(builder->outline, size);
    for (uint32_t i = 0; i < size; i++)
        builder->outline[i] = builder->faces->positions[corners[i].position];
    if (faces_triangulate(&builder->triangulator, builder->outline, builder->reading))
        for (uint32_t i = 0; i < count_of(builder->triangulator.triangles); i++)
            add_corner(builder, corners[builder->triangulator.triangles[i]]);
}

// Grey would dim vertex colours.
static uint32_t plain_material(Builder *builder, const FaceGroup *group)
{
    bool colored = false;
    for (uint32_t i = 0; i < group->closed && builder->faces->colors && !colored; i++)
        colored = group->corners[i].color != NONE;
    if (builder->plain_materials[colored] == NONE) {
        Phong phong = phong_plain();
        if (colored || !builder->faces->plain_is_grey)
            phong.diffuse = v3(1, 1, 1);
        builder->plain_materials[colored] = phong_add(builder->reading, &phong);
    }
    return builder->plain_materials[colored];
}

static void add_object(Builder *builder, FaceGroup *group)
{
    Scene *scene = &builder->reading->scene;
    const FaceCorner *corners = group->corners;
    for (uint32_t i = 0; i < count_of(group->sizes) && !builder->reading->failed; i++) {
        add_face(builder, corners, group->sizes[i]);
        corners += group->sizes[i];
    }
    const Object object = {.transform = transform_identity(),
                           .mesh = count_of(scene->meshes),
                           .material = group->material != NONE ? group->material
                                                               : plain_material(builder, group)};
    arrfree(group->corners);
    arrfree(builder->corner_of_vertex);
    if (!builder->reading->failed)
        mesh_weld(&builder->mesh);
    reading_reserve_mesh(builder->reading, count_of(builder->mesh.vertices), 0);
    name_mesh(&scene->names, object.mesh, group->name ? group->name : builder->file_name);
    arrput(scene->objects, object);
    arrput(scene->meshes, builder->mesh);
    builder->mesh = (Mesh){0};
}

static uint32_t count_objects(const Faces *faces)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(faces->groups); i++)
        count += faces->groups[i].closed > 0;
    return count;
}

// Without its folder and its ending.
static Name name_of_file(Reading *reading)
{
    const char *start = reading->path;
    for (const char *c = start; *c; c++)
        if (*c == '/' || *c == '\\')
            start = c + 1;
    const char *dot = strrchr(start, '.');
    return names_add(&reading->scene.names, start, dot ? (size_t)(dot - start) : strlen(start));
}

static void add_objects(Faces *faces, Reading *reading)
{
    Builder builder = {.faces = faces,
                       .reading = reading,
                       .white = find_white(faces),
                       .file_name = name_of_file(reading),
                       .plain_materials = {NONE, NONE},
                       .last_vertex_at = indices_unset(count_of(faces->positions))};
    for (uint32_t i = 0; i < count_of(faces->groups) && !reading->failed; i++)
        if (faces->groups[i].closed > 0)
            add_object(&builder, &faces->groups[i]);
    reading->scene.skipped_objects =
        faces->has_points_or_lines || (faces->positions && !reading->scene.objects);
    triangulator_free(&builder.triangulator);
    arrfree(builder.outline);
    free(builder.last_vertex_at);
}

bool faces_finish(Faces *faces, Reading *reading)
{
    if (!reading->failed && reading_check_objects(reading, count_objects(faces)) &&
        choose_origin(faces, reading))
        add_objects(faces, reading);
    for (uint32_t i = 0; i < count_of(faces->groups); i++) {
        arrfree(faces->groups[i].corners);
        arrfree(faces->groups[i].sizes);
    }
    arrfree(faces->groups);
    arrfree(faces->positions);
    arrfree(faces->uvs);
    arrfree(faces->normals);
    arrfree(faces->colors);
    return !reading->failed;
}

// Geometry as OBJ, PLY and STL give it: lists of values, and polygons whose corners pick from them.
// A reader fills one in, and it becomes the scene's meshes and objects. Pointers to several things
// are stb_ds arrays.
#pragma once

#include "app/scene/read/faces/triangulate.h"
#include "app/scene/read/reading.h"

// Indices, which the reader has checked. All but the position may be NONE.
typedef struct {
    uint32_t position, uv, normal, color;
} FaceCorner;

// It becomes one object.
typedef struct {
    FaceCorner *corners;
    uint32_t *sizes;   // how many corners each face has
    uint32_t closed;   // how many corners belong to those faces
    uint32_t material; // the scene's, or NONE for a plain one
    Name name;         // with none, it goes by the file's
} FaceGroup;

typedef struct {
    Point *positions;
    vec2s *uvs; // v points up
    vec3s *normals;
    vec3s *colors;     // sRGB, up to 1, 255 or 65,535: the largest of them tells which
    float least_white; // if the file says that it is more than 1
    FaceGroup *groups;
    bool plain_is_grey; // rather than white
    bool has_points_or_lines;
} Faces;

// Returns its index.
uint32_t faces_add_group(Faces *faces, uint32_t material);

// Makes one face of the corners that the group has got since its last. With fewer than three it is
// a point or a line.
void faces_close(Faces *faces, FaceGroup *group, Reading *reading);

// Adds them to the scene, unless the reading has failed, and frees them.
bool faces_finish(Faces *faces, Reading *reading);

// For faces that are kept elsewhere. The first counts one against the limits. The second cuts an
// stb_ds array of its corners into the triangulator's triangles. Either may refuse the file.
bool faces_reserve(Reading *reading, uint32_t corners);
bool faces_triangulate(Triangulator *triangulator, const Point *outline, Reading *reading);

// Of a double, which may be too large for a float.
static inline float float_or_zero(double value)
{
    return fabs(value) <= (double)FLT_MAX ? (float)value : 0;
}

static inline vec3s v3_or_zero(const double values[3])
{
    return v3(float_or_zero(values[0]), float_or_zero(values[1]), float_or_zero(values[2]));
}

// Users read and write points in the file's own coordinates, as doubles. A scene's floats are
// relative to its origin.
#pragma once

#include "lib/scene/scene.h"

typedef struct {
    double x, y, z;
} FilePoint;

// Enough to print a FilePoint that point_in_file() made.
enum { FILE_POINT_DIGITS = 15 };

vec3s point_in_scene(const Scene *scene, FilePoint point);

// Rounded to the fewest digits that point_in_scene() turns back into `point`.
FilePoint point_in_file(const Scene *scene, vec3s point);

// Prints point_in_file() as "X,Y,Z".
void print_point(const Scene *scene, vec3s point, FILE *file);

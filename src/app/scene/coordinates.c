#include "app/scene/coordinates.h"

vec3s point_in_scene(const Scene *scene, FilePoint point)
{
    return v3((float)(point.x - scene->origin[0]), (float)(point.y - scene->origin[1]),
              (float)(point.z - scene->origin[2]));
}

static double shortest_sum(double origin, float offset)
{
    double sum = origin;
    for (int digits = 1; digits <= FILE_POINT_DIGITS; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, origin + (double)offset);
        sum = strtod(text, NULL);
        if ((float)(sum - origin) == offset)
            break;
    }
    return sum;
}

FilePoint point_in_file(const Scene *scene, vec3s point)
{
    return (FilePoint){shortest_sum(scene->origin[0], point.x),
                       shortest_sum(scene->origin[1], point.y),
                       shortest_sum(scene->origin[2], point.z)};
}

void print_point(const Scene *scene, vec3s point, FILE *file)
{
    const FilePoint p = point_in_file(scene, point);
    fprintf(file, "%.*g,%.*g,%.*g", FILE_POINT_DIGITS, p.x, FILE_POINT_DIGITS, p.y,
            FILE_POINT_DIGITS, p.z);
}

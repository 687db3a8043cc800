// Monotone cubic interpolation, after Fritsch and Butland (1984).
#include "app/scene/builtin/kit/waypoints.h"

#include "app/scene/flight.h"

enum { KEYS_A_SECOND = 30, COORDINATES = 6 };

static float coordinate(const Waypoint *waypoint, int index)
{
    return index < 3 ? waypoint->eye.raw[index] : waypoint->target.raw[index - 3];
}

static float slope_after(const Waypoint *waypoint, int index)
{
    return (coordinate(waypoint + 1, index) - coordinate(waypoint, index)) /
           (waypoint[1].seconds - waypoint->seconds);
}

static float speed_at(const Waypoint *waypoints, uint32_t count, uint32_t at, int index)
{
    const float before = slope_after(&waypoints[MAX(at, 1) - 1], index);
    const float after = slope_after(&waypoints[MIN(at, count - 2)], index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

void waypoints_add_flight(Scene *scene, const Waypoint *waypoints, uint32_t count)
{
    Flight flight = {0};
    uint32_t at = 0;
    for (int key = 0; key <= (int)(waypoints[count - 1].seconds * KEYS_A_SECOND); key++) {
        const float seconds = (float)key / KEYS_A_SECOND;
        while (seconds > waypoints[at + 1].seconds)
            at++;
        const float span = waypoints[at + 1].seconds - waypoints[at].seconds;
        float now[COORDINATES];
        for (int i = 0; i < COORDINATES; i++)
            now[i] = glm_hermite(
                (seconds - waypoints[at].seconds) / span, coordinate(&waypoints[at], i),
                span * speed_at(waypoints, count, at, i),
                span * speed_at(waypoints, count, at + 1, i), coordinate(&waypoints[at + 1], i));
        const Camera camera =
            camera_looking_at(v3(now[0], now[1], now[2]), v3(now[3], now[4], now[5]),
                              scene->cameras->fov, scene->cameras->near);
        flight_add(&flight, (double)seconds, &camera);
    }
    CameraPath path = flight_path(&flight);
    path.camera = count_of(scene->cameras);
    arrput(scene->cameras, path.rest);
    arrput(scene->paths, path);
    flight_free(&flight);
}

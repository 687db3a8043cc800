// Ear clipping (Eberly, "Triangulation by Ear Clipping", 2002). An ear is a convex corner whose
// triangle holds no other corner. Two facts keep the time near n log n: only corners that are not
// convex need to be looked for, which a k-d tree holds; and cutting off an ear changes no corner
// but its two neighbours, so only they are tested again.
#include "app/scene/read/faces/triangulate.h"

#include <math.h>

enum { STEPS_PER_CORNER = 1024, MOST_STEPS = 1 << 28 };
#define CUT_OFF UINT32_MAX

// Keeps the memory. stb_ds's own way, arrsetlen(array, 0), draws a warning.
#define arrclear(array) ((array) ? stbds_header(array)->length = 0 : 0)

typedef struct {
    double x, y;
} Point2;

typedef struct RingCorner {
    Point2 at;
    uint32_t previous, next;
    uint32_t queued_at; // its latest place in the queue, or CUT_OFF
} RingCorner;

// The middle one of a range is the root of that range's tree, and has its bounds.
typedef struct Obstacle {
    Point2 at, low, high;
    uint32_t corner;
} Obstacle;

typedef struct {
    Point2 corners[3], low, high;
} Ear;

// Positive if `c` is to the left of the line from `a` to `b`.
static double turn(Point2 a, Point2 b, Point2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool coincide(Point2 a, Point2 b)
{
    return a.x == b.x && a.y == b.y;
}

static void widen(Point2 *low, Point2 *high, Point2 point)
{
    *low = (Point2){MIN(low->x, point.x), MIN(low->y, point.y)};
    *high = (Point2){MAX(high->x, point.x), MAX(high->y, point.y)};
}

// Looks along the axis nearest to the polygon's normal, from the side where it winds anticlockwise.
static void make_ring(RingCorner *ring, const Point *corners, uint32_t count)
{
    double normal[3] = {0};
    const double *first = corners[0].of;
    for (uint32_t i = 2; i < count; i++) {
        const double *a = corners[i - 1].of, *b = corners[i].of;
        for (int axis = 0; axis < 3; axis++) {
            const int x = (axis + 1) % 3, y = (axis + 2) % 3;
            normal[axis] +=
                turn((Point2){first[x], first[y]}, (Point2){a[x], a[y]}, (Point2){b[x], b[y]});
        }
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (fabs(normal[other]) > fabs(normal[axis]))
            axis = other;
    const int x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, y = 3 - axis - x;
    for (uint32_t i = 0; i < count; i++)
        ring[i] = (RingCorner){.at = {corners[i].of[x], corners[i].of[y]},
                               .previous = (i > 0 ? i : count) - 1,
                               .next = i + 1 < count ? i + 1 : 0};
}

static int compare_x(const void *first, const void *second)
{
    const Obstacle *a = first, *b = second;
    return (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

static int compare_y(const void *first, const void *second)
{
    const Obstacle *a = first, *b = second;
    return (a->at.y > b->at.y) - (a->at.y < b->at.y);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the range
static void build_tree(Obstacle *obstacles, uint32_t count)
{
    if (count == 0)
        return;
    Point2 low = obstacles[0].at, high = low;
    for (uint32_t i = 1; i < count; i++)
        widen(&low, &high, obstacles[i].at);
    qsort(obstacles, count, sizeof *obstacles,
          high.x - low.x > high.y - low.y ? compare_x : compare_y);
    const uint32_t middle = count / 2;
    obstacles[middle].low = low;
    obstacles[middle].high = high;
    build_tree(obstacles, middle);
    build_tree(obstacles + middle + 1, count - middle - 1);
}

static bool touches_box(const Ear *ear, Point2 low, Point2 high)
{
    if (low.x > ear->high.x || high.x < ear->low.x || low.y > ear->high.y || high.y < ear->low.y)
        return false;
    for (int i = 0; i < 3; i++) {
        const Point2 a = ear->corners[i], b = ear->corners[(i + 1) % 3];
        const Point2 leftmost = {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y};
        if (turn(a, b, leftmost) < 0)
            return false;
    }
    return true;
}

// Where the polygon touches itself at one of the ear's corners, the other side lies outside the
// ear.
static bool holds(const Ear *ear, Point2 point)
{
    return !coincide(point, ear->corners[0]) && !coincide(point, ear->corners[1]) &&
           !coincide(point, ear->corners[2]) && touches_box(ear, point, point);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the range
static bool is_blocked(Triangulator *triangulator, const Ear *ear, uint32_t first, uint32_t end)
{
    if (first == end || triangulator->steps_left == 0)
        return false;
    triangulator->steps_left--;
    const uint32_t middle = first + (end - first) / 2;
    const Obstacle *root = &triangulator->obstacles[middle];
    if (!touches_box(ear, root->low, root->high))
        return false;
    return (holds(ear, root->at) && triangulator->ring[root->corner].queued_at != CUT_OFF) ||
           is_blocked(triangulator, ear, first, middle) ||
           is_blocked(triangulator, ear, middle + 1, end);
}

static bool is_ear(Triangulator *triangulator, uint32_t corner)
{
    const RingCorner *ring = triangulator->ring;
    const Point2 a = ring[ring[corner].previous].at, b = ring[corner].at,
                 c = ring[ring[corner].next].at;
    if (coincide(a, b) || coincide(b, c) || coincide(c, a))
        return true; // it has no area, so cutting it off changes nothing
    if (turn(a, b, c) <= 0)
        return false;
    Ear ear = {.corners = {a, b, c}, .low = a, .high = a};
    widen(&ear.low, &ear.high, b);
    widen(&ear.low, &ear.high, c);
    return !is_blocked(triangulator, &ear, 0, count_of(triangulator->obstacles));
}

static void enqueue(Triangulator *triangulator, uint32_t corner)
{
    triangulator->ring[corner].queued_at = count_of(triangulator->queue);
    arrput(triangulator->queue, corner);
}

// Sending the neighbours to the back of the queue halves the ring in each round, which makes
// rounder triangles than a fan.
static void cut_off(Triangulator *triangulator, uint32_t corner)
{
    RingCorner *ring = triangulator->ring;
    const uint32_t previous = ring[corner].previous, next = ring[corner].next;
    uint32_t *triangle = arraddnptr(triangulator->triangles, 3);
    triangle[0] = previous;
    triangle[1] = corner;
    triangle[2] = next;
    ring[previous].next = next;
    ring[next].previous = previous;
    ring[corner].queued_at = CUT_OFF;
    enqueue(triangulator, next);
    enqueue(triangulator, previous);
}

static void start(Triangulator *triangulator, const Point *corners, uint32_t count)
{
    arrsetlen(triangulator->ring, count);
    arrclear(triangulator->obstacles);
    arrclear(triangulator->queue);
    arrclear(triangulator->triangles);
    triangulator->steps_left = MIN((uint64_t)STEPS_PER_CORNER * count, MOST_STEPS);
    RingCorner *ring = triangulator->ring;
    make_ring(ring, corners, count);
    for (uint32_t i = 0; i < count; i++) {
        enqueue(triangulator, ring[i].next); // so that a convex quad is cut from its first corner
        if (turn(ring[ring[i].previous].at, ring[i].at, ring[ring[i].next].at) <= 0)
            arrput(triangulator->obstacles, ((Obstacle){.at = ring[i].at, .corner = i}));
    }
    build_tree(triangulator->obstacles, count_of(triangulator->obstacles));
}

bool triangulate(Triangulator *triangulator, const Point *corners, uint32_t count)
{
    start(triangulator, corners, count);
    for (uint32_t place = 0; count > 2 && triangulator->steps_left > 0; place++) {
        const uint32_t corner = triangulator->queue[place];
        // The queue runs out only if the polygon crosses itself or has no area. Any corner will do.
        const bool is_last_chance = place + 1 == count_of(triangulator->queue);
        if (triangulator->ring[corner].queued_at == place &&
            (is_last_chance || is_ear(triangulator, corner))) {
            cut_off(triangulator, corner);
            count--;
        }
    }
    return triangulator->steps_left > 0;
}

void triangulator_free(Triangulator *triangulator)
{
    arrfree(triangulator->ring);
    arrfree(triangulator->obstacles);
    arrfree(triangulator->queue);
    arrfree(triangulator->triangles);
}

#include <math.h>

#include "app/scene/read/faces/triangulate.h"
#include "base/random.h"
#include "support/test.h"

#define TURN 6.283185307179586

static double twice_area(Point a, Point b, Point c)
{
    return (b.of[0] - a.of[0]) * (c.of[1] - a.of[1]) - (b.of[1] - a.of[1]) * (c.of[0] - a.of[0]);
}

// Signed areas add up to the polygon's however it is cut, so if none is negative the triangles
// cover it exactly. It is given anticlockwise in x and y, and cut as seen from another side.
static void assert_covered(const Point *polygon, uint32_t count, uint32_t side)
{
    Point *turned = allocate(count, sizeof *turned);
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        turned[i].of[side % 3] = polygon[i].of[side % 2];
        turned[i].of[(side + 1) % 3] = polygon[i].of[1 - side % 2];
        area += twice_area(polygon[0], polygon[i], polygon[(i + 1) % count]);
    }
    Triangulator triangulator = {0};
    assert_true(triangulate(&triangulator, turned, count));
    assert_int_equal(count_of(triangulator.triangles), 3 * (count - 2));
    double covered = 0;
    for (uint32_t i = 0; i < count - 2; i++) {
        const uint32_t *corners = &triangulator.triangles[(size_t)3 * i];
        covered += fabs(twice_area(polygon[corners[0]], polygon[corners[1]], polygon[corners[2]]));
    }
    if (fabs(covered - area) > 1e-9 * area)
        stop_test("the triangles of %u corners cover %g, not %g", count, covered, area);
    triangulator_free(&triangulator);
    free(turned);
}

static Point polar(double radius, double turns)
{
    return (Point){{radius * cos(TURN * turns), radius * sin(TURN * turns)}};
}

static void assert_covered_from_any_corner(const Point *polygon, uint32_t count)
{
    Point *shifted = allocate(count, sizeof *shifted);
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t i = 0; i < count; i++)
            shifted[i] = polygon[(first + i) % count];
        assert_covered(shifted, count, first);
    }
    free(shifted);
}

TEST(holes_slits_and_repeated_corners_are_covered_exactly)
{
    const Point dart[] = {{{0, 0}}, {{2, 1}}, {{4, 0}}, {{2, 4}}};
    const Point frame[] = {{{0, 0}}, {{3, 0}}, {{3, 3}}, {{0, 3}}, {{0, 0}},
                           {{1, 1}}, {{1, 2}}, {{2, 2}}, {{2, 1}}, {{1, 1}}};
    const Point repeats[] = {{{0, 0}}, {{2, 0}}, {{2, 0}}, {{2, 1}}, {{1, 1}},
                             {{1, 1}}, {{1, 1}}, {{1, 2}}, {{0, 2}}, {{0, 0}}};
    const Point slit[] = {{{0, 0}}, {{2, 0}}, {{2, 2}}, {{2, 0}}, {{4, 0}}, {{4, 4}}, {{0, 4}}};
    assert_covered_from_any_corner(dart, LENGTH(dart));
    assert_covered_from_any_corner(frame, LENGTH(frame));
    assert_covered_from_any_corner(repeats, LENGTH(repeats));
    assert_covered_from_any_corner(slit, LENGTH(slit));
}

// Whole coordinates put many corners in line with one another, as a floor plan does.
TEST(random_skylines_and_stars_are_covered_exactly)
{
    Random random = {7};
    for (uint32_t trial = 0; trial < 2000; trial++) {
        Point *skyline = NULL, *star = NULL;
        const uint32_t width = 2 + random_below(&random, 12);
        for (uint32_t x = 0; x < width; x++) {
            const double depth = -(double)random_below(&random, 3);
            arrput(skyline, ((Point){{x, depth}}));
            arrput(skyline, ((Point){{x + 1, depth}}));
        }
        for (uint32_t x = width; x > 0; x--) {
            const double height = 1 + random_below(&random, 3);
            arrput(skyline, ((Point){{x, height}}));
            arrput(skyline, ((Point){{x - 1, height}}));
        }
        for (uint32_t i = 0; i < 2 * width; i++)
            arrput(star, polar(1 + random_below(&random, 9), i / (2.0 * width)));
        assert_covered(skyline, count_of(skyline), trial);
        assert_covered(star, count_of(star), trial);
        arrfree(skyline);
        arrfree(star);
    }
}

// triangulate counts its steps, so passing shows that they do not grow with the square.
TEST(a_hundred_thousand_corners_are_covered_exactly)
{
    enum { COUNT = 100000 };
    Random random = {3};
    Point *polygon = allocate(COUNT, sizeof *polygon);
    for (uint32_t shape = 0; shape < 5; shape++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            const double share = (double)i / COUNT, along = 2 * MIN(share, 1 - share);
            const Point shapes[] = {
                polar(1, share), polar(1 + i % 2, share),
                polar(1 + random_below(&random, 1000) / 1000.0, share),
                polar(1 + 20 * along + (i < COUNT / 2 ? 0.5 : 0), 20 * along),         // a spiral
                i < 2 ? (Point){{i * COUNT, -1}} : (Point){{COUNT - i, i % 2 * 1e4}}}; // a comb
            polygon[i] = shapes[shape];
        }
        assert_covered(polygon, COUNT, shape);
    }
    free(polygon);
}

TEST(a_polygon_that_crosses_itself_still_gets_its_triangles)
{
    Random random = {5};
    Triangulator triangulator = {0};
    for (uint32_t count = 3; count < 200; count++) {
        Point polygon[200];
        for (uint32_t i = 0; i < count; i++)
            polygon[i] = (Point){{random_below(&random, 9), random_below(&random, 1 + count % 9)}};
        assert_true(triangulate(&triangulator, polygon, count));
        assert_int_equal(count_of(triangulator.triangles), 3 * (count - 2));
    }
    triangulator_free(&triangulator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holes_slits_and_repeated_corners_are_covered_exactly),
        cmocka_unit_test(random_skylines_and_stars_are_covered_exactly),
        cmocka_unit_test(a_hundred_thousand_corners_are_covered_exactly),
        cmocka_unit_test(a_polygon_that_crosses_itself_still_gets_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

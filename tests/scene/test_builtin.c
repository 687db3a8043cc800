#include "support/test.h"

#include "app/scene/builtin/builtin.h"
#include "support/scene_flaw.h"

static const char *const names[] = {"city", "night", "forest", "crowd", "grid"};

static Scene build(const char *name, uint32_t objects, uint32_t batches)
{
    return builtin_find(name)->build(&(BuiltinOptions){objects, batches});
}

static void check_scene(const Scene *scene)
{
    const char *flaw = scene_flaw(scene);
    if (flaw)
        stop_test("%s", flaw);
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        const Transform at_start = mover_transform(scene, mover, AT_SECONDS(0));
        assert_memory_equal(&at_start, &scene->objects[mover->object].transform, sizeof at_start);
    }
    assert_int_equal(count_of(scene->cameras), 1 + count_of(scene->paths));
    assert_true(scene->weather.haze_distance < scene->draw_distance);
}

TEST(every_scene_has_exactly_the_objects_asked_for)
{
    static const uint32_t counts[] = {0, 1, 63, 64, 65, 100003};
    for (size_t name = 0; name < LENGTH(names); name++)
        for (size_t i = 0; i < LENGTH(counts); i++) {
            Scene scene = build(names[name], counts[i], 0);
            assert_int_equal(count_of(scene.objects), counts[i]);
            check_scene(&scene);
            scene_free(&scene);
        }
    assert_null(builtin_find("town"));
}

TEST(night_is_the_city_with_a_hundred_thousand_lights)
{
    const uint32_t objects = builtin_find("night")->default_objects;
    Scene night = build("night", objects, 0), city = build("city", objects, 0);
    assert_int_equal(count_of(night.lights), 100000);
    assert_int_equal(count_of(night.objects), count_of(city.objects));
    for (uint32_t i = 0; i < count_of(city.objects); i++)
        assert_memory_equal(&night.objects[i].transform, &city.objects[i].transform,
                            sizeof(Transform));
    scene_free(&night);
    scene_free(&city);
}

TEST(scenes_are_the_same_in_every_run)
{
    for (size_t name = 0; name < LENGTH(names); name++) {
        Scene a = build(names[name], 40000, 0), b = build(names[name], 40000, 0);
        for (uint32_t i = 0; i < count_of(a.objects); i++)
            assert_memory_equal(&a.objects[i], &b.objects[i], offsetof(Object, casts_no_shadow));
        for (uint32_t i = 0; i < count_of(a.images); i++)
            assert_memory_equal(a.images[i].pixels, b.images[i].pixels,
                                (size_t)4 * a.images[i].width * a.images[i].height);
        scene_free(&a);
        scene_free(&b);
    }
}

typedef struct {
    uint32_t batches, textures, smallest, largest; // the last two in objects of a batch
} Census;

static Census take_census(const Scene *scene)
{
    const size_t materials = count_of(scene->materials),
                 pairs = materials * count_of(scene->meshes);
    uint32_t *sizes = allocate(pairs, sizeof *sizes);
    bool *shown = allocate(count_of(scene->images), sizeof *shown);
    Census census = {.smallest = UINT32_MAX};
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Object *object = &scene->objects[i];
        census.batches += sizes[object->mesh * materials + object->material]++ == 0;
        const Map *map = &scene->materials[object->material].maps[MAP_BASE_COLOR];
        census.textures += map->used && !shown[map->image];
        shown[map->image] |= map->used;
    }
    for (size_t i = 0; i < pairs; i++) {
        census.smallest = sizes[i] ? MIN(census.smallest, sizes[i]) : census.smallest;
        census.largest = MAX(census.largest, sizes[i]);
    }
    free(sizes);
    free(shown);
    return census;
}

TEST(the_grid_has_exactly_the_batches_asked_for_and_fills_them_evenly)
{
    static const uint32_t counts[] = {1, 10, 397, 400, 10000};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        Scene scene = build("grid", 25003, counts[i]);
        const Census census = take_census(&scene);
        assert_int_equal(census.batches, counts[i]);
        assert_in_range(census.largest - census.smallest, 0, 1);
        assert_in_range(census.textures, 1, 200);
        for (uint32_t mesh = 0; mesh < count_of(scene.meshes); mesh++)
            assert_in_range(count_of(scene.meshes[mesh].indices) / 3, 12, 24);
        scene_free(&scene);
    }
}

static bool sees(const Scene *scene, vec3s center, float radius)
{
    const Camera *camera = &scene->cameras[0];
    const vec3s offset = glms_vec3_sub(center, camera->eye);
    const float depth = glms_vec3_dot(offset, camera->forward);
    const float up = tanf(camera->fov / 2), side = up * 16 / 9;
    return glms_vec3_norm(offset) < scene->draw_distance + radius &&
           fabsf(glms_vec3_dot(offset, camera->up)) < up * depth + radius * hypotf(1, up) &&
           fabsf(glms_vec3_dot(offset, camera_right(camera))) <
               side * depth + radius * hypotf(1, side);
}

TEST(the_grids_camera_sees_about_eight_percent)
{
    for (uint32_t count = 1000; count <= 1000000; count *= 10) {
        Scene scene = build("grid", count, 0);
        uint32_t seen = 0;
        for (uint32_t i = 0; i < count; i++)
            seen += sees(&scene, transform_point(&scene.objects[i].transform, v3(0, 0, 0)), 1.1f);
        assert_in_range(seen, count * 7 / 100, count * 9 / 100);
        scene_free(&scene);
    }
}

TEST(the_city_is_varied_and_opaque)
{
    Scene scene = build("city", builtin_find("city")->default_objects, 0);
    const Census census = take_census(&scene);
    assert_in_range(census.batches, 400, 4000);
    assert_in_range(census.textures, 200, 1000);
    for (uint32_t i = 0; i < count_of(scene.materials); i++)
        assert_int_equal(scene.materials[i].alpha_mode, ALPHA_OPAQUE);
    scene_free(&scene);
}

// Where the mover's own origin is: a skinned one is carried by its first joint.
static vec3s mover_position(const Scene *scene, const Mover *mover, double seconds)
{
    const Clip *clip = &scene->clips[mover->clip];
    const Transform joint =
        clip_joint(&scene->animation, clip, 0, mover_moment(scene, mover, AT_SECONDS(seconds)));
    return transform_point(&mover->outer, transform_point(&joint, v3(0, 0, 0)));
}

static void check_movers_keep_apart(const char *name, uint32_t objects, float gap)
{
    Scene scene = build(name, objects, 0);
    const uint32_t count = count_of(scene.movers);
    assert_true(count > 100);
    vec3s *positions = allocate(count, sizeof *positions);
    for (int step = 0; step < 100; step++)
        for (uint32_t i = 0; i < count; i++) {
            const vec3s before = positions[i];
            positions[i] = mover_position(&scene, &scene.movers[i], 0.37 * step);
            assert_true(glms_vec3_distance(before, positions[i]) > 0.3f);
            for (uint32_t j = 0; j < i; j++)
                assert_true(glms_vec3_distance(positions[i], positions[j]) > gap);
        }
    free(positions);
    scene_free(&scene);
}

TEST(cars_and_people_move_and_never_meet)
{
    check_movers_keep_apart("city", 1500, 4.9f); // the lanes are 5 m apart
    check_movers_keep_apart("crowd", 250, 0.7f);
}

typedef struct {
    vec3s corners[3], normal;
    Box box;
    float key; // the same for triangles in one plane
} Face;

static int by_key(const void *a, const void *b)
{
    return (((const Face *)a)->key > ((const Face *)b)->key) -
           (((const Face *)a)->key < ((const Face *)b)->key);
}

static Face *sorted_faces(const Scene *scene)
{
    Face *faces = NULL;
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Mesh *mesh = &scene->meshes[scene->objects[i].mesh];
        for (uint32_t first = 0; first < count_of(mesh->indices); first += 3) {
            Face face;
            for (uint32_t k = 0; k < 3; k++)
                face.corners[k] =
                    transform_point(&scene->objects[i].transform,
                                    mesh->vertices[mesh->indices[first + k]].position);
            face.normal = glms_vec3_normalize(
                glms_vec3_cross(glms_vec3_sub(face.corners[1], face.corners[0]),
                                glms_vec3_sub(face.corners[2], face.corners[0])));
            face.key =
                glms_vec3_dot(face.normal, glms_vec3_add(face.corners[0], v3(3.1f, 7.3f, 5.7f)));
            face.box = (Box){
                glms_vec3_minv(face.corners[0], glms_vec3_minv(face.corners[1], face.corners[2])),
                glms_vec3_maxv(face.corners[0], glms_vec3_maxv(face.corners[1], face.corners[2]))};
            arrput(faces, face);
        }
    }
    if (faces)
        qsort(faces, count_of(faces), sizeof *faces, by_key);
    return faces;
}

// Whether all of b lies beyond an edge of a, give or take a millimetre.
static bool edge_separates(const Face *a, const Face *b)
{
    for (int edge = 0; edge < 3; edge++) {
        const vec3s along = glms_vec3_sub(a->corners[(edge + 1) % 3], a->corners[edge]);
        const vec3s outwards = glms_vec3_normalize(glms_vec3_cross(along, a->normal));
        int beyond = 0;
        for (int k = 0; k < 3; k++)
            beyond +=
                glms_vec3_dot(glms_vec3_sub(b->corners[k], a->corners[edge]), outwards) > -1e-3f;
        if (beyond == 3)
            return true;
    }
    return false;
}

// Thousands of faces share the ground's plane, and nearly every pair is far apart.
static bool boxes_meet(const Box *a, const Box *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->low.raw[axis] > b->high.raw[axis] + 0.01f ||
            b->low.raw[axis] > a->high.raw[axis] + 0.01f)
            return false;
    return true;
}

static uint32_t count_coplanar_overlaps(const Scene *scene)
{
    Face *faces = sorted_faces(scene);
    uint32_t overlaps = 0;
    for (uint32_t i = 0; i < count_of(faces); i++)
        for (uint32_t j = i + 1; j < count_of(faces) && faces[j].key < faces[i].key + 2e-3f; j++)
            overlaps += boxes_meet(&faces[i].box, &faces[j].box) &&
                        glms_vec3_distance2(faces[i].normal, faces[j].normal) < 1e-7f &&
                        !edge_separates(&faces[i], &faces[j]) &&
                        !edge_separates(&faces[j], &faces[i]);
    arrfree(faces);
    return overlaps;
}

TEST(no_two_faces_lie_on_each_other)
{
    static const char *const rigid[] = {"city", "forest", "grid"};
    for (size_t i = 0; i < LENGTH(rigid); i++) {
        Scene scene = build(rigid[i], i == 0 ? 8000 : 1000, 0);
        assert_int_equal(count_coplanar_overlaps(&scene), 0);
        arrsetlen(scene.objects, 2);
        scene.objects[1] = scene.objects[0];
        assert_true(count_coplanar_overlaps(&scene) > 0);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_has_exactly_the_objects_asked_for),
        cmocka_unit_test(night_is_the_city_with_a_hundred_thousand_lights),
        cmocka_unit_test(scenes_are_the_same_in_every_run),
        cmocka_unit_test(the_grid_has_exactly_the_batches_asked_for_and_fills_them_evenly),
        cmocka_unit_test(the_grids_camera_sees_about_eight_percent),
        cmocka_unit_test(the_city_is_varied_and_opaque),
        cmocka_unit_test(cars_and_people_move_and_never_meet),
        cmocka_unit_test(no_two_faces_lie_on_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Cars keep to the right and only ever turn right, round their own block and at one speed. No two
// routes cross, so no two cars meet.
#include "app/scene/builtin/city/city.h"

#define LANE 37.5f // from the block's centre
#define PARKING_LANE 34.2f
#define TURN_RADIUS 6.0f
#define SPEED 9.0f

enum { KEYS_PER_TURN = 5 };

// It faces +z. The cabin runs from `back` to `front`.
typedef struct {
    float length, width, waist, height, back, front, rake;
    const char *name;
} Vehicle;

static const Vehicle vehicles[] = {
    {4.5f, 1.8f, 0.88f, 1.42f, -1.55f, 1.05f, 0.55f, "saloon"},
    {3.9f, 1.75f, 0.9f, 1.5f, -1.9f, 0.95f, 0.4f, "hatchback"},
    {4.7f, 1.85f, 1, 1.7f, -2.3f, 1.15f, 0.3f, "estate"},
    {5, 1.95f, 1.3f, 2.1f, -2.45f, 1.9f, 0.2f, "van"},
    {9, 2.4f, 1.6f, 2.9f, -4.45f, 4.45f, 0.08f, "bus"}, // last, since it does not park
};

// The material is the paint; dark vertices make glass and tyres of it.
static void add_vehicle_mesh(Scene *scene, const Vehicle *car)
{
    const float half = car->width / 2;
    const Box cabin = {v3(-half, car->waist, car->back), v3(half, 0, car->front)};
    const Box roof = {v3(0.18f - half, 0, car->back + car->rake),
                      v3(half - 0.18f, car->height, car->front - 1.3f * car->rake)};
    Shapes shapes = shapes_start();
    shapes_box(&shapes, box_upright(car->width, car->length, 0.28f, car->waist));
    shapes_top(&shapes, roof, 1);
    shapes.color = v3(0.03f, 0.045f, 0.07f);
    shapes_slopes(&shapes, cabin, roof, v2(1, 1));
    shapes.color = v3(0.012f, 0.012f, 0.012f);
    for (int wheel = 0; wheel < 4; wheel++) {
        const float across = (wheel & 1 ? 1 : -1) * (half - 0.06f);
        const float along = (wheel & 2 ? 0.31f : -0.31f) * car->length;
        shapes.place = (Transform){{{0, 1, 0, across}, {-1, 0, 0, 0.37f}, {0, 0, 1, along}}};
        shapes_lathe(&shapes, &(Lathe){RINGS({0.37f, -0.13f, 0}, {0.37f, 0.13f, 0}), .sides = 8,
                                       .smooth = true, .capped = true});
    }
    shapes_finish(&shapes, scene, car->name);
}

// A square with round corners. Only the turns need keys.
static Clip drive_round_block(Animation *animation)
{
    enum { KEYS = 4 * KEYS_PER_TURN + 1 };
    float times[KEYS];
    vec3s positions[KEYS];
    versors headings[KEYS];
    for (int key = 0; key < KEYS; key++) {
        const int corner = key / KEYS_PER_TURN % 4;
        const float angle =
            GLM_PI_2f * ((float)corner + (float)(key % KEYS_PER_TURN) / (KEYS_PER_TURN - 1));
        const vec3s towards = v3(corner == 0 || corner == 3 ? 1 : -1, 0, corner < 2 ? 1 : -1);
        positions[key] = v3_along(glms_vec3_scale(towards, LANE - TURN_RADIUS),
                                  v3(cosf(angle), 0, sinf(angle)), TURN_RADIUS);
        headings[key] = glms_quat(-angle, 0, 1, 0);
        times[key] = key == 0 ? 0
                              : times[key - 1] +
                                    glms_vec3_distance(positions[key - 1], positions[key]) / SPEED;
    }
    AnimatedNode car = {.parent = NO_NODE, .offset = transform_identity()};
    car.tracks[PLACEMENT_TRANSLATION] =
        animation_add_track(animation, times, (const float *)positions, KEYS, 3);
    car.tracks[PLACEMENT_ROTATION] =
        animation_add_track(animation, times, (const float *)headings, KEYS, 4);
    const Joint joint = {animation_add_node(animation, car), transform_identity()};
    return animation_add_clip(animation, &joint, 1, NULL, 0);
}

void city_stock_traffic(City *city)
{
    static const Rgb paints[] = {0xf0f0ee, 0xc42c24, 0x30343a, 0xf2b824, 0xb4b8be,
                                 0x2858a0, 0xe8e8e4, 0x2c7c78, 0xe07028};
    Scene *scene = city->scene;
    city->materials.cars = stock_of(scene->materials, LENGTH(paints));
    for (size_t i = 0; i < LENGTH(paints); i++)
        paint_plain(scene, paints[i], 0.35f);
    city->meshes.cars = stock_of(scene->meshes, LENGTH(vehicles));
    for (size_t i = 0; i < LENGTH(vehicles); i++)
        add_vehicle_mesh(scene, &vehicles[i]);
    city->drive = count_of(scene->clips);
    arrput(scene->clips, drive_round_block(&scene->animation));
}

static void add_car(City *city, Tile *tile, bool bus, vec3s position, float yaw)
{
    const uint32_t last = city->meshes.cars.count - 1;
    const uint32_t shape = bus ? last : random_below(&city->random, last);
    tile_add(tile, city->meshes.cars.first + shape, stock_take(&city->materials.cars), position,
             yaw);
}

void city_add_traffic(City *city, Tile *tile, uint32_t driving, float share_parked)
{
    const float headway = city->scene->clips[city->drive].duration / (float)driving;
    for (uint32_t i = 0; i < driving; i++) {
        add_car(city, tile, random_below(&city->random, 14) == 0, v3(0, 0, 0), 0);
        tile_animate(tile, city->drive,
                     headway * ((float)i + random_between(&city->random, 0, 0.65f)));
    }
    for (int side = 0; side < 4; side++)
        for (int place = -3; place <= 3; place++) {
            const float yaw = (float)side * GLM_PI_2f;
            const vec3s position = v3(PARKING_LANE, 0, 6.5f * (float)place);
            if (random_between(&city->random, 0, 1) < share_parked)
                add_car(city, tile, false, glms_vec3_rotate(position, yaw, v3(0, 1, 0)), yaw);
        }
}

// The city after dark: street lamps, the lamps of the cars that drive, and the light that falls
// from ground-floor windows.
#include "app/scene/builtin/city/city.h"

// The swatches of one emissive map, which a lamp's vertices pick by their second UVs.
typedef enum { GLOW_NONE, GLOW_STREET, GLOW_HEAD, GLOW_TAIL, GLOW_SWATCHES = 8 } Glow;
static const Rgb GLOWS[] = {0, 0xffc884, 0xfff4e0, 0xc00c06};

static void add_glow_map(City *city)
{
    enum { SWATCH = 4 }; // pixels
    Scene *scene = city->scene;
    Image image = paint_start(GLOW_SWATCHES * SWATCH, SWATCH, 0);
    for (int i = 0; i < (int)LENGTH(GLOWS); i++)
        paint_box(&image, i * SWATCH, 0, SWATCH, SWATCH, GLOWS[i]);
    Map map = map_of_image(count_of(scene->images));
    map.uv_set = 1;
    arrput(scene->images, image);
    for (uint32_t i = 0; i < count_of(scene->materials); i++)
        if (i == city->materials.plain || stock_has(city->materials.cars, i)) {
            scene->materials[i].maps[MAP_EMISSIVE] = map;
            glm_vec3_fill(scene->materials[i].emissive, 5);
        }
}

static void add_glowing_box(Mesh *mesh, vec3s center, vec3s extent, Glow glow)
{
    Shapes shapes = shapes_start();
    shapes.mesh = *mesh;
    const uint32_t first = count_of(mesh->vertices);
    shapes_box(&shapes, (Box){glms_vec3_sub(center, extent), glms_vec3_add(center, extent)});
    *mesh = shapes.mesh;
    for (uint32_t i = first; i < count_of(mesh->vertices); i++)
        mesh->vertices[i].uv[1] = v2(((float)glow + 0.5f) / GLOW_SWATCHES, 0.5f);
}

static Light spot(vec3s position, vec3s direction, Rgb color, float candela, float range,
                  float degrees)
{
    return (Light){.kind = LIGHT_SPOT,
                   .position = position,
                   .direction = glms_vec3_normalize(direction),
                   .intensity = glms_vec3_scale(rgb_linear(color), candela),
                   .range = range,
                   .inner_angle = glm_rad(0.4f * degrees),
                   .outer_angle = glm_rad(degrees)};
}

// The light is given in the object's space.
static void attach(Scene *scene, uint32_t object, Light light)
{
    light.follows_object = true;
    light.object = object;
    arrput(scene->lights, light);
}

static void light_streets(City *city)
{
    Scene *scene = city->scene;
    const vec3s lantern = v3(0, 6.95f, 1.55f);
    add_glowing_box(&scene->meshes[city->meshes.lamp], lantern, v3(0.24f, 0.18f, 0.42f),
                    GLOW_STREET);
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        if (scene->objects[i].mesh == city->meshes.lamp)
            attach(scene, i, spot(lantern, v3(0, -1, 0.1f), GLOWS[GLOW_STREET], 520, 15.5f, 85));
}

// Parked cars stay dark, so those that drive get copies of the meshes, with lamps.
static void light_cars(City *city)
{
    Scene *scene = city->scene;
    const Stock dark = city->meshes.cars;
    const uint32_t first_lit = count_of(scene->meshes);
    vec3s *headlamps = allocate(dark.count, sizeof *headlamps);
    for (uint32_t i = 0; i < dark.count; i++) {
        const Mesh *from = &scene->meshes[dark.first + i];
        Mesh lit = mesh_like(from);
        for (uint32_t vertex = 0; vertex < count_of(from->vertices); vertex++)
            mesh_copy_vertex(&lit, from, vertex);
        for (uint32_t index = 0; index < count_of(from->indices); index++)
            arrput(lit.indices, from->indices[index]);
        const vec3s corner = mesh_box(from).high;
        headlamps[i] = v3(corner.x - 0.3f, 0.7f, corner.z);
        for (int lamp = 0; lamp < 4; lamp++)
            add_glowing_box(
                &lit, glms_vec3_mul(headlamps[i], v3(lamp & 1 ? 1 : -1, 1, lamp & 2 ? 1 : -1)),
                v3(0.2f, 0.09f, 0.04f), lamp & 2 ? GLOW_HEAD : GLOW_TAIL);
        name_mesh(&scene->names, count_of(scene->meshes), scene->names.meshes[dark.first + i]);
        arrput(scene->meshes, lit);
    }
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const uint32_t object = scene->movers[i].object;
        const uint32_t shape = scene->objects[object].mesh - dark.first;
        scene->objects[object].mesh = first_lit + shape;
        const vec3s lamp = headlamps[shape];
        for (int side = -1; side <= 1; side += 2)
            attach(scene, object,
                   spot(v3((float)side * lamp.x, lamp.y, lamp.z + 0.1f), v3(0, -0.15f, 1),
                        GLOWS[GLOW_HEAD], 500, 15, 28));
        attach(
            scene, object,
            spot(v3(0, lamp.y, -lamp.z - 0.1f), v3(0, -0.4f, -1), GLOWS[GLOW_TAIL], 25, 3.9f, 80));
    }
    free(headlamps);
}

// A light at each bay of the shop fronts and of the houses. Returns them as an stb_ds array.
static Light *window_lights(const City *city)
{
    const Scene *scene = city->scene;
    Light *lights = NULL;
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Object *object = &scene->objects[i];
        const bool is_shop = stock_has(city->materials.shops, object->material);
        if (!is_shop && !stock_has(city->materials.facades[FACADE_HOUSE], object->material))
            continue;
        const vec3s corner = mesh_box(&scene->meshes[object->mesh]).high;
        for (int side = 0; side < 4; side++) {
            const vec3s out = glms_vec3_rotate(v3(0, 0, 1), (float)side * GLM_PI_2f, v3(0, 1, 0));
            const float half = side % 2 ? corner.z : corner.x, bays = roundf(2 * half / BAY);
            for (int bay = 0; bay < (int)bays; bay++) {
                const vec3s middle = v3(out.x * corner.x, 2.4f, out.z * corner.z);
                Light light =
                    spot(v3_along(middle, v3(out.z, 0, -out.x),
                                  half * ((float)(2 * bay + 1) / bays - 1)),
                         v3(out.x, -0.8f, out.z), 0xffd4a0, is_shop ? 40 : 14, is_shop ? 7 : 5, 60);
                light.follows_object = true;
                light.object = i;
                arrput(lights, light);
            }
        }
    }
    return lights;
}

void city_light_up(City *city, uint32_t light_count)
{
    Scene *scene = city->scene;
    scene->weather.is_night = true;
    scene->weather.sunlight = v3(0.1f, 0.13f, 0.2f); // the moon's
    add_glow_map(city);
    light_streets(city);
    light_cars(city);
    arrsetlen(scene->lights, MIN(count_of(scene->lights), light_count));

    // The windows make up the number, spread evenly over the city.
    Light *windows = window_lights(city);
    const uint32_t wanted = MIN(light_count - count_of(scene->lights), count_of(windows));
    for (uint64_t i = 0; i < wanted; i++)
        arrput(scene->lights, windows[i * count_of(windows) / wanted]);
    arrfree(windows);
}

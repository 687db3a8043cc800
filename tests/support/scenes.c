#include "support/scenes.h"

#include <string.h>

#include "base/random.h"
#include "support/meshes.h"

uint32_t add_mesh(Scene *scene, Mesh mesh)
{
    arrput(scene->meshes, mesh);
    return count_of(scene->meshes) - 1;
}

uint32_t add_material(Scene *scene, Material material)
{
    arrput(scene->materials, material);
    return count_of(scene->materials) - 1;
}

uint32_t add_object(Scene *scene, uint32_t mesh, uint32_t material, Transform transform)
{
    arrput(scene->objects, ((Object){.transform = transform, .mesh = mesh, .material = material}));
    return count_of(scene->objects) - 1;
}

uint32_t add_image(Scene *scene, uint32_t width, uint32_t height, const uint8_t *pixels)
{
    const size_t bytes = (size_t)width * height * 4;
    arrput(scene->images, ((Image){.width = width,
                                   .height = height,
                                   .pixels = memcpy(allocate(bytes, 1), pixels, bytes)}));
    return count_of(scene->images) - 1;
}

Mesh make_quad(float repeats)
{
    Mesh mesh = {0};
    for (int i = 0; i < 4; i++) {
        const float x = (float)(i & 1), y = (float)(i >> 1);
        arrput(mesh.vertices, ((Vertex){.position = v3(2 * x - 1, 2 * y - 1, 0),
                                        .normal = v3(0, 0, 1),
                                        .uv = {{{x * repeats, (1 - y) * repeats}}},
                                        .color = COLOR_WHITE}));
    }
    static const uint32_t INDICES[] = {0, 1, 3, 0, 3, 2};
    memcpy(arraddnptr(mesh.indices, 6), INDICES, sizeof INDICES);
    return mesh;
}

Scene scene_of_shapes(void)
{
    Scene scene = scene_empty();
    add_material(&scene, material_plain(v3(1, 1, 1)));
    add_mesh(&scene, make_quad(1));
    add_mesh(&scene, make_cube(1));
    add_mesh(&scene, make_bumpy_ball(8, BALL_SMOOTH));
    return scene;
}

Transform placed(vec3s position, vec3s scale)
{
    return transform_upright(position, 0, scale);
}

void add_at(Scene *scene, uint32_t mesh, uint32_t material, vec3s position, float scale)
{
    add_object(scene, mesh, material, placed(position, v3(scale, scale, scale)));
}

Transform random_transform(uint64_t seed, float spread)
{
    Random random = {seed};
    Transform transform;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            transform.rows[row][column] =
                random_between(&random, -1, 1) * (column == 3 ? spread : 1);
    return transform;
}

Scene random_scene(uint64_t seed, uint32_t count)
{
    Scene scene = scene_of_shapes();
    Material both_sides = material_plain(v3(1, 0, 0));
    both_sides.double_sided = true;
    add_material(&scene, both_sides);
    Random random = {seed};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t mesh = random_below(&random, 3), material = random_below(&random, 2);
        add_object(&scene, mesh, material,
                   random_transform(random_bits(&random), 1.5f * cbrtf((float)count)));
    }
    return scene;
}

Viewpoint viewpoint_from_origin(uint32_t width, uint32_t height)
{
    return (Viewpoint){.camera = camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), GLM_PI_2f, 0.1f),
                       .width = width,
                       .height = height};
}

// A small game on libonedraw: a ball rolls through a wood and collects coins. The library draws the
// world, and the game draws a ring of its own around the ball, against the library's depth.
//
//   ./embed            the arrow keys push the ball; left alone, it heads for the nearest coin
//   ./embed FILE.png   plays for ten seconds, saves the last frame, and needs no display

#include <string.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/struct.h>
#include <onedraw.h>

#include "plain_gl.h"

enum { WIDTH = 960, HEIGHT = 540, COINS = 60, TREES = 3000, SIDES = 12 };
static const float CLEARING = 20, WOOD = 110; // their radii, in metres

static OdWorld *world;
static OdObjectDesc coin;
static OdObject ball, coins[COINS];
static vec3s position = {{0, 1, 0}}, velocity, coin_places[COINS];
static versors spin = {GLM_QUAT_IDENTITY_INIT};

static void check(OdResult result)
{
    require(result == OD_OK, od_last_error(world)->message);
}

// ---- The world

// Turns an outline of (radius, height) points, from the bottom up, around the Y axis.
static OdMesh add_mesh(uint32_t count, const vec2 *outline)
{
    vec3s positions[8 * SIDES];
    uint32_t indices[8 * SIDES * 6], index_count = 0;
    for (uint32_t i = 0; i < count * SIDES; i++) {
        const float *point = outline[i / SIDES], angle = 2 * GLM_PIf * (float)(i % SIDES) / SIDES;
        positions[i] = (vec3s){{point[0] * sinf(angle), point[1], point[0] * cosf(angle)}};
        const uint32_t next = i / SIDES * SIDES + (i + 1) % SIDES;
        const uint32_t quad[] = {i, next, next + SIDES, i, next + SIDES, i + SIDES};
        for (int corner = 0; corner < 6 && i / SIDES + 1 < count; corner++)
            indices[index_count++] = quad[corner];
    }
    return od_mesh_add(world, &(OdMeshDesc){.vertex_count = count * SIDES,
                                            .positions = positions[0].raw,
                                            .index_count = index_count,
                                            .indices = indices});
}

static OdMaterial add_material(float red, float green, float blue, float roughness)
{
    OdMaterialDesc desc = od_material_defaults();
    memcpy(desc.base_color, (vec3){red, green, blue}, sizeof(vec3));
    desc.roughness = roughness;
    return od_material_add(world, &desc);
}

static OdTransform placed(vec3s at, versors rotation, float size)
{
    const mat4s matrix = glms_mat4_mul(glms_translate_make(at), glms_quat_mat4(rotation));
    return od_transform(glms_scale_uni(matrix, size).raw[0]);
}

static OdObject add_object(OdObjectDesc desc, vec3s at, float size)
{
    desc.transform = placed(at, glms_quat_identity(), size);
    const OdObject object = od_object_add(world, &desc); // fails too if its mesh or material did
    require(object.id, od_last_error(world)->message);
    return object;
}

static float between(float low, float high)
{
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return glm_lerp(low, high, (float)seed / 0x1p32f);
}

static vec3s somewhere(float nearest, float farthest, float height)
{
    const float angle = between(0, 2 * GLM_PIf);
    const float radius = sqrtf(between(nearest * nearest, farthest * farthest));
    return (vec3s){{radius * cosf(angle), height, radius * sinf(angle)}};
}

static void add_coin(int i)
{
    coin_places[i] = somewhere(3, CLEARING - 2, 1);
    coins[i] = add_object(coin, coin_places[i], 0.5f);
}

static void create_world(OdProc (*get_proc_address)(const char *))
{
    static const vec2 BALL[] = {{0, -1},     {.5f, -.87f}, {.87f, -.5f}, {1, 0},
                                {.87f, .5f}, {.5f, .87f},  {0, 1}};
    static const vec2 COIN[] = {{0, -.1f}, {.8f, -.2f}, {1, 0}, {.8f, .2f}, {0, .1f}};
    static const vec2 CROWN[] = {{0, 1}, {1.5f, .8f}, {.6f, 2.4f}, {1.1f, 2.3f}, {0, 4.5f}};
    static const vec2 TRUNK[] = {{.3f, 0}, {.2f, 1}}, DISC[] = {{1, 0}, {0, 0}};
    OdError error;
    world = od_create(&(OdDesc){.get_proc_address = get_proc_address}, &error);
    require(world, error.message);

    const OdObjectDesc grass = {.mesh = add_mesh(2, DISC),
                                .material = add_material(.1f, .2f, .04f, 1)};
    const OdObjectDesc crown = {.mesh = add_mesh(5, CROWN),
                                .material = add_material(.02f, .12f, .05f, 1)};
    const OdObjectDesc trunk = {.mesh = add_mesh(2, TRUNK),
                                .material = add_material(.2f, .1f, .05f, 1)};
    const OdObjectDesc red = {.mesh = add_mesh(7, BALL),
                              .material = add_material(.8f, .04f, .03f, .3f)};
    coin = (OdObjectDesc){.mesh = add_mesh(5, COIN), .material = add_material(1, .6f, .03f, .3f)};
    add_object(grass, glms_vec3_zero(), 2 * WOOD);
    ball = add_object(red, position, 1);
    for (int i = 0; i < TREES; i++) {
        const vec3s at = somewhere(CLEARING + 11, WOOD, 0); // clear of the camera
        const float size = between(.6f, 1.5f);
        add_object(trunk, at, size);
        add_object(crown, at, size);
    }
    for (int i = 0; i < COINS; i++)
        add_coin(i);
    check(od_build(world));
}

// ---- A frame

static void play(float seconds, float step, vec3s push)
{
    OdTransform transforms[COINS];
    vec3s nearest = coin_places[0];
    for (int i = 0; i < COINS; i++) {
        if (glms_vec3_distance(coin_places[i], position) < 1.4f) {
            check(od_object_remove(world, coins[i]));
            add_coin(i);
        }
        if (glms_vec3_distance(coin_places[i], position) < glms_vec3_distance(nearest, position))
            nearest = coin_places[i];
        const versors turn = glms_quat(2 * seconds + (float)i, 0, 1, 0);
        transforms[i] = placed(coin_places[i], glms_quat_mul(turn, glms_quat(1.4f, 1, 0, 0)), 0.5f);
    }
    check(od_objects_move(world, coins, transforms, COINS));

    if (glms_vec3_norm(push) == 0 || glms_vec3_norm(position) > CLEARING)
        push = glms_vec3_sub(nearest, position);
    velocity = glms_vec3_lerp(velocity, glms_vec3_scale_as(push, 6), 3 * step);
    position = glms_vec3_muladds(velocity, step, position);
    const versors roll = glms_quat(glms_vec3_norm(velocity) * step, velocity.z, 0, -velocity.x);
    spin = glms_quat_normalize(glms_quat_mul(roll, spin));
    const OdTransform transform = placed(position, spin, 1);
    check(od_object_move(world, ball, &transform));
}

static void draw(GLuint framebuffer, int width, int height)
{
    const vec3s eye = glms_vec3_add(position, (vec3s){{0, 3, 9}});
    const mat4s camera = glms_lookat(eye, position, (vec3s){{0, 1, 0}});
    const mat4s lens = glms_perspective(1, (float)width / (float)height, 0.5f, 500);
    OdView view = {
        .framebuffer = framebuffer, .width = (uint32_t)width, .height = (uint32_t)height};
    memcpy(view.view, &camera, sizeof view.view);
    memcpy(view.projection, &lens, sizeof view.projection);
    check(od_draw(world, &view));

    // The ring's program is still bound, and the framebuffer now holds the world's depth.
    const mat4s ring = glms_translate(glms_mat4_mul(lens, camera), position);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    glUniformMatrix4fv(0, 1, GL_FALSE, ring.raw[0]);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, RING_VERTICES);
}

static void start(OdProc (*get_proc_address)(const char *))
{
    require(gladLoadGL(get_proc_address), "cannot load OpenGL");
    set_up_ring(); // once, since the library leaves GL's state as it is
    create_world(get_proc_address);
}

// ---- The window, or the picture

static void show_window(void)
{
    require(glfwInit(), "there is no display; `./embed FILE.png` needs none");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "embed", NULL, NULL);
    require(window, "cannot open a window with OpenGL 4.5");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE); // a slow frame must not miss a key
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    start(glfwGetProcAddress);
    float seconds = 0;
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const float step = fminf((float)glfwGetTime(), 0.1f);
        glfwSetTime(0);
        const int x = glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT);
        const int z = glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP);
        play(seconds += step, step, (vec3s){{(float)x, 0, (float)z}});
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) // or it is minimised
            draw(0, width, height);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    od_destroy(world);
    glfwTerminate();
}

static void save_picture(const char *path)
{
    open_without_display();
    start(eglGetProcAddress);
    const GLuint framebuffer = create_framebuffer(WIDTH, HEIGHT);
    for (int frame = 0; frame <= 600; frame++) {
        play((float)frame / 60, 1.0f / 60, glms_vec3_zero());
        if (frame % 300 == 0)
            draw(framebuffer, WIDTH, HEIGHT);
    }
    save_framebuffer(path, WIDTH, HEIGHT);
    od_destroy(world);
}

int main(int argc, char **argv)
{
    require(argc == 1 || (argc == 2 && argv[1][0] != '-'), "usage: embed [FILE.png]");
    if (argc == 2)
        save_picture(argv[1]);
    else
        show_window();
    return 0;
}

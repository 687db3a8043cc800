// Times the library's edits among many objects: make time-edits. docs/performance.md has the
// results.
#include <EGL/egl.h>
#include <string.h>

#include "app/bench/spread.h"
#include "app/headless.h"
#include "base/os.h"
#include "base/random.h"
#include "lib/world/world.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 200, MATERIALS = 20, MESHES = 20 };
static const float SPACING = 3, STEP = 2; // between neighbours, and of one move

// The arrays are stb_ds arrays.
typedef struct {
    OdWorld *world;
    OdView view;
    OdMesh meshes[MESHES];
    OdMaterial materials[MATERIALS];
    OdObject *objects;
    OdTransform *places;
    uint32_t count;
    Random random;
} Field;

static double milliseconds_since(double start)
{
    return 1e3 * (os_seconds() - start);
}

static double median_of(double *values)
{
    const double median = spread_of(values, count_of(values)).median;
    arrfree(values);
    return median;
}

// A wavy square of 2 * side^2 triangles. Only the call itself is timed.
static OdMesh add_sheet(OdWorld *world, uint32_t side, double *ms)
{
    vec3s *positions = NULL, *normals = NULL;
    uint32_t *indices = NULL;
    for (uint32_t i = 0; i < (side + 1) * (side + 1); i++) {
        const uint32_t row = i / (side + 1), column = i % (side + 1);
        const float x = (float)column / (float)side, z = (float)row / (float)side;
        arrput(positions, v3(x, 0.2f * sinf(9 * x), z));
        arrput(normals, glms_vec3_normalize(v3(-1.8f * cosf(9 * x), 1, 0)));
        const uint32_t corners[] = {i, i + side + 1, i + 1, i + 1, i + side + 1, i + side + 2};
        if (row < side && column < side)
            memcpy(arraddnptr(indices, 6), corners, sizeof corners);
    }
    const double start = os_seconds();
    const OdMesh mesh =
        od_mesh_add(world, &(OdMeshDesc){count_of(positions), count_of(indices), indices,
                                         positions->raw, .normals = normals->raw});
    *ms = milliseconds_since(start);
    arrfree(positions);
    arrfree(normals);
    arrfree(indices);
    return mesh;
}

static OdObject add_object(const Field *field, uint32_t i)
{
    return od_object_add(field->world, &(OdObjectDesc){field->meshes[i % MESHES],
                                                       field->materials[i / MESHES % MATERIALS],
                                                       .transform = field->places[i]});
}

static void build_field(Field *field)
{
    od_destroy(field->world);
    field->world = od_create(&(OdDesc){.get_proc_address = eglGetProcAddress}, NULL);
    const OdMaterialDesc white = od_material_defaults();
    for (uint32_t i = 0; i < MESHES; i++)
        field->meshes[i] = add_sheet(field->world, 2, &(double){0});
    for (uint32_t i = 0; i < MATERIALS; i++)
        field->materials[i] = od_material_add(field->world, &white);
    for (uint32_t i = 0; i < field->count; i++)
        field->objects[i] = add_object(field, i);
}

// Returns the CPU's time in the call. It then waits for the GPU, as a swap would.
static double draw(const Field *field)
{
    const double start = os_seconds();
    od_draw(field->world, &field->view);
    const double ms = milliseconds_since(start);
    glFinish();
    od_stats(field->world);
    if (od_last_error(field->world)->code != OD_OK) {
        report("%s", od_last_error(field->world)->message);
        exit(EXIT_FAILURE);
    }
    return ms;
}

static double time_still_frames(const Field *field, const char *label)
{
    double *cpu = NULL, *cull = NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        arrput(cpu, draw(field));
        arrput(cull, field->world->latest_report.cull_ms);
    }
    const double cpu_ms = median_of(cpu);
    printf("%s: od_draw %.3f ms, culling %.3f ms on the GPU, %u objects drawn, %.1f GPU bytes an "
           "object\n",
           label, cpu_ms, median_of(cull), od_stats(field->world).drawn_objects,
           (double)od_stats(field->world).gpu_bytes / field->count);
    return cpu_ms;
}

// Each frame, another fifth takes a step, each object in a direction of its own.
static void time_moves(Field *field, uint32_t frames, double still_ms)
{
    const uint32_t count = field->count / 5;
    OdTransform *copy = allocate(field->count, sizeof *copy);
    double *moving = NULL, *drawing = NULL, *copying = NULL, *gpu = NULL, slowest_gpu = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const uint32_t first = frame % 5 * count;
        for (uint32_t i = first; i < first + count; i++) {
            Random own = {i};
            field->places[i].rows[0][3] += random_between(&own, -STEP, STEP);
            field->places[i].rows[2][3] += random_between(&own, -STEP, STEP);
        }
        double start = os_seconds();
        od_objects_move(field->world, &field->objects[first], &field->places[first], count);
        arrput(moving, milliseconds_since(start));
        start = os_seconds();
        memcpy(&copy[first], &field->places[first], count * sizeof *copy);
        __asm__ volatile("" : : "r"(copy) : "memory"); // or the copy is optimised away
        arrput(copying, milliseconds_since(start));
        arrput(drawing, draw(field) - still_ms);
        arrput(gpu, field->world->latest_report.pass_ms[PASS_ANIMATE]);
        slowest_gpu = frame > 100 ? MAX(slowest_gpu, arrlast(gpu)) : 0;
    }
    printf("moving %u: %.3f ms, and %.3f more in od_draw; memcpy %.3f ms; on the GPU %.3f ms, at "
           "most %.3f\n",
           count, median_of(moving), median_of(drawing), median_of(copying), median_of(gpu),
           slowest_gpu);
    free(copy);
}

static void time_replacements(Field *field, double still_ms)
{
    const uint32_t count = field->count / 100;
    double *editing = NULL, *drawing = NULL;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const uint32_t first = frame % 100 * count;
        const double start = os_seconds();
        for (uint32_t i = first; i < first + count; i++)
            od_object_remove(field->world, field->objects[i]);
        for (uint32_t i = first; i < first + count; i++)
            field->objects[i] = add_object(field, i);
        arrput(editing, milliseconds_since(start));
        arrput(drawing, draw(field) - still_ms);
    }
    printf("removing and adding %u: %.3f ms, and %.3f more in od_draw\n", count, median_of(editing),
           median_of(drawing));
}

// From the call that adds it until a second later, when its levels have arrived.
static void time_new_mesh(const Field *field, double still_ms)
{
    double adding, *first_frames = NULL, *later_frames = NULL;
    for (int round = 0; round < 5; round++) {
        const OdMesh mesh = add_sheet(field->world, 224, &adding);
        const double start = os_seconds();
        od_object_add(field->world,
                      &(OdObjectDesc){mesh, field->materials[0], .transform = field->places[0]});
        adding += milliseconds_since(start);
        arrput(first_frames, adding + draw(field) - still_ms);
        double slowest = 0;
        while (milliseconds_since(start) < 1000)
            slowest = fmax(slowest, draw(field) - still_ms);
        arrput(later_frames, slowest);
    }
    printf("a mesh of 100,352 triangles: %.3f ms in its frame, at most %.3f in a later one\n",
           median_of(first_frames), median_of(later_frames));
}

static OdView view_over(float width)
{
    GLuint framebuffer, color;
    glCreateRenderbuffers(1, &color);
    glNamedRenderbufferStorage(color, GL_RGBA8, WIDTH, HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    OdView view = {.framebuffer = framebuffer,
                   .width = WIDTH,
                   .height = HEIGHT,
                   .draw_distance = width / 3,
                   .no_shadows = true,
                   .no_antialiasing = true,
                   .no_ambient_occlusion = true};
    const mat4s placement =
        glms_lookat(v3(0, width / 30, 0), v3(width / 30, 0, -width / 10), v3(0, 1, 0));
    const mat4s projection = glms_perspective(1, (float)WIDTH / HEIGHT, 0.1f, width);
    memcpy(view.view, &placement, sizeof view.view);
    memcpy(view.projection, &projection, sizeof view.projection);
    return view;
}

int main(int argc, char **argv)
{
    Headless headless;
    Error error;
    if (!headless_open(&headless, BEST_DEVICE, OUR_SHADERS, &error)) {
        report("%s", error.text);
        return EXIT_FAILURE;
    }
    Field field = {.count = argc > 1 ? MAX((uint32_t)strtoul(argv[1], NULL, 10), 100) : 1000000};
    printf("%u objects on %s\n", field.count, headless.gl.can.renderer);
    const float half = sqrtf((float)field.count) * SPACING / 2;
    field.view = view_over(2 * half);
    arrsetlen(field.objects, field.count);
    for (uint32_t i = 0; i < field.count; i++)
        arrput(field.places,
               ((OdTransform){{{1, 0, 0, random_between(&field.random, -half, half)},
                               {0, 1, 0, 0},
                               {0, 0, 1, random_between(&field.random, -half, half)}}}));
    build_field(&field);
    const double still_ms = time_still_frames(&field, "still");
    time_moves(&field, 1000, still_ms);
    time_still_frames(&field, "after 1,000 frames of that");
    build_field(&field);
    time_still_frames(&field, "the same, built afresh");
    time_replacements(&field, still_ms);
    time_new_mesh(&field, still_ms);
    od_destroy(field.world);
    arrfree(field.objects);
    arrfree(field.places);
    headless_close(&headless);
    return EXIT_SUCCESS;
}

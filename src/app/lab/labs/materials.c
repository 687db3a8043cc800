#include "app/lab/cases.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"
#include "app/verify/pictures.h"
#include "lib/frame.h"

enum { MATERIALS = 3, CASES = MATERIALS * SLOT_COUNT, LOW = 0x100, HIGH = 0x200 };

// texture() and textureGrad() may filter a little differently.
enum { TOLERANCE = 40, STRAY_PIXELS = 30 };

static const char *mistake_in(const MapCase *given, uint32_t index)
{
    const uint32_t low = given->handle[0], high = given->handle[1];
    if (low == HIGH + index && high == LOW + index)
        return "the handle's words swapped: the low one comes first";
    if (low == LOW + index)
        return "half a handle: it has 64 bits, in two words";
    if (low - LOW == index % SLOT_COUNT)
        return "the same material for every object";
    if (low - LOW == index - index % SLOT_COUNT)
        return "the same slot for every map";
    return NULL;
}

static bool check_case(Attempt *attempt, const MapCase *given, uint32_t index, Error *error)
{
    if (given->handle[0] == 0 && given->handle[1] == 0)
        return failure(error, "sample_map does not sample a handle from the table");
    if (given->handle[0] != LOW + index || given->handle[1] != HIGH + index) {
        looks_like(attempt, mistake_in(given, index));
        return failure(error, "it samples handle 0x%x%08x; the table holds 0x%x%08x",
                       given->handle[1], given->handle[0], HIGH + index, LOW + index);
    }
    if (!given->uses_uv)
        return failure(error, "it does not sample at at.uv");
    if (!given->uses_gradients) {
        looks_like(attempt, "ignoring the footprint: a compute shader has no neighbouring pixels "
                            "to choose a mipmap by, so use textureGrad");
        return failure(error, "it does not pass on at.dx and at.dy");
    }
    return given->returns_sample || failure(error, "it does not return the texel as it is");
}

static bool check_with_pretend_handles(Attempt *attempt, Error *error)
{
    GpuMaterial table[MATERIALS] = {0};
    MapCase cases[CASES];
    for (uint32_t i = 0; i < CASES; i++) {
        cases[i] = (MapCase){.material = i / SLOT_COUNT, .slot = (int32_t)(i % SLOT_COUNT)};
        table[i / SLOT_COUNT].maps[i % SLOT_COUNT] =
            (GpuMap){.texture = {LOW + i, HIGH + i}, .flags = MAP_IS_USED};
    }
    buffer_fill(&attempt->r->gpu, attempt->r->scene.materials, table, sizeof table);
    if (!probe(attempt, "labs/sample_map.comp", cases, CASES, sizeof *cases, error))
        return false;
    for (uint32_t i = CASES; i-- > 0;) // the last tells the most mistakes apart
        if (!check_case(attempt, &cases[i], i, error))
            return failure_in(error, "material %u, slot %d", cases[i].material, cases[i].slot);
    return true;
}

static bool check_sample_map(Attempt *attempt, Error *error)
{
    const Capabilities *can = &attempt->r->gpu.gl->can;
    const bool is_right = check_with_pretend_handles(attempt, error);
    attempt->stop = !is_right || !can->bindless; // a wrong handle can take the desktop down
    if (is_right && !can->bindless) {
        attempt->result.outcome = LAB_SKIPPED;
        return failure(error,
                       "sample_map is right with pretend handles, but %s lacks "
                       "GL_ARB_bindless_texture, so it has not run with real ones",
                       can->renderer);
    }
    return is_right;
}

static bool take(Attempt *attempt, Programs *programs, Show show, Image *image, Error *error)
{
    Settings settings = attempt->settings;
    settings.textures = TEXTURES_BINDLESS;
    settings.show = show;
    attempt->r->gpu.programs = programs;
    if (!frame_draw(attempt->r, &settings, &attempt->viewpoint, error))
        return false;
    *image = renderer_read_color(attempt->r);
    return gl_check(attempt->r->gpu.gl, error);
}

static bool compare(Attempt *attempt, const Image *theirs, const Image *ours, Error *error)
{
    uint32_t wrong = 0, last_wrong = 0;
    for (uint32_t i = 0; i < ours->width * ours->height; i++) {
        int most = 0;
        for (uint32_t channel = 4 * i; channel < 4 * i + 3; channel++)
            most = MAX(most, abs(theirs->pixels[channel] - ours->pixels[channel]));
        wrong += most > TOLERANCE;
        last_wrong = most > TOLERANCE ? i : last_wrong;
    }
    if (wrong <= STRAY_PIXELS)
        return true;
    Image ids = {0};
    if (take(attempt, &attempt->setup->ours, SHOW_IDS, &ids, error)) {
        const uint32_t object = object_of_color(&ids.pixels[(size_t)4 * last_wrong]);
        error_set(error, "its colour is wrong at pixel %u,%u; %u pixels differ",
                  last_wrong % ours->width, last_wrong / ours->width, wrong);
        if (object < count_of(attempt->setup->loaded->layout.objects))
            error_prefix(error, "object %u", attempt->setup->loaded->layout.scene_objects[object]);
    }
    free(ids.pixels);
    return false;
}

static bool check_colors(Attempt *attempt, Error *error)
{
    Image theirs = {0}, ours = {0};
    const bool ok = take(attempt, &attempt->setup->theirs, SHOW_SHADED, &theirs, error) &&
                    take(attempt, &attempt->setup->ours, SHOW_SHADED, &ours, error) &&
                    compare(attempt, &theirs, &ours, error);
    free(theirs.pixels);
    free(ours.pixels);
    return ok;
}

const Lab MATERIALS_LAB = {
    .folder = "08-materials",
    .title = "The material table and bindless handles",
    .files = {{"shading/maps_bindless.glsl", "sample_map", .stub = "return vec4(1);"}},
    .check_alone = check_sample_map,
    .scene = &PATTERNS,
    .check_camera = check_colors};

#include "app/cli/options.h"

#include <getopt.h>

#include "app/cli/option_rules.h"
#include "app/cli/values.h"
#include "app/headless.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/builtin.h"

typedef struct {
    const char *name, *value; // no value makes a flag
    uint32_t commands;
    ReadValue *read;
    size_t offset;
    Allowed allowed;
    const char *help;
    size_t given_offset; // of a bool to set, or 0
} Option;

enum {
    DRAWING = VIEW | RENDER | BENCH | VERIFY,
    WITH_SCENE = DRAWING | INFO,
    TIMED = VIEW | RENDER | BENCH,
    EVERY = WITH_SCENE | DOCTOR | LAB,
};

#define AT(field) offsetof(Options, field)
#define RANGE(low, high)                                                                           \
    {                                                                                              \
        .least = (low), .most = (high)                                                             \
    }
#define NAMES(list)                                                                                \
    {                                                                                              \
        .names = (list)                                                                            \
    }
#define ANY                                                                                        \
    {                                                                                              \
        .least = 0                                                                                 \
    }

// clang-format off
static const Option OPTIONS[] = {
    {"output", "FILE", RENDER | LAB, read_text, AT(output), ANY,
     "the file to write; also -o. Along a path, %04d in it numbers the pictures", 0},
    {"objects", "N", WITH_SCENE, read_count, AT(scene.objects), RANGE(0, INT32_MAX),
     "size of a built-in scene", AT(scene.has_objects)},
    {"batches", "N", WITH_SCENE, read_count, AT(scene.batches), RANGE(1, 100000),
     "distinct pairs of mesh and material in `grid`", 0},
    {"scatter", "N", WITH_SCENE, read_count, AT(scene.scatter), RANGE(1, INT32_MAX),
     "N copies of the scene, spread over a plain", 0},
    {"scene", "N", WITH_SCENE, read_count, AT(scene.read.scene), RANGE(1, INT32_MAX),
     "which of a file's scenes, from 1", 0},
    {"animation", "N", WITH_SCENE, read_count, AT(scene.read.animation), RANGE(1, INT32_MAX),
     "which of a file's animations, from 1", 0},
    {"method", "M", DRAWING, read_methods, AT(methods), ANY,
     "how to draw (multidraw); `bench` takes a list", 0},
    {"cull", "LIST", DRAWING, read_names, AT(settings.cull), NAMES(CULL_NAMES),
     "kinds of culling, or none (all)", AT(has_cull)},
    {"core", NULL, DRAWING, read_flag, AT(core), ANY,
     "one draw call: frustum and distance culling, no shadows", 0},
    {"distance", "D", DRAWING, read_float, AT(settings.distance), RANGE(1e-18, 1e18),
     "draw distance; files have none", 0},
    {"lod-error", "PX", DRAWING, read_float, AT(settings.lod_error), RANGE(0, 1e4),
     "allowed geometric error in pixels (1); 0 is full detail", 0},
    {"geometry-budget", "MB", DRAWING, read_count, AT(settings.geometry_budget), RANGE(1, 1 << 20),
     "the most GPU memory for geometry; past it, large meshes are streamed (by the GPU's size)", 0},
    {"textures", "MODE", DRAWING, read_name, AT(settings.textures), NAMES(TEXTURE_NAMES),
     "how materials find their textures (best)", 0},
    {"compaction", "MODE", DRAWING, read_name, AT(settings.compaction), NAMES(COMPACTION_NAMES),
     "how survivors are listed (atomic)", 0},
    {"show", "VIEW", DRAWING | LAB, read_name, AT(settings.show), NAMES(SHOW_NAMES),
     "what the pixels show (shaded); `bench` and `verify` take the first five", 0},
    {"shadows", "on|off", DRAWING, read_switch, AT(settings.shadows), ANY,
     "sun shadows (on; off in `bench`)", AT(has_shadows)},
    {"aa", "on|off", DRAWING, read_switch, AT(settings.aa), ANY,
     "anti-aliasing (on; off in `bench`)", AT(has_aa)},
    {"ao", "on|off", DRAWING, read_switch, AT(settings.ao), ANY,
     "ambient occlusion (on; off in `bench`)", AT(has_ao)},
    {"exposure", "EV", DRAWING, read_float, AT(settings.exposure), RANGE(-40, 40),
     "in stops: 1 doubles the light (0)", 0},
    {"sun", "X,Y,Z|off", DRAWING, read_sun, AT(scene.sun), RANGE(-1e18, 1e18),
     "the direction towards the sun (the file's directional light, or a built-in one)", 0},
    {"environment", "FILE.hdr", DRAWING, read_text, AT(scene.environment), ANY,
     "an equirectangular image that lights the scene and stands behind it", 0},
    {"size", "WxH", DRAWING, read_size, AT(size), RANGE(1, 16384),
     "in pixels (1280x720; 1920x1080 in `bench`)", AT(has_size)},
    {"camera", "N", DRAWING | LAB, read_count, AT(camera.number), RANGE(1, INT32_MAX),
     "which of the scene's cameras, from 1", 0},
    {"path", "FILE", DRAWING, read_text, AT(scene.path), ANY,
     "follow this glTF's animated camera; or `city`, `night` or `forest`, for its own flight", 0},
    {"eye", "X,Y,Z", DRAWING, read_point, AT(camera.eye), RANGE(-1e18, 1e18),
     "where the camera is", AT(camera.has_eye)},
    {"target", "X,Y,Z", DRAWING, read_point, AT(camera.target), RANGE(-1e18, 1e18),
     "what it looks at; up is +Y", AT(camera.has_target)},
    {"fov", "DEG", DRAWING, read_degrees, AT(camera.fov), RANGE(0.001, 179.9),
     "its vertical angle", 0},
    {"observer-eye", "X,Y,Z", VIEW | RENDER, read_point, AT(observer.eye), RANGE(-1e18, 1e18),
     "for --show frozen: where the camera is watched from", AT(observer.has_eye)},
    {"observer-target", "X,Y,Z", VIEW | RENDER, read_point, AT(observer.target), RANGE(-1e18, 1e18),
     "and what the observer looks at", AT(observer.has_target)},
    {"hi-z-level", "N", VIEW | RENDER, read_count, AT(hi_z_level), RANGE(0, 15),
     "for --show hi-z: the pyramid's level (3)", AT(has_hi_z_level)},
    {"legend", "on|off", RENDER, read_switch, AT(legend), ANY,
     "the key to the colours, in the views that have one (on)", 0},
    {"commands", NULL, RENDER, read_flag, AT(commands), ANY,
     "print the last frame's command buffers, as the GPU wrote them", 0},
    {"pick", "X,Y", RENDER, read_pixel, AT(pick), RANGE(0, INT32_MAX),
     "print what is at that pixel of the last frame, from the top left", AT(has_pick)},
    {"explain", "NAME", RENDER, read_text, AT(explain), ANY,
     "print why each object of that name is drawn, or is not", 0},
    {"frames", "N", TIMED | LAB, read_count, AT(frames), RANGE(1, 10000000),
     "frames to draw, or to time", 0},
    {"turn", "DEG", TIMED, read_degrees, AT(turn), RANGE(-1e6, 1e6),
     "turn about +Y before each frame but the first", 0},
    {"time", "SECONDS", DRAWING, read_double, AT(time), RANGE(-1e9, 1e9),
     "animation time of the first frame (the rest pose; 0 in `view`)", AT(has_time)},
    {"fps", "N", RENDER | BENCH, read_double, AT(frame_rate), RANGE(0.001, 10000),
     "frames to a second of animation (60)", 0},
    {"cameras", "N", VERIFY, read_count, AT(cameras), RANGE(1, 1000000),
     "cameras to check (100; fewer for over 100 million triangles)", 0},
    {"passes", NULL, BENCH, read_flag, AT(passes), ANY,
     "also time each pass and each shader", 0},
    {"sweep", "WHAT", BENCH, read_name, AT(sweep), NAMES(SWEEP_NAMES),
     "time a growing number of these, up to --objects, --scatter or --batches", AT(has_sweep)},
    {"stills", "N", BENCH, read_count, AT(stills), RANGE(1, 10000),
     "also time the camera standing still, at N places on the path", 0},
    {"svg", "FILE", BENCH, read_text, AT(chart), ANY,
     "draw the sweep or the path as a chart", 0},
    {"csv", NULL, BENCH, read_flag, AT(csv), ANY,
     "print CSV; along a path, a line for each frame", 0},
    {"frame-limit", "SECONDS", BENCH, read_double, AT(frame_limit), RANGE(1e-9, 1e9),
     "skip a method whose frames would take longer (1; 10 in software)", 0},
    {"cache", "DIR|off", DRAWING, read_text, AT(scene.cache), ANY,
     "where built meshes are kept between runs (onedraw in your cache folder)", 0},
    {"shader-dir", "DIR", DRAWING, read_text, AT(shader_folder), ANY,
     "shaders that replace the built-in ones, laid out as glsl/ is", 0},
    {"dir", "DIR", LAB, read_text, AT(lab_folder), ANY,
     "the student's folder (labs)", 0},
    {"time-limit", "SECONDS", LAB, read_double, AT(time_limit), RANGE(0.001, 1e6),
     "for the check of one lab (60)", 0},
    {"in-process", NULL, LAB, read_flag, AT(in_process), ANY,
     "check in this process, with no time limit: for debuggers", 0},
    {"device", "N", DRAWING | DOCTOR | LAB, read_count, AT(device), RANGE(0, INT32_MAX),
     "which GPU to use without a window, as `doctor` lists them", 0},
    {"json", NULL, EVERY, read_flag, AT(json), ANY,
     "print one JSON object", 0},
    {"help", NULL, EVERY, read_flag, AT(help), ANY,
     "print this; also -h", 0},
};
// clang-format on

enum { FIRST_CODE = 256 }; // getopt's code for OPTIONS[0], clear of the letters

// -o is the table's first option, and -h its last.
static const Option *option_of_code(int code)
{
    if (code == 'o' || code == 'h')
        return &OPTIONS[code == 'o' ? 0 : LENGTH(OPTIONS) - 1];
    return code >= FIRST_CODE ? &OPTIONS[code - FIRST_CODE] : NULL;
}

static bool read_options(Options *options, CommandBit command, int count, char **arguments,
                         Error *error)
{
    struct option known[LENGTH(OPTIONS) + 1] = {0};
    for (size_t i = 0; i < LENGTH(OPTIONS); i++)
        known[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].value ? required_argument : no_argument,
                            NULL, FIRST_CODE + (int)i};
    optind = opterr = 0;
    for (int code; (code = getopt_long(count, arguments, ":o:h", known, NULL)) != -1;) {
        const Option *option = option_of_code(code);
        if (code == ':')
            return failure(error, "%s needs a value", arguments[optind - 1]);
        if (!option && optopt > 0 && optopt < FIRST_CODE)
            return failure(error, "unknown option -%c", optopt);
        if (!option)
            return failure(error, "unknown option %s", arguments[optind - 1]);
        if (!(option->commands & command))
            return failure(error, "--%s is not an option of this command", option->name);
        if (!option->read(optarg, &option->allowed, (char *)options + option->offset, error))
            return failure_in(error, "--%s %s", option->name, optarg);
        if (option->given_offset)
            *(bool *)((char *)options + option->given_offset) = true;
    }
    options->words = arguments + optind;
    options->word_count = count - optind;
    return true;
}

bool options_parse(Options *options, CommandBit command, int count, char **arguments, Error *error)
{
    *options = (Options){.settings = settings_default(),
                         .size = command == BENCH ? (Size){1920, 1080} : (Size){1280, 720},
                         .device = BEST_DEVICE,
                         .lab_folder = "labs",
                         .time_limit = 60,
                         .hi_z_level = 3,
                         .legend = true};
    options->settings.shadows = command != BENCH;
    options->settings.aa = options->settings.ao = command == VIEW || command == RENDER;
    if (!read_options(options, command, count, arguments, error))
        return false;

    const char *path = options->scene.path;
    options->scene.name = options->word_count > 0      ? options->words[0]
                          : path && builtin_find(path) ? path
                          : command == BENCH           ? "grid"
                                                       : "city";
    if (options->methods[0])
        options->settings.method = options->methods[0];
    options_settle_overlaps(options);
    return options->help || options_check_together(options, command, error);
}

void options_print_help(CommandBit command, FILE *file)
{
    for (const Option *option = OPTIONS; option < OPTIONS + LENGTH(OPTIONS); option++) {
        if (!(option->commands & command))
            continue;
        const int width =
            fprintf(file, "  --%s %s", option->name, option->value ? option->value : "");
        fprintf(file, "%*s%s\n", MAX(24 - width, 2), "", option->help);
        for (const char *const *name = option->allowed.names; name && *name; name++)
            fprintf(file, "%*s%s%s", name == option->allowed.names ? 26 : 0, "", *name,
                    name[1] ? ", " : "\n");
        for (const Method *const *method = METHODS; option->read == read_methods && *method;
             method++)
            fprintf(file, "%*s%s%s", method == METHODS ? 26 : 0, "", (*method)->name,
                    method[1] ? ", " : "\n");
    }
}

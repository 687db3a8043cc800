#include "app/scene/read/read.h"

#include <inttypes.h>
#include <string.h>

#include "app/scene/read/gltf/gltf.h"
#include "app/scene/read/images.h"
#include "app/scene/read/import/import.h"
#include "app/scene/read/obj/obj.h"
#include "app/scene/read/phong/derive.h"
#include "app/scene/read/ply/ply.h"
#include "app/scene/read/scan.h"
#include "app/scene/read/stl/stl.h"

// Told by their names' endings. Each holds one scene.
static const struct {
    const char *extension;
    Parser *read;
    bool holds_scans;
} FORMATS[] = {{".obj", obj_read, false},
               {".ply", ply_read, true},
               {".stl", stl_read, true},
               {".fbx", import_read, false},
               {".dae", import_read, false}};

// Each once, though many materials may lack one texture.
static void report_warnings(const Reading *reading)
{
    enum { MOST_WARNINGS = 20 };
    struct {
        char *key;
        bool value;
    } *said = NULL;
    for (uint32_t i = 0; i < count_of(reading->warnings); i++) {
        if (shgeti(said, reading->warnings[i]) < 0 && shlenu(said) < MOST_WARNINGS)
            report("warning: %s: %s", reading->path, reading->warnings[i]);
        shput(said, reading->warnings[i], true);
    }
    if (shlenu(said) > MOST_WARNINGS)
        report("warning: %s: and %zu more warnings", reading->path, shlenu(said) - MOST_WARNINGS);
    shfree(said);
    if (reading->scene.skipped_objects > 0)
        report("warning: %s: points and lines are not drawn (objects left out: %" PRIu64 ")",
               reading->path, reading->scene.skipped_objects);
    if (count_of(reading->scene.objects) == 0 && !reading->options.cameras_only)
        report("warning: %s: there is nothing to draw", reading->path);
}

static bool starts_as_utf16(Bytes file)
{
    return memcmp(file.data, "\xff\xfe", 2) == 0 || memcmp(file.data, "\xfe\xff", 2) == 0;
}

static void parse(Reading *reading, Bytes file)
{
    size_t format = 0;
    while (format < LENGTH(FORMATS) && !reading_is(reading, FORMATS[format].extension))
        format++;
    if (file.size == 0)
        reading_fail(reading, "the file is empty");
    else if (starts_as_utf16(file) &&
             !(reading_is(reading, ".stl") && stl_fits_binary_header(file)))
        reading_fail(reading, "it is UTF-16 text; save it as UTF-8");
    else if (format < LENGTH(FORMATS) && reading->options.cameras_only)
        reading_fail(reading, "it has no animated camera: only glTF files can have one");
    else if (format < LENGTH(FORMATS) && reading->options.scene > 1)
        reading_fail(reading, "there is no scene %u: the file has 1", reading->options.scene);
    else if (format < LENGTH(FORMATS) && FORMATS[format].holds_scans)
        scan_read(reading, file, FORMATS[format].read);
    else if (format < LENGTH(FORMATS))
        FORMATS[format].read(reading, file);
    else if (gltf_recognises(reading, file))
        gltf_read(reading, file);
    else
        reading_fail(reading, "the format is not one of glTF, GLB, OBJ, PLY, STL, FBX and DAE");
}

bool scene_read(const char *path, const ReadOptions *options, Scene *scene, Error *error)
{
    Reading reading = reading_start(path, options);
    Bytes file;
    if (!reading_load(&reading, path, reading_is(&reading, ".glb"), &file, error)) {
        reading_free(&reading);
        return false;
    }
    parse(&reading, file);
    held_release(reading.held); // before the images take memory
    reading.held = NULL;
    for (uint32_t i = 0; i < count_of(reading.images); i++)
        if (reading.images[i].path)
            reading_note_file(&reading, reading.images[i].path);

    const bool ok = !reading.failed && images_decode(&reading) && images_derive(&reading);
    if (ok) {
        report_warnings(&reading);
        *scene = reading.scene;
        reading.scene = scene_empty();
    } else {
        error_set(error, "%s: %s", path, reading.error.text);
    }
    reading_free(&reading);
    return ok;
}

#include "app/scene/read/read.h"

#include <inttypes.h>
#include <string.h>

#include "app/scene/read/gltf/gltf.h"
#include "app/scene/read/images.h"
#include "app/scene/read/import/import.h"

// Each once, though many materials may lack one texture.
static void report_warnings(const Reading *reading)
{
    struct {
        char *key;
        bool value;
    } *said = NULL;
    for (uint32_t i = 0; i < count_of(reading->warnings); i++) {
        if (shgeti(said, reading->warnings[i]) < 0)
            report("warning: %s: %s", reading->path, reading->warnings[i]);
        shput(said, reading->warnings[i], true);
    }
    shfree(said);
    if (reading->scene.skipped_objects > 0)
        report("warning: %s: points and lines are not drawn (objects left out: %" PRIu64 ")",
               reading->path, reading->scene.skipped_objects);
    if (count_of(reading->scene.objects) == 0)
        report("warning: %s: there is nothing to draw", reading->path);
}

static bool starts_as_utf16(Bytes file)
{
    return memcmp(file.data, "\xff\xfe", 2) == 0 || memcmp(file.data, "\xfe\xff", 2) == 0;
}

bool scene_read(const char *path, const ReadOptions *options, Scene *scene, Error *error)
{
    Reading reading = reading_start(path, options);
    Bytes file;
    if (!reading_load(&reading, path, &file, error)) {
        reading_free(&reading);
        return false;
    }
    if (file.size == 0)
        reading_fail(&reading, "the file is empty");
    else if (starts_as_utf16(file) && !import_is_binary_stl(&reading, file))
        reading_fail(&reading, "it is UTF-16 text; save it as UTF-8");
    else if (import_recognises(&reading))
        import_read(&reading, file);
    else if (gltf_recognises(&reading, file))
        gltf_read(&reading, file);
    else
        reading_fail(&reading, "the format is not one of glTF, GLB, OBJ, PLY, STL, FBX and DAE");
    free(file.data);
    for (uint32_t i = 0; i < count_of(reading.images); i++)
        if (reading.images[i].path)
            reading_note_file(&reading, reading.images[i].path);

    const bool ok = !reading.failed && images_decode(&reading);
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

#include "app/scene/output.h"

#include <string.h>
#include <strings.h>

#include "app/scene/numbered.h"
#include "base/memory.h"
#include "base/os.h"

static const struct {
    const char *name;
    const char *starts[3]; // how such a file may begin
    const char *example;   // of what was probably meant
    size_t offset;         // of those starts
} KINDS[] = {
    [OUTPUT_PNG] = {"a PNG picture", {"\x89PNG\r\n\x1a\n"}, "-o picture.png", 0},
    [OUTPUT_JPEG] = {"a JPEG picture", {"\xff\xd8\xff"}, "-o picture.jpg", 0},
    [OUTPUT_CHART] = {"a chart from `bench`", {"<svg "}, "--svg chart.svg", 0},
    [OUTPUT_GRADES] = {"a table of grades",
                       {"student,passed,", "{\n  \"students\":"},
                       "-o grades.csv",
                       0},
    [OUTPUT_FLIGHT] = {"a recorded flight",
                       {"JSON{\"asset\":{\"generator\":\"onedraw\""},
                       "flight.glb",
                       16},
};

static bool is_scene_name(const char *path)
{
    static const char *const ENDINGS[] = {".gltf", ".glb", ".obj", ".ply", ".stl", ".fbx", ".dae"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < LENGTH(ENDINGS); i++)
        if (strcasecmp(ending, ENDINGS[i]) == 0)
            return true;
    return false;
}

// An empty file, as mktemp makes, holds nothing to lose.
static bool is_replaceable(const char *path, OutputKind kind)
{
    char start[64];
    const size_t offset = KINDS[kind].offset;
    size_t size;
    if (!os_read_start(path, start, sizeof start, &size))
        return false;
    for (const char *const *known = KINDS[kind].starts; *known; known++)
        if (size >= offset + strlen(*known) && memcmp(start + offset, *known, strlen(*known)) == 0)
            return true;
    return size == 0;
}

bool output_check_kind(const char *path, OutputKind kind, Error *error)
{
    const char *name = KINDS[kind].name, *example = KINDS[kind].example;
    if (is_scene_name(path) && kind != OUTPUT_GRADES && kind != OUTPUT_FLIGHT)
        return failure(error, "will not write %s to %s, a scene's name; did you mean `%s %s`?",
                       name, path, path, example);
    if (os_is_folder(path))
        return failure(error, "%s is a folder, and the output is a file; did you mean `%s %s`?",
                       path, path, example);
    return !os_is_file(path) || is_replaceable(path, kind) ||
           failure(error,
                   "will not replace %s, which is not %s; did you mean a new name, as in `%s`?",
                   path, name, example);
}

bool output_check_input(const char *path, const char *input, Error *error)
{
    char **files = path ? numbered_files(path) : NULL;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(files); i++)
        ok = !os_is_same_file(files[i], input) ||
             failure(error, "will not replace %s, which is the input %s; did you mean a new name?",
                     files[i], input);
    texts_free(files);
    return ok;
}

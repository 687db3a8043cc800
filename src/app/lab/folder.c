#include "app/lab/folder.h"

#include <string.h>

#include "app/lab/sheet.h"
#include "app/lab/starter.h"
#include "app/scene/output.h"
#include "base/embedded.h"
#include "base/os.h"

enum { FORMAT = 1, LARGEST_BACKUP = 1 << 28 };

static const char MARK[] = "onedraw-labs.txt";

static uint64_t stamp_in(const char *folder, const char *name)
{
    char *path = format_text("%s/%s", folder, name);
    const uint64_t stamp = os_file_stamp(path);
    free(path);
    return stamp;
}

bool folder_check_format(const char *folder, Error *error)
{
    if (!stamp_in(folder, MARK))
        return true;
    char *mark = text_read(folder, MARK, error);
    if (!mark)
        return false;
    double format;
    const bool ok = sheet_number(mark, "format", &format, error) &&
                    (format == FORMAT ||
                     failure(error, "this onedraw reads format %d, not %g; get a later release",
                             FORMAT, format));
    free(mark);
    return ok || failure_in(error, "%s/%s", folder, MARK);
}

bool folder_holds_labs(const char *folder)
{
    bool holds = stamp_in(folder, MARK);
    for (const Lab *const *lab = LABS; *lab; lab++)
        holds = holds || lab_is_started(folder, *lab);
    return holds;
}

char *folder_of_lab(const char *folder, const Lab *lab)
{
    return format_text("%s/%s", folder, lab->folder);
}

bool lab_is_started(const char *folder, const Lab *lab)
{
    return stamp_in(folder, lab->folder);
}

char **lab_file_paths(const char *folder, const Lab *lab)
{
    char **paths = NULL;
    for (const LabFile *file = lab->files; file->path; file++)
        arrput(paths, format_text("%s/%s/%s", folder, lab->folder, file->path));
    return paths;
}

bool folder_check_output(const char *folder, const char *output, Error *error)
{
    bool ok = true;
    for (const Lab *const *lab = LABS; ok && *lab; lab++) {
        char **paths = lab_file_paths(folder, *lab);
        for (uint32_t i = 0; ok && i < count_of(paths); i++)
            ok = output_check_input(output, paths[i], error);
        texts_free(paths);
    }
    return ok;
}

uint64_t lab_stamp(const char *folder, const Lab *lab)
{
    char *own = folder_of_lab(folder, lab);
    uint64_t stamp = 0;
    for (const LabFile *file = lab->files; file->path; file++)
        stamp = stamp * 31 + stamp_in(own, file->path);
    free(own);
    return stamp;
}

static bool write_text(char *path, const char *text, FILE *log, Error *error)
{
    char *last_slash = strrchr(path, '/');
    *last_slash = '\0';
    const bool has_folder = os_make_folders(path, error);
    *last_slash = '/';
    if (!has_folder || !os_write_file(path, text, strlen(text), error))
        return false;
    fprintf(log, "wrote  %s\n", path);
    return true;
}

static bool write_if_missing(const char *folder, const char *name, const char *text, FILE *log,
                             Error *error)
{
    char *path = format_text("%s/%s", folder, name);
    const bool ok = os_file_stamp(path) || write_text(path, text, log, error);
    free(path);
    return ok;
}

// The handout and its figure, under the names that they have in docs/labs.
static bool write_handout(const char *own, const Lab *lab, FILE *log, Error *error)
{
    static const char PAGES[] = "docs/labs/";
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, PAGES, strlen(PAGES)) != 0)
            continue;
        const char *name = file->path + strlen(PAGES);
        if (strncmp(name, lab->folder, strlen(lab->folder)) == 0 &&
            !write_if_missing(own, name, file->data, log, error))
            return false;
    }
    return true;
}

// False if that fails, and the file must stay.
static bool back_up(const char *path, const Bytes *work, FILE *log, Error *error)
{
    char *backup = NULL;
    for (uint32_t number = 1; !backup || os_file_stamp(backup); number++) {
        free(backup);
        backup = format_text("%s.backup-%u", path, number);
    }
    const bool ok = os_write_file(backup, work->data, work->size, error);
    if (ok)
        fprintf(log, "saved  %s\n", backup);
    free(backup);
    return ok;
}

static bool place_starter(char *path, const char *starter, bool reset, FILE *log, Error *error)
{
    if (!os_file_stamp(path))
        return write_text(path, starter, log, error);
    Bytes work = {0};
    if (reset && !os_read_file(path, LARGEST_BACKUP, &work, error))
        return false;
    bool ok = true;
    if (!reset || (work.size == strlen(starter) && memcmp(work.data, starter, work.size) == 0))
        fprintf(log, "kept   %s\n", path);
    else
        ok = back_up(path, &work, log, error) && write_text(path, starter, log, error);
    free(work.data);
    return ok;
}

static bool place_starters(const char *folder, const Lab *lab, bool reset, FILE *log, Error *error)
{
    char *own = folder_of_lab(folder, lab);
    char *mark =
        format_text("# A folder of onedraw labs. Hand in all of it.\nformat = %d\n", FORMAT);
    bool ok =
        write_if_missing(folder, MARK, mark, log, error) && write_handout(own, lab, log, error);
    for (const LabFile *file = lab->files; ok && file->path; file++) {
        char *path = format_text("%s/%s", own, file->path), *starter = starter_text(file);
        ok = place_starter(path, starter, reset, log, error);
        free(starter);
        free(path);
    }
    free(mark);
    free(own);
    return ok;
}

bool lab_start(const char *folder, const Lab *lab, FILE *log, Error *error)
{
    return place_starters(folder, lab, false, log, error);
}

bool lab_reset(const char *folder, const Lab *lab, FILE *log, Error *error)
{
    return place_starters(folder, lab, true, log, error);
}

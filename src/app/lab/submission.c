#include "app/lab/submission.h"

#include <string.h>
#include <strings.h>

#include "app/lab/folder.h"
#include "base/os.h"

enum { DEEPEST = 16 };

// What archivers, file managers and version control leave behind.
static bool is_litter(const char *name)
{
    static const char *const NAMES[] = {"__MACOSX", "$RECYCLE.BIN", "System Volume Information",
                                        "lost+found", "@eaDir"};
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        if (strcasecmp(name, NAMES[i]) == 0)
            return true;
    return name[0] == '.' && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

static bool ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

static bool is_archive(const char *path)
{
    static const char *const ENDINGS[] = {".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".xz"};
    for (size_t i = 0; i < LENGTH(ENDINGS); i++)
        if (ends_with(path, ENDINGS[i]))
            return os_is_file(path);
    return false;
}

// The paths of what a folder holds, but for litter.
static char **list_members(const char *folder)
{
    char **names = os_list_folder(folder), **paths = NULL;
    for (uint32_t i = 0; i < count_of(names); i++)
        if (!is_litter(names[i]))
            arrput(paths, format_text("%s/%s", folder, names[i]));
    texts_free(names);
    return paths;
}

// Relative to the student's folder.
static const char *short_path(const Submission *submission, const char *path)
{
    const char *rest = path + strlen(submission->path);
    return *rest ? rest + 1 : ".";
}

static void add_note(Submission *submission, const char *separator, const char *text)
{
    const Error before = submission->note;
    error_set(&submission->note, "%s%s%s", before.text, before.text[0] ? separator : "", text);
}

static bool check_inside(const Submission *submission, const char *path, Error *why)
{
    return !os_file_stamp(path) || os_is_inside(path, submission->path) ||
           failure(why, "%s leads out of the student's folder by a link",
                   short_path(submission, path));
}

static bool check_lab_inside(const Submission *submission, const char *folder, const Lab *lab,
                             Error *why)
{
    char **paths = lab_file_paths(folder, lab);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(paths); i++)
        ok = check_inside(submission, paths[i], why);
    texts_free(paths);
    return ok;
}

static bool is_lab_folder(const char *path)
{
    const Lab *lab = lab_find(os_last_part(path));
    return lab && strcmp(lab->folder, os_last_part(path)) == 0;
}

// Links are not followed: what one leads to is found by its own name, or is not the student's.
static void search(Submission *submission, const char *folder, int depth, Error *obstacle)
{
    if (folder_holds_labs(folder))
        arrput(submission->folders, format_text("%s", folder));
    char **members = depth < DEEPEST ? list_members(folder) : NULL;
    for (uint32_t i = 0; i < count_of(members); i++) {
        const char *member = members[i];
        // A checkout of onedraw holds solved labs, as tests.
        if (is_lab_folder(member) || ends_with(member, "/tests/lab"))
            continue;
        if (is_archive(member))
            error_set(obstacle, "unpack %s", short_path(submission, member));
        else if (os_is_folder(member) && os_is_link(member))
            check_inside(submission, member, obstacle);
        else if (os_is_folder(member))
            search(submission, member, depth + 1, obstacle);
    }
    texts_free(members);
}

static void note_candidates(Submission *submission)
{
    Error count;
    error_set(&count, "%u candidates for the work", count_of(submission->folders));
    add_note(submission, "; ", count.text);
    for (uint32_t i = 0; i < count_of(submission->folders); i++)
        add_note(submission, i ? ", " : ": ", short_path(submission, submission->folders[i]));
}

static Submission submission_named(const char *name, const char *path)
{
    return (Submission){.name = format_text("%s", name), .path = format_text("%s", path)};
}

static Submission submission_of(const char *name, const char *path)
{
    Submission submission = submission_named(name, path);
    Error obstacle = {""};
    search(&submission, path, 0, &obstacle);
    if (count_of(submission.folders) > 1)
        note_candidates(&submission);
    if (count_of(submission.folders) == 0) {
        add_note(&submission, "", "no labs found");
        if (obstacle.text[0])
            add_note(&submission, ": ", obstacle.text);
    }
    for (const Lab *const *lab = LABS; *lab; lab++) {
        const char *folder;
        if (submission_find_lab(&submission, *lab, &folder, &obstacle) == WORK_OUTSIDE)
            add_note(&submission, "; ", obstacle.text);
    }
    return submission;
}

static Submission submission_refused(const char *path, const char *why)
{
    Submission submission = submission_named(os_last_part(path), path);
    add_note(&submission, "", why);
    return submission;
}

// An archive gets a row too, unless it has been unpacked beside itself.
static bool is_unpacked(const char *archive)
{
    char *folder = format_text("%s", archive);
    bool found = false;
    for (char *dot; !found && (dot = strrchr(os_last_part(folder), '.'));) {
        *dot = '\0';
        found = os_is_folder(folder);
    }
    free(folder);
    return found;
}

// NULL if the folder is one student's: no member holds work, other than one named `labs`.
static Submission *class_members(const char *folder)
{
    char **members = folder_holds_labs(folder) ? NULL : list_members(folder);
    Submission *found = NULL;
    bool is_class = false;
    for (uint32_t i = 0; i < count_of(members); i++) {
        const char *member = members[i];
        if (is_archive(member) && !is_unpacked(member)) {
            arrput(found, submission_refused(member, "no labs found: unpack this archive"));
        } else if (os_is_folder(member) && os_is_link(member) && os_is_inside(member, folder)) {
            arrput(found, submission_refused(member, "no labs found: a link to another's folder"));
        } else if (os_is_folder(member)) {
            arrput(found, submission_of(os_last_part(member), member));
            is_class |= arrlast(found).folders && strcasecmp(os_last_part(member), "labs") != 0;
        }
    }
    texts_free(members);
    if (is_class)
        return found;
    submissions_free(found);
    return NULL;
}

static char *without_final_slashes(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && strchr(OS_SEPARATORS, path[length - 1]) && path[length - 2] != ':')
        length--;
    return format_text("%.*s", (int)length, path);
}

// Unpacking NAME.zip often gives NAME/NAME. Takes and returns a path that the caller frees.
static char *skip_doubled_folders(char *folder)
{
    Submission *members = class_members(folder);
    if (count_of(members) == 1 && strcmp(members->name, os_last_part(folder)) == 0) {
        free(folder);
        folder = skip_doubled_folders(format_text("%s", members->path));
    }
    submissions_free(members);
    return folder;
}

Submission *submissions_find(const char *const *paths, int count)
{
    Submission *found = NULL;
    for (int i = 0; i < count; i++) {
        char *folder = without_final_slashes(paths[i]);
        if (count == 1) {
            char *inner = skip_doubled_folders(format_text("%s", folder));
            found = class_members(inner);
            free(inner);
        }
        if (count == 1 ? !found : !is_litter(os_last_part(folder)))
            arrput(found, submission_of(paths[i], folder));
        free(folder);
    }
    return found;
}

void submissions_free(Submission *submissions)
{
    for (uint32_t i = 0; i < count_of(submissions); i++) {
        free(submissions[i].name);
        free(submissions[i].path);
        texts_free(submissions[i].folders);
    }
    arrfree(submissions);
}

WorkSearch submission_find_lab(const Submission *submission, const Lab *lab, const char **folder,
                               Error *why)
{
    *folder = NULL;
    for (uint32_t i = 0; i < count_of(submission->folders); i++) {
        const char *candidate = submission->folders[i];
        if (!lab_is_started(candidate, lab))
            continue;
        if (*folder) {
            error_set(why, "two candidates for the work: %s, %s", short_path(submission, *folder),
                      short_path(submission, candidate));
            return WORK_AMBIGUOUS;
        }
        *folder = candidate;
    }
    if (!*folder)
        return WORK_MISSING;
    return check_lab_inside(submission, *folder, lab, why) ? WORK_FOUND : WORK_OUTSIDE;
}

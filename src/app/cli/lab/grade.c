#include <string.h>

#include "app/cli/lab/actions.h"
#include "app/cli/lab/results.h"
#include "app/lab/folder.h"
#include "base/csv.h"
#include "base/os.h"
#include "base/progress.h"

typedef struct {
    char *path;
    const char *name; // the path as given, or within the class's folder
} Student;

// Where a student's labs are: in this folder, or in its `labs`. NULL if in neither.
static char *find_labs_in(const char *path)
{
    char *folder = format_text("%s%s", path, folder_holds_labs(path) ? "" : "/labs");
    if (folder_holds_labs(folder))
        return folder;
    free(folder);
    return NULL;
}

static bool has_labs(const char *path)
{
    char *folder = find_labs_in(path);
    const bool found = folder != NULL;
    free(folder);
    return found;
}

// A folder that has no labs of its own, but holds one that has, is a class.
static void add_student_or_class(Student **students, const char *path)
{
    const uint32_t first = count_of(*students);
    char **names = folder_holds_labs(path) ? NULL : os_list_folder(path);
    bool is_class = false;
    for (uint32_t i = 0; i < count_of(names); i++) {
        char *member = format_text("%s/%s", path, names[i]);
        is_class = is_class || (strcmp(names[i], "labs") != 0 && has_labs(member));
        if (names[i][0] != '.' && os_is_folder(member))
            arrput(*students, ((Student){member, member + strlen(path) + 1}));
        else
            free(member);
        free(names[i]);
    }
    arrfree(names);
    if (is_class)
        return;
    while (count_of(*students) > first)
        free(arrpop(*students).path);
    arrput(*students, ((Student){format_text("%s", path), path}));
}

static json_t *grade_student(const Options *options, const Student *student)
{
    char *found = find_labs_in(student->path);
    const char *folder = found ? found : student->path;
    Result refusal = {.outcome = LAB_SKIPPED};
    const bool readable = folder_check_format(folder, &refusal.message);
    if (!readable)
        report("%s", refusal.message.text);

    json_t *labs = json_array();
    int passed = 0;
    for (const Lab *const *lab = LABS; *lab; lab++) {
        const Result result = readable ? result_of_lab(options, folder, *lab, NULL) : refusal;
        passed += result.outcome == LAB_PASSED;
        json_array_append_new(labs, json_of_result(*lab, &result, NULL));
    }
    free(found);
    return json_pack("{so si so}", "student", json_text(student->name), "passed", passed, "labs",
                     labs);
}

static void print_grades_as_csv(const json_t *rows, FILE *file)
{
    fputs("student,passed", file);
    for (const Lab *const *lab = LABS; *lab; lab++)
        fprintf(file, ",%s", (*lab)->folder);
    fputc('\n', file);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *labs = json_object_get(row, "labs");
        csv_print_text(json_string_value(json_object_get(row, "student")), file);
        fprintf(file, ",%d", (int)json_integer_value(json_object_get(row, "passed")));
        for (size_t lab = 0; lab < json_array_size(labs); lab++)
            fprintf(file, ",%s",
                    json_string_value(json_object_get(json_array_get(labs, lab), "status")));
        fputc('\n', file);
    }
}

static bool write_grades(const Options *options, json_t *rows, Error *error)
{
    const char *path = options->output, *ending = path ? strrchr(path, '.') : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = memory_stream_open(&text, &size);
    if (options->json || (ending && strcmp(ending, ".json") == 0))
        json_print_to(json_pack("{sO}", "students", rows), stream);
    else
        print_grades_as_csv(rows, stream);
    memory_stream_close(stream);
    const bool saved = path && os_write_file(path, text, size, error);
    if (!saved || options->json) // an hour's grading is not lost to a mistyped path
        fwrite(text, 1, size, stdout);
    free(text);
    return saved || !path;
}

Status lab_grade(const Options *options, const Lab *lab, Error *error)
{
    (void)lab;
    const int count = MAX(options->word_count - 1, 1);
    const char *const *paths =
        options->word_count > 1 ? (const char *const *)options->words + 1 : &options->lab_folder;
    for (int i = 0; i < count; i++)
        if (!os_is_folder(paths[i])) {
            error_set(error, "%s: no such folder", paths[i]);
            return STATUS_FAILED;
        }
    Student *students = NULL;
    for (int i = 0; i < count; i++)
        add_student_or_class(&students, paths[i]);

    json_t *rows = json_array();
    Progress progress = progress_start("grading");
    for (uint32_t i = 0; i < count_of(students); i++) {
        progress_show(&progress, (double)i / count_of(students));
        json_array_append_new(rows, grade_student(options, &students[i]));
        free(students[i].path);
    }
    progress_clear();
    arrfree(students);
    const bool ok = write_grades(options, rows, error);
    json_decref(rows);
    return ok ? STATUS_OK : STATUS_FAILED;
}

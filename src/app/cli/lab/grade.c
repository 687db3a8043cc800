#include <string.h>

#include "app/cli/lab/actions.h"
#include "app/cli/lab/results.h"
#include "app/lab/folder.h"
#include "app/lab/submission.h"
#include "app/scene/output.h"
#include "base/csv.h"
#include "base/os.h"
#include "base/progress.h"

static Result grade_lab(const Options *options, const Submission *student, const Lab *lab)
{
    Result result = {.outcome = LAB_SKIPPED};
    const char *folder;
    const WorkSearch search = submission_find_lab(student, lab, &folder, &result.message);
    if (search == WORK_FOUND && folder_check_format(folder, &result.message))
        return result_of_lab(options, folder, lab, NULL);
    if (search == WORK_MISSING || search == WORK_OUTSIDE)
        result.outcome = search == WORK_MISSING ? LAB_NOT_STARTED : LAB_FAILED;
    return result;
}

static json_t *grade_student(const Options *options, const Submission *student)
{
    Error note = student->note;
    for (uint32_t i = 0; !note.text[0] && i < count_of(student->folders); i++)
        folder_check_format(student->folders[i], &note);
    if (note.text[0])
        report("warning: %s: %s", student->name, note.text);

    json_t *labs = json_array();
    int passed = 0;
    for (const Lab *const *lab = LABS; *lab; lab++) {
        const Result result = grade_lab(options, student, *lab);
        passed += result.outcome == LAB_PASSED;
        json_array_append_new(labs, json_of_result(*lab, &result, NULL));
    }
    return json_pack("{so si so* so}", "student", json_text(student->name), "passed", passed,
                     "note", note.text[0] ? json_text(note.text) : NULL, "labs", labs);
}

static void print_grades_as_csv(const json_t *rows, FILE *file)
{
    fputs("student,passed", file);
    for (const Lab *const *lab = LABS; *lab; lab++)
        fprintf(file, ",%s", (*lab)->folder);
    fputs(",note\n", file);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *labs = json_object_get(row, "labs");
        csv_print_text(json_string_value(json_object_get(row, "student")), file);
        fprintf(file, ",%d", (int)json_integer_value(json_object_get(row, "passed")));
        for (size_t lab = 0; lab < json_array_size(labs); lab++)
            fprintf(file, ",%s",
                    json_string_value(json_object_get(json_array_get(labs, lab), "status")));
        fputc(',', file);
        if (json_object_get(row, "note"))
            csv_print_text(json_string_value(json_object_get(row, "note")), file);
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
    if (options->json)
        json_print(json_pack("{sO}", "students", rows));
    else if (!saved) // an hour's grading is not lost to a mistyped path
        fwrite(text, 1, size, stdout);
    free(text);
    return saved || !path;
}

static bool check_output(const char *path, const Submission *students, Error *error)
{
    for (const Submission *student = students; student < students + count_of(students); student++)
        for (uint32_t i = 0; i < count_of(student->folders); i++)
            if (!folder_check_output(student->folders[i], path, error))
                return false;
    return true;
}

Status lab_grade(const Options *options, const Lab *lab, Error *error)
{
    (void)lab;
    const int count = MAX(options->word_count - 1, 1);
    const char *const *paths =
        options->word_count > 1 ? (const char *const *)options->words + 1 : &options->lab_folder;
    if (options->output && !output_check_kind(options->output, OUTPUT_GRADES, error))
        return STATUS_FAILED;
    for (int i = 0; i < count; i++)
        if (!os_is_folder(paths[i])) {
            error_set(error, "%s: no such folder", paths[i]);
            return STATUS_FAILED;
        }
    Submission *students = submissions_find(paths, count);
    if (students && !check_output(options->output, students, error)) {
        submissions_free(students);
        return STATUS_FAILED;
    }

    json_t *rows = json_array();
    Progress progress = progress_start("grading");
    for (uint32_t i = 0; i < count_of(students); i++) {
        progress_show(&progress, (double)i / count_of(students));
        json_array_append_new(rows, grade_student(options, &students[i]));
    }
    progress_clear();
    submissions_free(students);
    const bool ok = write_grades(options, rows, error);
    json_decref(rows);
    return ok ? STATUS_OK : STATUS_FAILED;
}

#include "app/cli/lab/actions.h"
#include "app/cli/lab/results.h"
#include "app/lab/folder.h"
#include "app/scene/picture.h"
#include "base/os.h"

static const double WATCH_SECONDS = 0.2;

static void print_line(const char *label, const char *text)
{
    if (*text)
        printf("  %-13s %s\n", label, text);
}

static void print_result(const Options *options, const Lab *lab, const Result *result,
                         const char *picture)
{
    printf("Lab %u, %s: %s\n", lab_number(lab), lab_name(lab), OUTCOME_NAMES[result->outcome]);
    const char *label = result->camera ? "in the scene" : "wrong";
    print_line(result->outcome == LAB_SKIPPED ? "because" : label, result->message.text);
    print_line("by itself", result->alone.text);
    print_line("looks like", result->mistake.text);
    print_line("note", result->note.text);
    if (picture && result->has_picture) {
        print_line("picture", picture);
        print_line("", "yours, ours, the difference (red missing, blue extra, yellow changed);");
        print_line("", "the lower row shows what was drawn, from above");
    }
    if (result->camera) {
        char *view = lab_command("view", lab, options->lab_folder);
        printf("  %-13s %s --camera %u\n", "see it", view, result->camera);
        free(view);
    }
    if (result->outcome == LAB_FAILED)
        printf("  %-13s onedraw lab hint %s\n", "stuck?", lab_name(lab));
}

// Adds to `list` for --json, and else prints.
static Outcome check_one(const Options *options, const Lab *lab, json_t *list)
{
    char *usual = format_text("%s/%s/difference.png", options->lab_folder, lab->folder);
    const char *picture = options->output || options->in_process ? options->output : usual;
    if (picture == usual && !(picture_check_path(usual, &(Error){""}) &&
                              folder_check_output(options->lab_folder, usual, &(Error){""})))
        picture = NULL; // the student keeps something else under that name
    const Result result = result_of_lab(options, options->lab_folder, lab, picture);
    if (options->json)
        json_array_append_new(list, json_of_result(lab, &result, picture));
    else
        print_result(options, lab, &result, picture);
    fflush(stdout);
    free(usual);
    return result.outcome;
}

static bool is_chosen(const Options *options, const Lab *named, const Lab *lab)
{
    return (!named || lab == named) && lab_is_started(options->lab_folder, lab);
}

static bool check_something_is_chosen(const Options *options, const Lab *named, Error *error)
{
    for (const Lab *const *lab = LABS; *lab; lab++)
        if (is_chosen(options, named, *lab))
            return true;
    char *start = lab_command("start", named ? named : LABS[0], options->lab_folder);
    error_set(error, "%s been started in %s; run: %s", named ? "this lab has not" : "no lab has",
              options->lab_folder, start);
    free(start);
    return false;
}

// Checks the chosen labs whose stamps differ from `stamps`, or all of them if that is NULL.
static Status check_chosen(const Options *options, const Lab *named, uint64_t *stamps)
{
    json_t *list = json_array();
    uint32_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; LABS[i]; i++) {
        const uint64_t stamp = 1 + lab_stamp(options->lab_folder, LABS[i]);
        if (!is_chosen(options, named, LABS[i]) || (stamps && stamps[i] == stamp))
            continue;
        if (stamps)
            stamps[i] = stamp;
        counts[check_one(options, LABS[i], list)]++;
    }
    if (json_array_size(list) > 0)
        json_print(json_pack("{sO}", "labs", list));
    json_decref(list);
    return counts[LAB_FAILED] ? STATUS_FAILED : counts[LAB_SKIPPED] ? STATUS_SKIPPED : STATUS_OK;
}

Status lab_check(const Options *options, const Lab *lab, Error *error)
{
    return check_something_is_chosen(options, lab, error) ? check_chosen(options, lab, NULL)
                                                          : STATUS_FAILED;
}

Status lab_watch(const Options *options, const Lab *lab, Error *error)
{
    if (!check_something_is_chosen(options, lab, error))
        return STATUS_FAILED;
    report("checking on each save; Ctrl+C stops");
    uint64_t stamps[LAB_COUNT] = {0};
    while (fflush(stdout) == 0 && !ferror(stdout)) {
        check_chosen(options, lab, stamps);
        os_sleep(WATCH_SECONDS);
    }
    error_set(error, "cannot write the standard output");
    return STATUS_FAILED;
}

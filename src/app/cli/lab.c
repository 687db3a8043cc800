#include <string.h>

#include "app/cli/lab/actions.h"
#include "app/cli/lab/results.h"
#include "app/lab/folder.h"
#include "app/lab/starter.h"
#include "app/scene/picture.h"
#include "app/viewer/window.h"

enum { WINDOW_HEIGHT = 750 };

static Status list(const Options *options, const Lab *named, Error *error)
{
    (void)named, (void)error;
    json_t *labs = json_array();
    for (const Lab *const *lab = LABS; *lab; lab++) {
        const bool started = lab_is_started(options->lab_folder, *lab);
        json_t *files = json_array();
        for (const LabFile *file = (*lab)->files; file->path; file++)
            json_array_append_new(files, json_sprintf("%s/%s", (*lab)->folder, file->path));
        json_array_append_new(labs,
                              json_pack("{si ss ss sb sb so}", "number", (int)lab_number(*lab),
                                        "name", lab_name(*lab), "title", (*lab)->title, "in_class",
                                        (*lab)->in_class, "started", started, "files", files));
        if (!options->json)
            printf("%2u  %-17s %-43s %s%s\n", lab_number(*lab), lab_name(*lab), (*lab)->title,
                   (*lab)->in_class ? "in class" : "homework", started ? ", started" : "");
    }
    if (options->json)
        json_print(json_pack("{sO}", "labs", labs));
    else
        printf("\nBegin with: onedraw lab start NUMBER\n");
    json_decref(labs);
    return STATUS_OK;
}

static Status finish_placing(const Options *options, const Lab *lab)
{
    char *own = folder_of_lab(options->lab_folder, lab);
    char *check = lab_command("check", lab, options->lab_folder);
    if (options->json)
        json_print(json_pack("{ss so}", "name", lab_name(lab), "folder", json_text(own)));
    else
        printf("\nRead %s/%s.md, do its task, then run: %s\n", own, lab->folder, check);
    free(check);
    free(own);
    return STATUS_OK;
}

static Status start(const Options *options, const Lab *lab, Error *error)
{
    return lab_start(options->lab_folder, lab, options->json ? stderr : stdout, error)
               ? finish_placing(options, lab)
               : STATUS_FAILED;
}

static Status reset(const Options *options, const Lab *lab, Error *error)
{
    return lab_reset(options->lab_folder, lab, options->json ? stderr : stdout, error)
               ? finish_placing(options, lab)
               : STATUS_FAILED;
}

static Status hint(const Options *options, const Lab *lab, Error *error)
{
    const char *word = options->word_count > 2 ? options->words[2] : "1";
    const uint32_t level = (uint32_t)(word[0] - '0');
    if (level < 1 || level > HINT_LEVELS || word[1]) {
        error_set(error, "a hint's level is 1 to %d, not \"%s\"", HINT_LEVELS, word);
        return STATUS_USAGE;
    }
    char *text = lab_hint(lab, level);
    if (options->json)
        json_print(
            json_pack("{ss si ss}", "name", lab_name(lab), "level", (int)level, "hint", text));
    else if (level < HINT_LEVELS)
        printf("%s\nMore: onedraw lab hint %s %u\n", text, lab_name(lab), level + 1);
    else
        printf("%s\nThe answer: onedraw lab solution %s\n", text, lab_name(lab));
    free(text);
    return STATUS_OK;
}

// With one file, the output is exactly that file.
static Status solution(const Options *options, const Lab *lab, Error *error)
{
    (void)error;
    json_t *files = json_object();
    for (const LabFile *file = lab->files; file->path; file++) {
        json_object_set_new(files, file->path, json_string(solution_text(file)));
        if (!options->json && lab->files[1].path)
            printf("%s==> %s <==\n", file == lab->files ? "" : "\n", file->path);
        if (!options->json)
            fputs(solution_text(file), stdout);
    }
    if (options->json)
        json_print(json_pack("{ss sO}", "name", lab_name(lab), "files", files));
    json_decref(files);
    return STATUS_OK;
}

// The check's picture, enlarged: the same shape, and the same levels of detail.
static Status view(const Options *options, const Lab *lab, Error *error)
{
    if (!lab->scene || !lab_is_started(options->lab_folder, lab)) {
        error_set(error, "lab %u %s", lab_number(lab),
                  lab->scene ? "has not been started" : "has no scene to look at");
        return STATUS_FAILED;
    }
    const uint32_t zoom = WINDOW_HEIGHT / lab->scene->height;
    char *own = folder_of_lab(options->lab_folder, lab);
    Options viewing = *options;
    viewing.scene = (SceneRequest){lab->folder, .build = lab->scene->build};
    viewing.shader_folder = own;
    viewing.size = (Size){zoom * lab->scene->width, zoom * lab->scene->height};
    viewing.settings = lab_settings(lab->scene);
    viewing.settings.show = options->settings.show;
    if (viewing.settings.show == SHOW_SHADED && lab->scene->cull & CULL_CLUSTER)
        viewing.settings.show = SHOW_CLUSTERS; // which runs the cluster stage on any scene
    viewing.settings.lod_error *= (float)zoom;
    // A first frame has no pyramid to cull against, so it would not show labs 10 and 11 at work.
    if (!options->frames && (options->output || !display_open()))
        viewing.frames = 2;
    const Status status = (options->output ? command_render : command_view)(&viewing, error);
    free(own);
    return status;
}

typedef enum { NO_LAB, ANY_LAB, ONE_LAB, LAB_AND_LEVEL, FOLDERS } Takes;

typedef struct {
    const char *name;
    Takes takes;
    LabAction *run;
    const char *help;
} Action;

static const Action ACTIONS[] = {
    {"list", NO_LAB, list, "name the labs"},
    {"start", ONE_LAB, start, "write the starter and the handout; never overwrites"},
    {"check", ANY_LAB, lab_check, "say what is still wrong; without LAB, in all that are started"},
    {"watch", ANY_LAB, lab_watch, "check on each save"},
    {"view", ONE_LAB, view, "open the lab's scene with your shader; -o saves a picture instead"},
    {"hint", LAB_AND_LEVEL, hint, "from a nudge (1) to nearly the answer (3)"},
    {"solution", ONE_LAB, solution, "print the answer"},
    {"reset", ONE_LAB, reset, "back up your files, and write the starter again"},
    {"grade", FOLDERS, lab_grade, "check students' folders, and write CSV or JSON"},
};

void print_lab_actions(void)
{
    static const char *const ARGUMENTS[] = {"", "[LAB]", "LAB", "LAB [LEVEL]", "[FOLDER...]"};
    printf("\nActions, where LAB is a number or a name:\n");
    for (const Action *action = ACTIONS; action < ACTIONS + LENGTH(ACTIONS); action++)
        printf("  %-9s %-11s %s\n", action->name, ARGUMENTS[action->takes], action->help);
}

static bool read_words(const Options *options, const Action **action, const Lab **lab, Error *error)
{
    const int count = options->word_count;
    for (*action = ACTIONS; count > 0 && strcmp((*action)->name, options->words[0]) != 0;)
        if (++*action == ACTIONS + LENGTH(ACTIONS))
            return failure(error, "unknown action \"%s\"; see `onedraw lab --help`",
                           options->words[0]);
    const Takes takes = (*action)->takes;
    if (!*options->lab_folder)
        return failure(error, "--dir is empty");
    if (takes == FOLDERS)
        return true;
    if (count > (takes == NO_LAB ? 1 : takes == LAB_AND_LEVEL ? 3 : 2))
        return failure(error, "unexpected argument \"%s\"", options->words[count - 1]);
    if (count < 2)
        return takes <= ANY_LAB ||
               failure(error, "`lab %s` needs a lab's number or name; see `onedraw lab list`",
                       (*action)->name);
    *lab = lab_find(options->words[1]);
    return *lab ||
           failure(error, "there is no lab \"%s\"; see `onedraw lab list`", options->words[1]);
}

static bool check_folder_and_output(const Options *options, Error *error)
{
    return folder_check_format(options->lab_folder, error) &&
           folder_check_output(options->lab_folder, options->output, error) &&
           (!options->output || picture_check_path(options->output, error));
}

Status command_lab(const Options *options, Error *error)
{
    const Action *action;
    const Lab *lab = NULL;
    if (!read_words(options, &action, &lab, error))
        return STATUS_USAGE;
    if (action->takes != FOLDERS && !check_folder_and_output(options, error))
        return STATUS_FAILED;
    return action->run(options, lab, error);
}

#include <errno.h>
#include <string.h>

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/scene/builtin/builtin.h"
#include "base/os.h"
#include "base/progress.h"

typedef struct {
    const char *name;
    CommandBit bit;
    Command *run;
    const char *arguments, *help;
} CommandEntry;

// The first is the default.
static const CommandEntry COMMANDS[] = {
    {"view", VIEW, command_view, "[SCENE]", "open the window; the default command"},
    {"render", RENDER, command_render, "SCENE -o FILE.png",
     "draw without a window, and save the last frame"},
    {"bench", BENCH, command_bench, "[SCENE]", "time the methods side by side"},
    {"verify", VERIFY, command_verify, "[SCENE]",
     "check the GPU against the CPU and the unculled picture"},
    {"info", INFO, command_info, "SCENE", "describe a scene"},
    {"doctor", DOCTOR, command_doctor, "", "name the driver and its limits, and draw a self-test"},
    {"lab", LAB, command_lab, "ACTION [LAB]", "labs that check themselves; start with `lab list`"},
};

static const CommandEntry *find_command(const char *name)
{
    for (size_t i = 0; name && i < LENGTH(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
    return NULL;
}

static void print_help(const CommandEntry *command, bool list_commands)
{
    printf("Usage:\n");
    for (const CommandEntry *entry = COMMANDS; entry < COMMANDS + LENGTH(COMMANDS); entry++)
        if (list_commands || entry == command)
            printf("  onedraw %-6s %-18s %s\n", entry->name, entry->arguments, entry->help);
    if (list_commands)
        printf("  onedraw COMMAND --help\n  onedraw --version\n");
    if (strstr(command->arguments, "SCENE"))
        printf("\nSCENE is a glTF, GLB, OBJ, PLY, STL, FBX or DAE file, or one of city, night, "
               "forest, "
               "grid, crowd, swarm.\n");
    if (command->bit == LAB)
        print_lab_actions();
    printf("\nOptions of `%s`:\n", command->name);
    options_print_help(command->bit, stdout);
}

// A bare word that names no scene is more likely a mistyped command than a missing file.
static bool is_mistyped_command(const char *word)
{
    return word && word[0] != '-' && !strchr(word, '.') && os_last_part(word) == word &&
           !builtin_find(word) && !os_is_file(word);
}

static Status run_command(const CommandEntry *command, const Options *options, Error *error)
{
    const Status status = command->run(options, error);
    if (options->json && status != STATUS_OK && !json_was_printed())
        json_print(json_pack("{so}", "error", json_text(error->text)));
    return status;
}

static Status run(int count, char **arguments, Error *error)
{
    if (count == 2 && strcmp(arguments[1], "--version") == 0) {
        puts("onedraw " ONEDRAW_VERSION);
        return STATUS_OK;
    }
    const CommandEntry *named = find_command(arguments[1]);
    if (!named && is_mistyped_command(arguments[1])) {
        error_set(error, "\"%s\" is no command, scene or file; see `onedraw --help`", arguments[1]);
        return STATUS_USAGE;
    }
    const CommandEntry *command = named ? named : &COMMANDS[0];
    const int skipped = named ? 1 : 0;

    Options options;
    if (!options_parse(&options, command->bit, count - skipped, arguments + skipped, error))
        return STATUS_USAGE;
    if (!options.help)
        return run_command(command, &options, error);
    print_help(command, !named);
    return STATUS_OK;
}

int main(int count, char **arguments)
{
    progress_enable();
    Error error = {""};
    Status status = run(count, arguments, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_OK) {
        error_set(&error, "cannot write the standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    if (status != STATUS_OK && error.text[0])
        report("%s", error.text);
    return (int)status;
}

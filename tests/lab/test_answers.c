// For each lab: the starter fails, the solution passes, and each wrong answer in answers/ fails as
// it says. The differently written right answers are in format-1/, which test_lab_command grades.
//
// In answers/, "== TEXT" starts an answer whose report must hold TEXT, and "-- PATH" gives one of
// its files: a function's body, one changed line of a sheet, or else the whole file.
#include "support/gpu.h"

#include <string.h>

#include "app/lab/attempt.h"
#include "app/lab/sheet.h"
#include "app/lab/starter.h"
#include "base/os.h"

static void put(const char *folder, const Lab *lab, const LabFile *file, const char *text)
{
    char *name = format_text("%s/%s/%s", folder, lab->folder, file->path);
    scratch_text(name, text);
    free(name);
}

static char *solution_with_line(const LabFile *file, const char *line)
{
    char *name = format_text("\n%.*s", (int)strcspn(line, "="), line);
    const char *text = solution_text(file), *old = strstr(text, name);
    free(name);
    assert_non_null(old);
    return format_text("%.*s\n%s%s", (int)(old - text), text, line, strchr(old + 1, '\n'));
}

static char *text_in_answer(const LabFile *file, const char *answer)
{
    char *heading = format_text("\n-- %s\n", file->path);
    const char *start = strstr(answer, heading);
    const size_t heading_length = strlen(heading);
    free(heading);
    if (!start)
        return format_text("%s", solution_text(file));
    start += heading_length;
    const char *end = strstr(start - 1, "\n-- ");
    char *part = format_text("%.*s\n", (int)(end ? end + 1 - start : (int)strlen(start)), start);
    char *text = file->blank == BLANK_BODY ? solution_with_body(file, part)
                 : strchr(part, '=')       ? solution_with_line(file, part)
                                           : format_text("%s", part);
    free(part);
    return text;
}

// NULL is the starter.
static void put_answer(const char *folder, const Lab *lab, const char *answer)
{
    for (const LabFile *file = lab->files; file->path; file++) {
        char *text = answer ? text_in_answer(file, answer) : starter_text(file);
        put(folder, lab, file, text);
        free(text);
    }
}

static Result attempt(LabSetup *setup, const char *answer)
{
    put_answer("student", setup->lab, answer);
    Error error;
    uint32_t changed;
    assert_ok(programs_reload(&setup->theirs, &changed, &error), error);
    return attempt_lab(setup, NULL);
}

typedef void TryAnswer(void *context, const char *answer, const char *expected);

static void try_wrong_answers(const char *name, TryAnswer *try_answer, void *context)
{
    Error error;
    char *answers = text_read("tests/lab/answers", name, &error);
    assert_ok(answers, error);
    uint32_t count = 0;
    for (char *answer = answers, *next; answer; answer = next, count++) {
        next = strstr(answer, "\n== ");
        if (next)
            *next++ = '\0';
        char *expected = format_text("%.*s", (int)strcspn(answer + 3, "\n"), answer + 3);
        try_answer(context, answer, expected);
        free(expected);
    }
    free(answers);
    assert_true(count >= 3);
}

static void try_in_setup(void *setup, const char *answer, const char *expected)
{
    const Result result = attempt(setup, answer);
    char *report = format_text("%s / %s / looks like %s", result.message.text, result.alone.text,
                               result.mistake.text);
    print_message("%s\n", report);
    assert_int_equal(result.outcome, LAB_FAILED);
    assert_contains(report, expected);
    free(report);
}

static void check_the_challenges_terms(LabSetup *setup, const Result *solution)
{
    assert_int_equal(count_of(setup->loaded->scene.objects), 100000);
    assert_int_equal(count_of(setup->loaded->scene.cameras), 100);
    Capabilities *can = &gpu_programs()->gl->can;
    if (!can->software)
        return;
    assert_contains(solution->note.text, "time is not graded");
    can->software = false;
    const Result timed = attempt(setup, "");
    can->software = true;
    assert_contains(timed.note.text, "ms of CPU");
}

static void the_check_tells_right_from_wrong(void **state)
{
    const Lab *lab = *state;
    LabSetup setup;
    Error error;
    Gl *gl = lab->scene ? gpu_programs()->gl : NULL;
    assert_ok(lab_setup_open(&setup, lab, scratch_path("student"), gl, &error), error);

    const Result starter = attempt(&setup, NULL);
    assert_int_equal(starter.outcome, LAB_FAILED);
    assert_null(strstr(starter.message.text, "error")); // it compiles
    const Result solution = attempt(&setup, "");
    const bool can_pass = lab != lab_find("materials") || gpu_can()->bindless;
    assert_ok(solution.outcome == (can_pass ? LAB_PASSED : LAB_SKIPPED), solution.message);

    char *name = format_text("%s.txt", lab->folder);
    try_wrong_answers(name, try_in_setup, &setup);
    free(name);
    if (lab == lab_find("challenge"))
        check_the_challenges_terms(&setup, &solution);
    lab_setup_close(&setup);
}

static Finished make_lab2(const char *folder)
{
    char *setting = format_text("DIR=%s", folder);
    const Finished run = os_run((const char *[]){"make", "lab2", setting, NULL}, 600);
    free(setting);
    return run;
}

// An expected text of NULL means that it passes.
static void expect_of_lab2(const char *folder, const char *expected)
{
    const Finished run = make_lab2(folder);
    assert_contains(run.errors, expected ? expected : "[  PASSED  ] 3 test(s)");
    assert_int_equal(run.status != 0, expected != NULL);
    free(run.output);
    free(run.errors);
}

static void try_in_c(void *context, const char *answer, const char *expected)
{
    (void)context;
    put_answer("in c", lab_find("2"), answer);
    expect_of_lab2(scratch_path("in c"), expected);
}

TEST(cmocka_tells_right_from_wrong_in_c)
{
    skip_unless(!ON_WINDOWS, "make");
    expect_of_lab2("tests/lab/format-1", NULL);
    try_in_c(NULL, NULL, "3 FAILED TEST(S)");
    try_wrong_answers("02-in-c.txt", try_in_c, NULL);
}

TEST(a_starter_is_its_solution_less_one_short_body)
{
    for (const Lab *const *lab = LABS; *lab; lab++)
        for (const LabFile *file = (*lab)->files; file->path; file++) {
            if (file->blank != BLANK_BODY)
                continue;
            char *hollow = solution_with_body(file, "");
            int lines = 0;
            for (const char *c = solution_text(file); *c; c++)
                lines += *c == '\n';
            for (const char *c = hollow; *c; c++)
                lines -= *c == '\n';
            assert_in_range(lines, 1, 30);
            assert_contains(hollow, "\n{\n}");
            free(hollow);
        }
}

int main(int count, char **arguments)
{
    struct CMUnitTest tests[LAB_COUNT + 2] = {
        cmocka_unit_test(a_starter_is_its_solution_less_one_short_body),
        cmocka_unit_test(cmocka_tells_right_from_wrong_in_c),
    };
    for (size_t i = 0; i < LAB_COUNT; i++)
        tests[2 + i] = (struct CMUnitTest){lab_name(LABS[i]), the_check_tells_right_from_wrong,
                                           .initial_state = (void *)LABS[i]};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

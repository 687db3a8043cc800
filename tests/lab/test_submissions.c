// `lab grade` finds the work, however it was handed in.
#include "support/cli.h"

#include <string.h>

#include "app/lab/starter.h"

static void hand_in(const char *folder)
{
    char *name = format_text("%s/09-barriers/barriers.h", folder);
    scratch_text(name, solution_text(&lab_find("barriers")->files[0]));
    free(name);
}

static void make_link(const char *name, const char *target)
{
    assert_int_equal(remove(scratch_text(name, "")), 0); // which leaves its folders
    skip_unless(make_symbolic_link(scratch_path(target), scratch_path(name)), "symbolic-links");
}

static const json_t *students_of(const Finished *run, size_t count)
{
    const json_t *students = json_object_get(output_json(run), "students");
    assert_int_equal(json_array_size(students), count);
    return students;
}

static void expect_row(const json_t *students, size_t index, const char *name, int passed,
                       const char *note)
{
    const json_t *row = json_array_get(students, index);
    assert_string_equal(json_string_value(json_object_get(row, "student")), name);
    assert_int_equal(number_in(row, "passed"), passed);
    const char *said = json_string_value(json_object_get(row, "note"));
    assert_string_equal(said ? said : "", note);
}

TEST(work_is_found_at_any_depth_and_litter_is_not)
{
    const char *const folders[] = {"deep/deep/a/Labs",          "deep/deep/b/homework 2",
                                   "deep/deep/c/c/labs",        "deep/deep/c/__MACOSX/c/labs",
                                   "deep/deep/c/.Trash/labs",   "deep/deep/b/tests/lab/format-1",
                                   "deep/deep/__MACOSX/a/Labs", "deep/__MACOSX/deep/a"};
    for (size_t i = 0; i < LENGTH(folders); i++)
        hand_in(folders[i]);
    scratch_text("deep/deep/a.zip", "");
    const json_t *students =
        students_of(onedraw("lab", "grade", scratch_path("deep/"), "--json"), 3);
    expect_row(students, 0, "a", 1, "");
    expect_row(students, 1, "b", 1, "");
    expect_row(students, 2, "c", 1, "");

    const char *b = scratch_path("deep/deep/b"), *c = scratch_path("deep/deep/c");
    students =
        students_of(onedraw("lab", "grade", b, c, scratch_path("deep/deep/__MACOSX"), "--json"), 2);
    expect_row(students, 0, b, 1, "");
    expect_row(students, 1, c, 1, "");
}

TEST(two_candidates_or_none_are_named_in_the_row)
{
    hand_in("doubt/a/=final");
    hand_in("doubt/a/old");
    scratch_text("doubt/b/labs.zip", "");
    scratch_text("doubt/c.tar.gz", "");
    hand_in("doubt/d/week 2");
    scratch_text("doubt/d/week 1/01-draw-calls/answers.txt", "");
    const char *class = scratch_path("doubt");
    const json_t *students = students_of(onedraw("lab", "grade", class, "--json"), 4);
    expect_row(students, 0, "a", 0, "2 candidates for the work: =final, old");
    expect_row(students, 1, "b", 0, "no labs found: unpack labs.zip");
    expect_row(students, 2, "c.tar.gz", 0, "no labs found: unpack this archive");
    expect_row(students, 3, "d", 1, "2 candidates for the work: week 1, week 2");
    assert_contains(onedraw("lab", "grade", class)->output,
                    ",\"2 candidates for the work: =final, old\"\n");
}

TEST(a_link_out_of_the_folder_is_not_the_students_work)
{
    hand_in("links/al");
    make_link("links/a/09-barriers/barriers.h", "links/al/09-barriers/barriers.h");
    make_link("links/b/09-barriers", "links/al/09-barriers");
    make_link("links/c/labs", "links/al");
    make_link("links/d", "links/al");
    hand_in("links/e/work");
    make_link("links/e/work/loop", "links/e");
    const json_t *students =
        students_of(onedraw("lab", "grade", scratch_path("links"), "--json"), 6);
    const char *out = "09-barriers/barriers.h leads out of the student's folder by a link";
    expect_row(students, 0, "a", 0, out);
    expect_row(students, 1, "al", 1, "");
    expect_row(students, 2, "b", 0, out);
    expect_row(students, 3, "c", 0,
               "no labs found: labs leads out of the student's folder by a link");
    expect_row(students, 4, "d", 0, "no labs found: a link to another's folder");
    expect_row(students, 5, "e", 1, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_is_found_at_any_depth_and_litter_is_not),
        cmocka_unit_test(two_candidates_or_none_are_named_in_the_row),
        cmocka_unit_test(a_link_out_of_the_folder_is_not_the_students_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The library as `make install` leaves it, seen through the compiler and the linker.
#include "base/os.h"
#include "support/test.h"

// The script finds the installed tree in $1 and a scratch file's path in $2.
static void assert_prints_nothing(const char *script)
{
    const Finished run = os_run((const char *[]){"bash", "-euo", "pipefail", "-c", script, "bash",
                                                 STAGE, scratch_path("out"), NULL},
                                120);
    if (run.status != 0 || *run.output)
        stop_test("%s\nended with %d: %s%s", script, run.status, run.output, run.errors);
    free(run.output);
    free(run.errors);
}

TEST(both_libraries_export_the_functions_of_the_header_and_nothing_else)
{
    assert_prints_nothing(
        "grep -oP '\\bod_\\w+(?=\\()' $1/include/onedraw.h | sort -u > $2;"
        "nm -j --defined-only --dynamic $1/lib/libonedraw.so | sort | diff $2 -;"
        "nm -j --defined-only --extern-only $1/lib/libonedraw.a | sort | diff $2 -");
}

TEST(the_shared_library_needs_no_window_or_file_library)
{
    assert_prints_nothing(
        "objdump -p $1/lib/libonedraw.so | awk '$1 == \"NEEDED\" && "
        "$2 !~ /^(lib(meshoptimizer|metis|zstd|m|c|pthread|asan|ubsan)\\.so|ld-)/'");
}

TEST(the_libraries_hold_the_shaders_and_no_other_files)
{
    assert_prints_nothing("strings $1/lib/libonedraw.so > $2; grep -q '^glsl/' $2;"
                          "awk '/^(assets|docs)\\//' $2");
}

TEST(the_header_is_strict_c99_and_cpp)
{
    assert_prints_nothing("strict='-fsyntax-only -pedantic-errors -Wall -Wextra -Werror';"
                          "cc -x c -std=c99 $strict $1/include/onedraw.h;"
                          "c++ -x c++ -std=c++11 $strict $1/include/onedraw.h");
}

// This host defines names that the library has inside it too.
TEST(a_program_links_either_library_with_the_flags_from_pkg_config)
{
    scratch_text("out.c", "#include <onedraw.h>\n"
                          "int gladLoadGL, stbds_arrgrowf, allocate;\n"
                          "int main(void) { OdError error; return od_create(NULL, &error) ||\n"
                          "    error.code != OD_ERROR_INVALID_ARGUMENT; }\n");
    assert_prints_nothing(
        "export PKG_CONFIG_PATH=$1/lib/pkgconfig; flags=$(pkg-config --cflags onedraw);"
        "build() { " COMPILE " $flags \"$@\"; };"
        "build $2.c $(pkg-config --libs onedraw) -o $2; LD_LIBRARY_PATH=$1/lib $2;"
        "objdump -p $2 | grep -P 'NEEDED +libonedraw\\.so\\.\\d+$' > /dev/null;"
        "build $2.c $(pkg-config --libs --static onedraw | sed 's/-lonedraw/-l:libonedraw.a/') -o "
        "$2;"
        "$2");
}

TEST(the_library_includes_nothing_of_the_program)
{
    assert_prints_nothing("find src/lib src/base -type f -exec "
                          "awk '/#include.*[\"<\\/]app\\// { print FILENAME \": \" $0 }' {} +");
}

// Prints the nth C program of the page.
#define PROGRAM(n) "awk '/^```/ { on = /```c/ && ++seen == " #n "; next } on' docs/embedding.md"

TEST(the_minimal_program_of_the_docs_builds)
{
    assert_prints_nothing(
        PROGRAM(1) " > $2.c; export PKG_CONFIG_PATH=$1/lib/pkgconfig;" COMPILE
                   " -Wall -Werror $2.c $(pkg-config --cflags --libs onedraw) -lglfw -o $2");
}

TEST(the_layout_code_runs_alone_as_the_docs_say)
{
    assert_prints_nothing(
        "mkdir $2.d; cp -r --parents src/lib/layout src/lib/scene src/base glsl/shared "
        "$2.d;" PROGRAM(2) " > $2.d/main.c; cd $2.d; rm src/base/embedded.c src/base/os_windows.c;"
                           "cc -std=c11 -D_POSIX_C_SOURCE=200809L -DBUILDER_HASH='\"1\"' -Isrc "
                           "-Iglsl main.c $(find src -name '*.c') "
                           "-lmeshoptimizer -lmetis -lzstd -lm -pthread; ./a.out | diff - <(echo "
                           "'3 indices in 1 "
                           "batches')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_libraries_export_the_functions_of_the_header_and_nothing_else),
        cmocka_unit_test(the_shared_library_needs_no_window_or_file_library),
        cmocka_unit_test(the_libraries_hold_the_shaders_and_no_other_files),
        cmocka_unit_test(the_header_is_strict_c99_and_cpp),
        cmocka_unit_test(a_program_links_either_library_with_the_flags_from_pkg_config),
        cmocka_unit_test(the_library_includes_nothing_of_the_program),
        cmocka_unit_test(the_minimal_program_of_the_docs_builds),
        cmocka_unit_test(the_layout_code_runs_alone_as_the_docs_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

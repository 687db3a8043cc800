// Lab 2's part in C. `make test` runs it on the renderer's own files, and `make lab2` on a
// student's. It needs no GPU: two of GL's functions are replaced by ones that take notes.
#include "support/test.h"

#include <string.h>

#include "lib/passes/one_call.h"

#define RECORD(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name

#ifdef STUDENT
#include "commands.h"
#else
#include "shared/commands.h"
#endif

enum { COMMANDS = 7, COUNTERS = 9, ROOM = 50, COUNT_OFFSET = 8, COMMAND_BYTES = 20 };

typedef struct {
    GLuint indirect_buffer, parameter_buffer;
    GLenum mode, type;
    const void *indirect;
    GLintptr drawcount;
    GLsizei maxdrawcount, stride;
} Call;

static Call bound, made;
static int calls;

static void GLAD_API_PTR bind_buffer(GLenum target, GLuint buffer)
{
    if (target == GL_DRAW_INDIRECT_BUFFER)
        bound.indirect_buffer = buffer;
    if (target == GL_PARAMETER_BUFFER)
        bound.parameter_buffer = buffer;
}

static void GLAD_API_PTR multi_draw(GLenum mode, GLenum type, const void *indirect,
                                    GLintptr drawcount, GLsizei maxdrawcount, GLsizei stride)
{
    made = (Call){bound.indirect_buffer,
                  bound.parameter_buffer,
                  mode,
                  type,
                  indirect,
                  drawcount,
                  maxdrawcount,
                  stride};
    calls++;
}

static void require(bool holds, const char *otherwise)
{
    if (!holds)
        stop_test("%s", otherwise);
}

TEST(the_fields_lie_where_opengl_reads_them)
{
    require(sizeof(DrawElementsCommand) == COMMAND_BYTES, "a command is five fields of 32 bits");
    require(offsetof(DrawElementsCommand, index_count) == 0, "index_count is not at byte 0");
    require(offsetof(DrawElementsCommand, instance_count) == 4, "instance_count is not at byte 4");
    require(offsetof(DrawElementsCommand, first_index) == 8, "first_index is not at byte 8");
    require(offsetof(DrawElementsCommand, base_vertex) == 12, "base_vertex is not at byte 12");
    require(offsetof(DrawElementsCommand, base_instance) == 16, "base_instance is not at byte 16");
}

TEST(only_the_base_vertex_is_signed)
{
    DrawElementsCommand command;
    memset(&command, 0xff, sizeof command);
    require((double)command.base_vertex == -1, "base_vertex is a signed integer");
    require((double)command.index_count > 0 && (double)command.instance_count > 0 &&
                (double)command.first_index > 0 && (double)command.base_instance > 0,
            "every field but base_vertex is an unsigned integer");
}

TEST(one_call_draws_what_the_gpu_counted)
{
    glBindBuffer = bind_buffer;
    glMultiDrawElementsIndirectCount = glMultiDrawElementsIndirectCountARB = multi_draw;
    one_call(COMMANDS, (size_t)ROOM * COMMAND_BYTES, COUNTERS, COUNT_OFFSET);

    require(calls == 1, "call glMultiDrawElementsIndirectCount, once");
    require(made.indirect_buffer == COMMANDS, "first bind `commands` to GL_DRAW_INDIRECT_BUFFER");
    require(made.parameter_buffer == COUNTERS, "first bind `counters` to GL_PARAMETER_BUFFER");
    require(made.mode == GL_TRIANGLES, "the mode is not GL_TRIANGLES");
    require(made.type == GL_UNSIGNED_INT, "the type is that of the indices, which have 32 bits");
    require(!made.indirect, "`indirect` is an offset, and the commands start at byte 0");
    require(made.drawcount == COUNT_OFFSET,
            "`drawcount` is no count: it is the count's byte offset");
    require(made.maxdrawcount == ROOM, "`maxdrawcount` is how many commands fit, not their bytes");
    require(made.stride == COMMAND_BYTES || made.stride == 0,
            "the stride is the bytes from one command to the next");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fields_lie_where_opengl_reads_them),
        cmocka_unit_test(only_the_base_vertex_is_signed),
        cmocka_unit_test(one_call_draws_what_the_gpu_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

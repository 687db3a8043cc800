// Holds every record in glsl/shared against the driver's own idea of its layout.
#include "support/gpu.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"

typedef struct {
    const char *name;
    size_t size, alignment;
} Type;

#define TYPE(name)                                                                                 \
    {                                                                                              \
#name, sizeof(name), _Alignof(name)                                                        \
    }

// A record that is missing here fails the test.
static const Type TYPES[] = {
    TYPE(float),
    TYPE(uint32_t),
    TYPE(int32_t),
    TYPE(vec2s),
    TYPE(vec3s),
    TYPE(vec4s),
    TYPE(uvec4s),
    TYPE(mat4s),
    TYPE(GpuRig),
    TYPE(GpuTrack),
    TYPE(GpuSample),
    TYPE(GpuLink),
    TYPE(GpuJoint),
    TYPE(GpuMover),
    TYPE(GpuCluster),
    TYPE(GpuNode),
    TYPE(GpuArrival),
    TYPE(GpuBatchClusters),
    TYPE(GpuClusteredInstance),
    TYPE(GpuSpan),
    TYPE(GpuTask),
    TYPE(GpuClusterCounters),
    TYPE(GpuClusterLimits),
    TYPE(GpuClusterPolicy),
    TYPE(DrawArraysCommand),
    TYPE(DrawElementsCommand),
    TYPE(DispatchCommand),
    TYPE(GpuVertex),
    TYPE(GpuObject),
    TYPE(GpuModel),
    TYPE(GpuBatch),
    TYPE(GpuGroup),
    TYPE(GpuView),
    TYPE(GpuList),
    TYPE(GpuSurvivor),
    TYPE(GpuRange),
    TYPE(GpuCounters),
    TYPE(GpuStatistics),
    TYPE(GpuPixelPack),
    TYPE(GpuLooseList),
    TYPE(GpuCascadeViews),
    TYPE(GpuSlot),
    TYPE(GpuSortSpace),
    TYPE(GpuExplanation),
    TYPE(GpuFrozenView),
    TYPE(GpuSky),
    TYPE(GpuLighting),
    TYPE(GpuLight),
    TYPE(GpuPlacedLight),
    TYPE(GpuMap),
    TYPE(GpuMaterial),
    TYPE(GpuPyramidView),
    TYPE(GpuShadows),
    TYPE(GpuCascade),
    TYPE(GpuSlice),
    TYPE(GpuCasterRun),
    TYPE(GpuCasterBlock),
    TYPE(GpuPicture),
    TYPE(GpuHistory),
    TYPE(GpuLastPlace),
};

static const Type *type_named(const char *name)
{
    for (size_t i = 0; i < LENGTH(TYPES); i++)
        if (strcmp(TYPES[i].name, name) == 0)
            return &TYPES[i];
    stop_test("add %s to TYPES", name);
}

static const char *find_embedded(const char *text)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (strncmp(file->path, "glsl/", 5) == 0 && strstr(file->data, text))
            return strstr(file->data, text);
    return NULL;
}

// A number, or the name of a #define.
static size_t array_length(const char *text)
{
    char definition[96];
    snprintf(definition, sizeof definition, "#define %s ", text);
    const char *defined = find_embedded(definition);
    return strtoul(defined ? defined + strlen(definition) : text, NULL, 10);
}

static GLint property(GLuint program, GLuint variable, GLenum name)
{
    GLint value = -1;
    glGetProgramResourceiv(program, GL_BUFFER_VARIABLE, variable, 1, &name, 1, NULL, &value);
    return value;
}

// The variable with the least offset whose name is `field`, or an element or member of it.
static GLuint first_variable(GLuint program, const char *field)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, GL_BUFFER_VARIABLE, GL_ACTIVE_RESOURCES, &count);
    GLuint first = GL_INVALID_INDEX;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[128];
        glGetProgramResourceName(program, GL_BUFFER_VARIABLE, i, sizeof name, NULL, name);
        const char *rest = name + strlen("records[0].");
        if (strncmp(rest, field, strlen(field)) == 0 && strchr(".[", rest[strlen(field)]) &&
            (first == GL_INVALID_INDEX ||
             property(program, i, GL_OFFSET) < property(program, first, GL_OFFSET)))
            first = i;
    }
    if (first == GL_INVALID_INDEX)
        stop_test("the driver knows no field %s", field);
    return first;
}

static GLuint program_with_block(Programs *programs, const char *header, const char *record,
                                 const char *packing)
{
    char *text =
        format_text("#include \"%s\"\nlayout(local_size_x = 1) in;\n"
                    "layout(%s, binding = 0) buffer Block { %s records[]; };\n"
                    "void main() { records[gl_WorkGroupID.x] = records[gl_WorkGroupID.y]; }\n",
                    header, packing, record);
    scratch_text("probe.comp", text);
    programs->places.folder = scratch_path("");
    free(text);
    const Program *program = programs_get(programs, &(ProgramName){{"probe.comp"}, {0}});
    Error error;
    assert_ok(gl_check(programs->gl, &error), error);
    return program->name;
}

// Lays the fields out as C does, each at the next multiple of its alignment.
static void check_record(const char *header, const char *record, const char *fields,
                         const char *packing)
{
    Programs programs = {.gl = gpu_programs()->gl};
    const GLuint program = program_with_block(&programs, header, record, packing);
    size_t offset = 0;
    for (const char *line = fields; strncmp(line, "\n};", 3) != 0; line = strchr(line + 1, '\n')) {
        char type_name[64], field[64], length[64] = "1";
        if (sscanf(line, " %63[A-Za-z0-9_] %63[a-z0-9_][%63[^]]", type_name, field, length) < 2 ||
            line[1] != ' ')
            continue;
        const Type *type = type_named(type_name);
        offset = (offset + type->alignment - 1) / type->alignment * type->alignment;
        const GLuint variable = first_variable(program, field);
        if ((size_t)property(program, variable, GL_OFFSET) != offset)
            stop_test("%s.%s is at %zu in C and at %d in %s", record, field, offset,
                      property(program, variable, GL_OFFSET), packing);
        if ((size_t)property(program, variable, GL_TOP_LEVEL_ARRAY_STRIDE) !=
            type_named(record)->size)
            stop_test("%s has %zu bytes in C and %d in %s", record, type_named(record)->size,
                      property(program, variable, GL_TOP_LEVEL_ARRAY_STRIDE), packing);
        offset += type->size * array_length(length);
    }
    const Type *whole = type_named(record);
    assert_int_equal((offset + whole->alignment - 1) / whole->alignment * whole->alignment,
                     whole->size);
    programs_free(&programs);
}

TEST(every_shared_record_lies_in_glsl_as_it_does_in_c)
{
    size_t checked = 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, "glsl/shared/", 12) != 0)
            continue;
        for (const char *at = file->data; (at = strstr(at, "\nRECORD(")); at++, checked++) {
            char record[64], as_uniform[96];
            assert_int_equal(sscanf(at, "\nRECORD(%63[^)]", record), 1);
            const char *fields = strchr(strchr(at, '{'), '\n');
            check_record(file->path + 5, record, fields, "std430");
            snprintf(as_uniform, sizeof as_uniform, "Block { %s ", record);
            if (find_embedded(as_uniform))
                check_record(file->path + 5, record, fields, "std140");
        }
    }
    assert_int_equal(checked, LENGTH(TYPES) - 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shared_record_lies_in_glsl_as_it_does_in_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

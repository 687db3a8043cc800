#include "gl/programs.h"

#include <string.h>

#include "base/memory.h"
#include "base/os.h"

enum { GL_MESH_SHADER = 0x9559, GL_TASK_SHADER = 0x955a }; // the same in NV and EXT

enum { LOG_BYTES = 4096 };

struct Program {
    ProgramName name; // owns its defines
    GLuint good;      // the last version that linked
    Source sources[MAX_STAGES];
    uint64_t stamp; // of the files on disk
    bool is_behind; // those files: the last reload failed
    Error error;
};

static GLenum stage_of(const char *path)
{
    static const struct {
        const char *ending;
        GLenum stage;
    } STAGES[] = {{".vert", GL_VERTEX_SHADER},
                  {".frag", GL_FRAGMENT_SHADER},
                  {".task", GL_TASK_SHADER},
                  {".mesh", GL_MESH_SHADER}};
    for (size_t i = 0; i < LENGTH(STAGES); i++)
        if (strcmp(strrchr(path, '.'), STAGES[i].ending) == 0)
            return STAGES[i].stage;
    return GL_COMPUTE_SHADER;
}

static uint64_t stamp_of(const Programs *programs, const Program *program)
{
    uint64_t stamp = 0;
    for (int stage = 0; stage < MAX_STAGES; stage++)
        for (uint32_t i = 0; i < count_of(program->sources[stage].paths); i++) {
            char *file = source_file_on_disk(&programs->places, program->sources[stage].paths[i]);
            stamp = stamp * 31 + (file ? os_file_stamp(file) : 0);
            free(file);
        }
    return stamp;
}

static bool expand(const Programs *programs, Program *program)
{
    const ProgramName *name = &program->name;
    bool ok = true;
    for (int i = 0; ok && i < MAX_STAGES && name->stages[i]; i++) {
        source_free(&program->sources[i]);
        ok = source_expand(&program->sources[i], &programs->places, programs->gl->can.version,
                           name->stages[i], name->defines, &program->error);
    }
    program->stamp = stamp_of(programs, program);
    return ok;
}

static bool attach_stage(Program *program, int stage, GLuint to)
{
    const GLuint shader = glCreateShader(stage_of(program->name.stages[stage]));
    glShaderSource(shader, 1, (const char *[]){program->sources[stage].text}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_BYTES] = ""; // a lost context writes nothing
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        source_explain(&program->sources[stage], log, &program->error);
    }
    glAttachShader(to, shader);
    glDeleteShader(shader); // it lives as long as the program
    return compiled;
}

static bool link_stages(Program *program, GLuint fresh)
{
    for (int i = 0; i < MAX_STAGES && program->name.stages[i]; i++)
        if (!attach_stage(program, i, fresh))
            return false;
    glLinkProgram(fresh);
    GLint linked = 0;
    glGetProgramiv(fresh, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_BYTES] = "";
        glGetProgramInfoLog(fresh, sizeof log, NULL, log);
        error_set(&program->error, "glsl/%s does not link: %s", program->name.stages[0], log);
    }
    return linked;
}

// A failure keeps the last good version.
static bool compile(const Programs *programs, Program *program)
{
    if (!expand(programs, program))
        return false;
    const GLuint fresh = glCreateProgram();
    glObjectLabel(GL_PROGRAM, fresh, -1, program->name.stages[0]);
    const bool ok = link_stages(program, fresh);
    glDeleteProgram(ok ? program->good : fresh);
    if (ok)
        program->good = fresh;
    return ok;
}

static bool is_named(const Program *program, const ProgramName *name)
{
    for (int i = 0; i < MAX_STAGES; i++) {
        const char *a = program->name.stages[i], *b = name->stages[i];
        if (a != b && (!a || !b || strcmp(a, b) != 0))
            return false;
    }
    return strcmp(program->name.defines, name->defines ? name->defines : "") == 0;
}

static Program *find_or_compile(Programs *programs, const ProgramName *name)
{
    for (uint32_t i = 0; i < count_of(programs->cache); i++)
        if (is_named(&programs->cache[i], name))
            return &programs->cache[i];
    Program *program = arraddnptr(programs->cache, 1);
    *program = (Program){.name = *name};
    program->name.defines = format_text("%s", name->defines ? name->defines : "");
    compile(programs, program);
    return program;
}

GLuint programs_get(Programs *programs, const ProgramName *name)
{
    Program *program = find_or_compile(programs, name);
    if (!program->good)
        gl_fail(programs->gl, &program->error);
    return gl_has_fault(programs->gl) ? 0 : program->good;
}

bool programs_reload(Programs *programs, uint32_t *changed, Error *error)
{
    bool ok = true;
    *changed = 0;
    for (uint32_t i = 0; i < count_of(programs->cache); i++) {
        Program *program = &programs->cache[i];
        if (stamp_of(programs, program) != program->stamp) {
            ++*changed;
            program->is_behind = !compile(programs, program);
        }
        if (program->is_behind) {
            *error = program->error;
            ok = false;
        }
    }
    return ok;
}

void programs_free(Programs *programs)
{
    glUseProgram(0);
    for (uint32_t i = 0; i < count_of(programs->cache); i++) {
        Program *program = &programs->cache[i];
        glDeleteProgram(program->good);
        free((char *)program->name.defines);
        for (int stage = 0; stage < MAX_STAGES; stage++)
            source_free(&program->sources[stage]);
    }
    arrfree(programs->cache);
}

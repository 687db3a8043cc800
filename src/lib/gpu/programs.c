#include "lib/gpu/programs.h"

#include <string.h>

#include "base/memory.h"
#include "base/os.h"

enum { GL_MESH_SHADER = 0x9559, GL_TASK_SHADER = 0x955a }; // the same in NV and EXT

struct CachedProgram {
    ProgramName name;
    Program good;   // the last version that linked
    GLuint pending; // handed to the driver, and not yet asked about
    GLuint shaders[MAX_STAGES];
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

static uint64_t stamp_of(const Programs *programs, const CachedProgram *program)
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

static void start_compiling(const Programs *programs, CachedProgram *program)
{
    const ProgramName *name = &program->name;
    bool expanded = true;
    for (int i = 0; expanded && i < MAX_STAGES && name->stages[i]; i++) {
        source_free(&program->sources[i]);
        expanded = source_expand(&program->sources[i], &programs->places, programs->gl->can.version,
                                 name->stages[i], name->variant, &program->error);
    }
    program->stamp = stamp_of(programs, program);
    if (!expanded)
        return;

    program->pending = glCreateProgram();
    glObjectLabel(GL_PROGRAM, program->pending, -1, name->stages[0]);
    for (int i = 0; i < MAX_STAGES && name->stages[i]; i++) {
        const GLuint shader = program->shaders[i] = glCreateShader(stage_of(name->stages[i]));
        glShaderSource(shader, 1, (const char *[]){program->sources[i].text}, NULL);
        glCompileShader(shader);
        glAttachShader(program->pending, shader);
        glDeleteShader(shader); // it lives as long as the program
    }
    glLinkProgram(program->pending);
}

static void explain_failure(CachedProgram *program)
{
    char log[4096] = ""; // a lost context writes nothing
    for (int i = 0; i < MAX_STAGES && program->name.stages[i]; i++) {
        GLint compiled = 0;
        glGetShaderiv(program->shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            glGetShaderInfoLog(program->shaders[i], sizeof log, NULL, log);
            source_explain(&program->sources[i], log, &program->error);
            return;
        }
    }
    glGetProgramInfoLog(program->pending, sizeof log, NULL, log);
    error_set(&program->error, "glsl/%s does not link: %s", program->name.stages[0], log);
}

static bool finish_compiling(const Programs *programs, CachedProgram *program)
{
    if (!program->pending)
        return false;
    GLint linked = 0;
    glGetProgramiv(program->pending, GL_LINK_STATUS, &linked);
    if (!linked)
        explain_failure(program);
    Program reflected;
    const bool ok = linked && (program_reflect(&reflected, program->pending, &programs->gl->can,
                                               &program->error) ||
                               failure_in(&program->error, "glsl/%s", program->name.stages[0]));
    glDeleteProgram(ok ? program->good.name : program->pending);
    if (ok)
        program->good = reflected;
    program->pending = 0;
    return ok;
}

static bool is_named(const CachedProgram *program, const ProgramName *name)
{
    if (memcmp(&program->name.variant, &name->variant, sizeof name->variant) != 0)
        return false;
    for (int i = 0; i < MAX_STAGES; i++) {
        const char *a = program->name.stages[i], *b = name->stages[i];
        if (a != b && (!a || !b || strcmp(a, b) != 0))
            return false;
    }
    return true;
}

static CachedProgram *find_or_start(Programs *programs, const ProgramName *name)
{
    for (uint32_t i = 0; i < count_of(programs->cache); i++)
        if (is_named(&programs->cache[i], name))
            return &programs->cache[i];
    CachedProgram *program = arraddnptr(programs->cache, 1);
    *program = (CachedProgram){.name = *name};
    start_compiling(programs, program);
    return program;
}

void programs_prepare(Programs *programs, const ProgramName *name)
{
    find_or_start(programs, name);
}

bool programs_finish_one(Programs *programs)
{
    for (uint32_t i = 0; i < count_of(programs->cache); i++)
        if (programs->cache[i].pending) {
            finish_compiling(programs, &programs->cache[i]);
            return true;
        }
    return false;
}

const Program *programs_get(Programs *programs, const ProgramName *name)
{
    CachedProgram *program = find_or_start(programs, name);
    finish_compiling(programs, program);
    if (!program->good.name)
        gl_fail(programs->gl, &program->error);
    return gl_has_fault(programs->gl) ? NULL : &program->good;
}

bool programs_reload(Programs *programs, uint32_t *changed, Error *error)
{
    bool ok = true;
    *changed = 0;
    for (uint32_t i = 0; i < count_of(programs->cache); i++) {
        CachedProgram *program = &programs->cache[i];
        if (stamp_of(programs, program) != program->stamp) {
            ++*changed;
            finish_compiling(programs, program);
            start_compiling(programs, program);
            program->is_behind = !finish_compiling(programs, program);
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
    if (programs->gl->is_ours) // else the program in use is the host's
        glUseProgram(0);
    for (uint32_t i = 0; i < count_of(programs->cache); i++) {
        CachedProgram *program = &programs->cache[i];
        glDeleteProgram(program->good.name);
        glDeleteProgram(program->pending);
        for (int stage = 0; stage < MAX_STAGES; stage++)
            source_free(&program->sources[stage]);
    }
    arrfree(programs->cache);
}

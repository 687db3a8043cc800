#include "app/bench/machine.h"

#include "app/bench/spread.h"
#include "base/memory.h"
#include "base/os.h"
#include "lib/passes/target.h"

enum { SIDE = 256, TRIANGLES_AN_INSTANCE = 1024, RUNS = 5, LONGEST_RUN = 1 << 20 }; // as speck.vert

static const double RUN_SECONDS = 0.004; // long beside a flush, short beside a watchdog

typedef struct {
    Gpu gpu;
    Target target;
    GLuint vertex_array, indices, textures[2];
} Rig;

typedef void Submit(const Rig *rig, uint32_t count);

static void submit_plain(const Rig *rig, uint32_t count)
{
    (void)rig;
    for (uint32_t i = 0; i < count; i++)
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, NULL);
}

static void submit_with_changes(const Rig *rig, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        glBindTextureUnit(0, rig->textures[i % 2]);
        glUniform1f(0, (float)(i % 2));
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, NULL);
    }
}

static void submit_instances(const Rig *rig, uint32_t count)
{
    (void)rig;
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3 * TRIANGLES_AN_INSTANCE, (GLsizei)count);
}

static CallCost time_run(const Rig *rig, Submit *submit, uint32_t count)
{
    const double start = os_seconds();
    submit(rig, count);
    const double submitted = os_seconds();
    glFinish();
    return (CallCost){(submitted - start) * 1e6 / count, (os_seconds() - start) * 1e6 / count};
}

// Of one item: the median of a few runs, once they are long enough.
static CallCost cost_of(const Rig *rig, Submit *submit)
{
    uint32_t count = 4;
    time_run(rig, submit, count); // a driver may compile at the first draw
    while (count < LONGEST_RUN &&
           time_run(rig, submit, count).finished_us * count < RUN_SECONDS * 1e6)
        count *= 2;
    count = MAX(count, 64); // one stall must not leave the runs too short to mean anything
    double cpu[RUNS], finished[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const CallCost cost = time_run(rig, submit, count);
        cpu[run] = cost.cpu_us;
        finished[run] = cost.finished_us;
    }
    return (CallCost){spread_of(cpu, RUNS).median, spread_of(finished, RUNS).median};
}

static void rig_up(Rig *rig)
{
    glCreateBuffers(1, &rig->indices);
    glNamedBufferStorage(rig->indices, 3 * sizeof(uint32_t), (uint32_t[]){0, 1, 2}, 0);
    glCreateVertexArrays(1, &rig->vertex_array);
    glVertexArrayElementBuffer(rig->vertex_array, rig->indices);
    glBindVertexArray(rig->vertex_array);
    glCreateTextures(GL_TEXTURE_2D, LENGTH(rig->textures), rig->textures);
    for (size_t i = 0; i < LENGTH(rig->textures); i++)
        glTextureStorage2D(rig->textures[i], 1, GL_RGBA8, 1, 1);
    glBindTextureUnit(0, rig->textures[0]);
    glBindSampler(0, 0);
    target_framebuffer(&rig->gpu, rig->target);
    glViewport(0, 0, SIDE, SIDE);
    glDisable(GL_DEPTH_TEST);
}

static void rig_free(Rig *rig)
{
    glDeleteTextures(LENGTH(rig->textures), rig->textures);
    glDeleteVertexArrays(1, &rig->vertex_array);
    glDeleteBuffers(1, &rig->indices);
    gpu_destroy(&rig->gpu);
}

bool machine_measure(Machine *machine, Programs *programs, Error *error)
{
    if (machine->is_measured)
        return true;
    Rig rig = {.gpu.gl = programs->gl};
    const Program *program =
        programs_get(programs, &(ProgramName){{"bench/speck.vert", "bench/speck.frag"}, {0}});
    glUseProgram(program ? program->name : 0);
    rig.target = target_create(&rig.gpu);
    if (!gl_check(programs->gl, error) || !target_resize(&rig.gpu, rig.target, SIDE, SIDE, error))
        return false;
    rig_up(&rig);
    *machine = (Machine){.is_measured = true};
    machine->triangles_a_second =
        TRIANGLES_AN_INSTANCE * 1e6 / cost_of(&rig, submit_instances).finished_us;
    machine->plain = cost_of(&rig, submit_plain);
    machine->changed_state = cost_of(&rig, submit_with_changes);
    rig_free(&rig);
    return gl_check(programs->gl, error);
}

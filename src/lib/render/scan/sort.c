#include "lib/render/scan/sort.h"

#include "lib/render/compute.h"
#include "lib/render/scan/prefix_sum.h"

static void run_on_digit(Renderer *r, const char *shader, uint32_t first_bit, uint32_t blocks)
{
    use_compute(r, shader, NULL);
    glUniform1i(0, (GLint)first_bit);
    glDispatchCompute(blocks, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void sort_survivors(Renderer *r, uint32_t capacity, uint32_t key_bits)
{
    const uint32_t blocks = scan_blocks(r, capacity);
    buffer_reserve(&r->buffers, BUFFER_SORT_SPARE, "half-sorted survivors",
                   capacity * sizeof(GpuSurvivor));
    GLuint from = r->buffers.storage[BUFFER_SURVIVORS], to = r->buffers.storage[BUFFER_SORT_SPARE];
    // Only an even number of rounds ends in the list that it began in.
    for (uint32_t bit = 0; bit < key_bits || bit / RADIX_BITS % 2 == 1; bit += RADIX_BITS) {
        run_on_digit(r, "scan/count_digits.comp", bit, blocks);
        run_on_digit(r, "scan/move_by_digit.comp", bit, blocks);
        const GLuint sorted = to;
        to = from;
        from = sorted;
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_SURVIVORS, from);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_SORT_SPARE, to);
    }
}

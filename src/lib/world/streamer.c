#include "lib/world/streamer.h"

#include <string.h>

#include "base/escape.h"
#include "base/parallel.h"
#include "lib/gpu/pass.h"

enum {
    UPLOAD_BYTES = 2 << 20, // at once, and so in a frame that does not wait
    BATCH_UNITS = UPLOAD_BYTES / PAGE_UNIT_BYTES * 7 / 8,
    AWAITED_BATCH_UNITS = 16 * BATCH_UNITS,
    FIRST_UNITS = (256 << 10) / PAGE_UNIT_BYTES, // of a new mesh
    PAGES_A_JOB = 8
};

void streamer_create(Streamer *streamer, Gpu *gpu, Buffer *nodes)
{
    *streamer =
        (Streamer){.pages = buffer_create(gpu, "Pages", "pages",
                                          BUFFER_DEFINES_PAGES | BUFFER_STARTS_UNDEFINED),
                   .nodes = nodes,
                   .arrivals = buffer_create(gpu, "Arrivals", "arriving pages", BUFFER_CPU_WRITES)};
}

static void join_reader(Streamer *streamer)
{
    if (streamer->reader)
        os_thread_join(streamer->reader);
    streamer->reader = NULL;
}

static void drop_batch(Streamer *streamer)
{
    join_reader(streamer);
    for (uint32_t i = 0; i < count_of(streamer->batch); i++)
        arrfree(streamer->batch[i].words);
    arrfree(streamer->batch);
    streamer->is_starved = false;
}

void streamer_destroy(Streamer *streamer)
{
    drop_batch(streamer);
    residency_free(&streamer->residency);
}

void streamer_add(Streamer *streamer, WoundPages pages)
{
    residency_add(&streamer->residency, pages, FIRST_UNITS);
    streamer->has_new_meshes = true;
}

void streamer_remove(Streamer *streamer, const PagedMesh *mesh)
{
    if (!mesh)
        return;
    drop_batch(streamer);
    residency_remove(&streamer->residency, mesh);
    streamer->is_too_full = false;
}

static void read_some(void *context, uint32_t job)
{
    PageRequest *batch = context;
    PageContent *scratch = reallocate(NULL, sizeof *scratch);
    for (uint32_t i = job * PAGES_A_JOB; i < MIN((job + 1) * PAGES_A_JOB, count_of(batch)); i++)
        batch[i].words =
            pack_page(&batch[i].pages, batch[i].node - batch[i].pages.first_node, scratch);
    free(scratch);
}

static void read_all(void *batch)
{
    parallel_for(divide_rounding_up(count_of((PageRequest *)batch), PAGES_A_JOB), read_some, batch);
}

static void read_batch(void *context)
{
    Streamer *streamer = context;
    escape_caught(read_all, streamer->batch); // without memory, a page counts as unreadable
    streamer->is_read = true;
}

// What one dispatch of virtual/install.comp takes. The arrays are stb_ds arrays.
typedef struct {
    GpuArrival *arrivals;
    uint32_t *words;
} Upload;

static void make_room(Streamer *streamer, Gpu *gpu, uint64_t units)
{
    buffer_grow_within(gpu, streamer->pages, units * PAGE_UNIT_BYTES,
                       (size_t)streamer->residency.capacity * PAGE_UNIT_BYTES);
}

static void send(Streamer *streamer, Gpu *gpu, Upload *upload)
{
    const uint32_t count = count_of(upload->arrivals);
    if (count == 0)
        return;
    make_room(streamer, gpu, streamer->residency.pool.end);
    const size_t bytes = bytes_of(upload->words) + bytes_of(upload->arrivals);
    buffer_reserve(gpu, streamer->arrivals, MAX(bytes, MIN(UPLOAD_BYTES, streamer->pages->bytes)));
    buffer_write(gpu, streamer->arrivals, 0, CONTENTS(upload->arrivals));
    buffer_write(gpu, streamer->arrivals, bytes_of(upload->arrivals), CONTENTS(upload->words));
    if (!gl_has_fault(gpu->gl))
        run_pass(gpu, &(Pass){.shaders = {"virtual/install.comp"},
                              .reads = {streamer->arrivals},
                              .writes = {streamer->pages, streamer->nodes},
                              .parameters = {count},
                              .groups = dispatch_for(count, 1)});
    arrsetlen(upload->arrivals, 0);
    arrsetlen(upload->words, 0);
}

// The work groups of one dispatch run in any order, so it must not bring and evict the same page.
static void add_eviction(Streamer *streamer, Gpu *gpu, Upload *upload, uint32_t node)
{
    for (uint32_t i = 0; count_of(upload->words) > 0 && i < count_of(upload->arrivals); i++)
        if (upload->arrivals[i].node == node)
            send(streamer, gpu, upload);
    arrput(upload->arrivals, ((GpuArrival){.node = node}));
}

static void add_arrival(Streamer *streamer, Gpu *gpu, Upload *upload, const PageRequest *request)
{
    if (bytes_of(upload->words) + bytes_of(request->words) + bytes_of(upload->arrivals) +
            sizeof(GpuArrival) >
        UPLOAD_BYTES)
        send(streamer, gpu, upload);
    const Run place = streamer->residency.states[request->node].place;
    move_page(request->words, page_of_node(&streamer->residency, request->node)->cluster_count,
              place.first);
    const GpuArrival arrival = {request->node, count_of(upload->words) / PAGE_UNIT_WORDS,
                                place.first, place.count};
    arrput(upload->arrivals, arrival);
    memcpy(arraddnptr(upload->words, arrlenu(request->words)), CONTENTS(request->words));
    streamer->arrivals_so_far++;
}

// From the first page that finds no room on, the batch is kept for another try.
static void install_batch(Streamer *streamer, Gpu *gpu)
{
    Residency *residency = &streamer->residency;
    Upload upload = {0};
    uint32_t *evicted = NULL, done = 0;
    for (; done < count_of(streamer->batch); done++) {
        PageRequest *request = &streamer->batch[done];
        if (!request->words) {
            streamer->cannot_read = true;
            continue;
        }
        const uint32_t units = count_of(request->words) / PAGE_UNIT_WORDS;
        const PagePlacement placement = residency_place(residency, request->node, units, &evicted);
        while (count_of(evicted) > 0) {
            add_eviction(streamer, gpu, &upload, arrpop(evicted));
            streamer->is_too_full = true;
        }
        if (placement == PAGE_HAS_NO_ROOM)
            break;
        if (placement == PAGE_PLACED)
            add_arrival(streamer, gpu, &upload, request);
        else
            streamer->is_too_full |=
                pool_peek(&residency->pool, units) + units > residency->capacity;
        arrfree(request->words);
    }
    send(streamer, gpu, &upload);
    if (done > 0)
        arrdeln(streamer->batch, 0, done);
    streamer->is_starved = count_of(streamer->batch) > 0;
    arrfree(evicted);
    arrfree(upload.arrivals);
    arrfree(upload.words);
}

bool streamer_is_filling(const Streamer *streamer)
{
    const Residency *residency = &streamer->residency;
    return residency->resident_count < residency->page_count &&
           residency_could_hold_all(residency) && !streamer->is_too_full && !streamer->cannot_read;
}

// False if there is nothing to read.
static bool choose_batch(Streamer *streamer, bool fills, uint32_t most_units)
{
    Residency *residency = &streamer->residency;
    uint32_t *nodes = residency_next(residency, fills && streamer_is_filling(streamer), most_units);
    for (uint32_t i = 0; i < count_of(nodes); i++)
        arrput(streamer->batch,
               ((PageRequest){*pages_of_node(residency, nodes[i]), nodes[i], NULL}));
    arrfree(nodes);
    streamer->is_read = false;
    return count_of(streamer->batch) > 0;
}

static void read_now(Streamer *streamer, Gpu *gpu, bool fills)
{
    drop_batch(streamer);
    while (choose_batch(streamer, fills, AWAITED_BATCH_UNITS)) {
        read_batch(streamer);
        install_batch(streamer, gpu);
        if (streamer->is_starved || streamer->cannot_read)
            return;
    }
}

void streamer_update(Streamer *streamer, Gpu *gpu, StreamWait wait)
{
    // Growing the buffer later would hold up a frame. A single picture need not pay for it.
    const Residency *residency = &streamer->residency;
    const bool goes_on =
        wait == WAIT_FOR_ALL || (wait == WAIT_FOR_NOTHING && count_of(streamer->batch) > 0);
    if (goes_on && residency->page_count > 0)
        make_room(streamer, gpu, MIN(residency->estimated_units, residency->capacity));
    if (streamer->has_new_meshes || wait != WAIT_FOR_NOTHING) {
        read_now(streamer, gpu, wait == WAIT_FOR_ALL);
        streamer->has_new_meshes = false;
        return;
    }
    if (streamer->reader && !streamer->is_read)
        return;
    join_reader(streamer);
    install_batch(streamer, gpu);
    if (!streamer->is_starved && !streamer->cannot_read &&
        choose_batch(streamer, true, BATCH_UNITS))
        streamer->reader = os_thread_start(read_batch, streamer);
}

void streamer_clear(Streamer *streamer, Gpu *gpu)
{
    Residency *residency = &streamer->residency;
    drop_batch(streamer);
    if (residency->resident_count == 0)
        return;
    Upload upload = {0};
    for (uint32_t node = 0; node < count_of(residency->states); node++)
        if (residency->states[node].place.count > 0)
            add_eviction(streamer, gpu, &upload, node);
    send(streamer, gpu, &upload);
    arrfree(upload.arrivals);
    residency_clear(residency);
    buffer_fill(gpu, streamer->pages, NULL, 0);
    streamer->has_new_meshes = true;
    streamer->is_too_full = false;
}

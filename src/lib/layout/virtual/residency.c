#include "lib/layout/virtual/residency.h"

typedef struct {
    const uint32_t *first, *end; // nodes
} Parents;

static Parents parents_of(const Residency *r, uint32_t node)
{
    const ResidentMesh *mesh = &r->meshes[r->states[node].mesh - 1];
    const uint32_t *starts = &mesh->parent_starts[node - mesh->pages.first_node];
    return (Parents){mesh->parents + starts[0], mesh->parents + starts[1]};
}

static bool is_resident(const Residency *r, uint32_t node)
{
    return r->states[node].place.count > 0;
}

static bool is_root(const Residency *r, uint32_t node)
{
    return page_of_node(r, node)->parent.error == FLT_MAX;
}

static uint32_t estimate_units(const Residency *r, uint32_t node)
{
    const WoundPages *pages = pages_of_node(r, node);
    return estimate_page_units(pages->mesh, node - pages->first_node);
}

// A parent is listed once for each of the page's simplified clusters that it holds.
static void find_parents(ResidentMesh *resident)
{
    const PagedMesh *mesh = resident->pages.mesh;
    const uint32_t count = count_of(mesh->pages);
    uint32_t *starts = resident->parent_starts = allocate(count + 1, sizeof *starts);
    for (uint32_t i = 0; i < count_of(mesh->clusters); i++)
        if (mesh->clusters[i].source != NO_PAGE)
            starts[mesh->clusters[i].source]++;
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    resident->parents = allocate(starts[count] + 1, sizeof *resident->parents);
    for (uint32_t page = 0; page < count; page++)
        for (uint32_t i = 0; i < mesh->pages[page].cluster_count; i++) {
            const uint32_t source = mesh->clusters[mesh->pages[page].first_cluster + i].source;
            if (source != NO_PAGE)
                resident->parents[--starts[source]] = resident->pages.first_node + page;
        }
}

static void want(Residency *r, uint32_t node)
{
    if (r->states[node].wanted_at == r->now)
        return;
    r->states[node].wanted_at = r->now;
    const Parents parents = parents_of(r, node);
    for (const uint32_t *parent = parents.first; parent < parents.end; parent++)
        want(r, *parent);
    if (!is_resident(r, node))
        arrput(r->missing, node);
}

static int compare_descending(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a < b) - (a > b);
}

// A parent's level is above its child's. So the whole picture sharpens evenly, and evenly stops if
// the room runs out.
static void sort_missing(Residency *r)
{
    const uint32_t count = count_of(r->missing);
    if (count == 0)
        return;
    uint64_t *keys = allocate(count, sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = r->missing[i];
        keys[i] =
            (uint64_t)(is_root(r, node) ? UINT32_MAX : page_of_node(r, node)->level) << 32 | node;
    }
    qsort(keys, count, sizeof *keys, compare_descending);
    for (uint32_t i = 0; i < count; i++)
        r->missing[i] = (uint32_t)keys[i];
    free(keys);
}

static void want_coarsest(Residency *r, const WoundPages *pages, uint32_t most_units)
{
    uint64_t units = 0;
    for (uint32_t page = count_of(pages->mesh->pages); page-- > 0;) {
        units += estimate_page_units(pages->mesh, page);
        if (units <= most_units || is_root(r, pages->first_node + page))
            want(r, pages->first_node + page);
    }
}

void residency_add(Residency *r, WoundPages pages, uint32_t first_units)
{
    const uint32_t count = count_of(pages.mesh->pages);
    reserve_more(r->meshes, 1);
    reserve_more(r->missing, count);
    while (count_of(r->states) < pages.first_node + count)
        arrput(r->states, (PageState){0});
    ResidentMesh mesh = {.pages = pages};
    find_parents(&mesh);

    uint32_t entry = 0;
    while (entry < count_of(r->meshes) && r->meshes[entry].pages.mesh)
        entry++;
    arrsetlen(r->meshes, MAX(count_of(r->meshes), entry + 1));
    for (uint32_t page = 0; page < count; page++) {
        r->states[pages.first_node + page] = (PageState){.mesh = entry + 1};
        mesh.estimated_units += estimate_page_units(pages.mesh, page);
    }
    r->meshes[entry] = mesh;
    r->page_count += count;
    r->estimated_units += mesh.estimated_units;
    r->next_to_fill = count_of(r->states);
    r->now = MAX(r->now, 1);
    arrsetlen(r->evictable, 0);
    want_coarsest(r, &pages, first_units);
}

static void evict(Residency *r, uint32_t node)
{
    Run *place = &r->states[node].place;
    r->resident_count -= place->count > 0;
    r->resident_units -= place->count;
    pool_give_back(&r->pool, *place);
    *place = (Run){0};
}

void residency_remove(Residency *r, const PagedMesh *paged)
{
    for (uint32_t i = 0; paged && i < count_of(r->meshes); i++) {
        ResidentMesh *mesh = &r->meshes[i];
        if (mesh->pages.mesh != paged)
            continue;
        for (uint32_t page = 0; page < count_of(paged->pages); page++) {
            evict(r, mesh->pages.first_node + page);
            r->states[mesh->pages.first_node + page] = (PageState){0};
        }
        r->page_count -= count_of(paged->pages);
        r->estimated_units -= mesh->estimated_units;
        free(mesh->parent_starts);
        free(mesh->parents);
        *mesh = (ResidentMesh){0};
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count_of(r->missing); i++)
        if (r->states[r->missing[i]].mesh)
            r->missing[kept++] = r->missing[i];
    arrsetlen(r->missing, kept);
    arrsetlen(r->evictable, 0);
    r->next_to_fill = count_of(r->states);
}

void residency_free(Residency *r)
{
    for (uint32_t i = 0; i < count_of(r->meshes); i++) {
        free(r->meshes[i].parent_starts);
        free(r->meshes[i].parents);
    }
    arrfree(r->meshes);
    arrfree(r->states);
    arrfree(r->missing);
    arrfree(r->evictable);
    pool_free(&r->pool);
}

void residency_clear(Residency *r)
{
    for (uint32_t node = 0; node < count_of(r->states); node++)
        evict(r, node);
    arrsetlen(r->missing, 0);
    arrsetlen(r->evictable, 0);
    r->next_to_fill = count_of(r->states);
    r->now++;
    for (uint32_t i = 0; i < count_of(r->meshes); i++)
        if (r->meshes[i].pages.mesh)
            want_coarsest(r, &r->meshes[i].pages, 0);
}

void residency_want(Residency *r, const uint32_t *bits, uint32_t word_count)
{
    r->now++;
    arrsetlen(r->missing, 0);
    if (r->resident_count == r->page_count)
        return;
    for (uint32_t i = 0; i < word_count; i++)
        for (uint32_t word = bits[i]; word != 0; word &= word - 1) {
            const uint32_t node = 32 * i + (uint32_t)__builtin_ctz(word);
            if (node < count_of(r->states) && r->states[node].mesh) // unless it has been removed
                want(r, node);
        }
}

uint32_t *residency_next(Residency *r, bool fills, uint32_t most_units)
{
    uint32_t *next = NULL;
    uint64_t units = 0;
    sort_missing(r);
    for (uint32_t i = 0; i < count_of(r->missing) && units < most_units; i++)
        if (!is_resident(r, r->missing[i])) {
            arrput(next, r->missing[i]);
            units += estimate_units(r, r->missing[i]);
        }
    if (next || !fills)
        return next;
    while (r->next_to_fill > 0 &&
           (!r->states[r->next_to_fill - 1].mesh || is_resident(r, r->next_to_fill - 1)))
        r->next_to_fill--;
    for (uint32_t node = r->next_to_fill; node-- > 0 && units < most_units;)
        if (r->states[node].mesh && !is_resident(r, node)) { // parents have higher numbers
            arrput(next, node);
            units += estimate_units(r, node);
        }
    return next;
}

// A parent has been wanted as lately as any child, and has a higher number, so it goes later. An
// entry stays valid until its page is wanted again.
static void list_evictable(Residency *r)
{
    for (uint32_t node = 0; node < count_of(r->states); node++)
        if (is_resident(r, node) && r->states[node].wanted_at < r->keeps_from && !is_root(r, node))
            arrput(r->evictable, (uint64_t)r->states[node].wanted_at << 32 | node);
    if (count_of(r->evictable) > 0)
        qsort(r->evictable, count_of(r->evictable), sizeof *r->evictable, compare_descending);
}

static bool evict_oldest(Residency *r, uint32_t **evicted)
{
    for (bool is_fresh = false;;) {
        if (count_of(r->evictable) == 0 && !is_fresh) {
            list_evictable(r);
            is_fresh = true;
        }
        if (count_of(r->evictable) == 0 || arrlast(r->evictable) >> 32 >= r->keeps_from)
            return false;
        const uint64_t oldest = arrpop(r->evictable);
        const uint32_t node = (uint32_t)oldest;
        if (r->states[node].wanted_at == oldest >> 32) {
            arrput(*evicted, node);
            evict(r, node);
            return true;
        }
    }
}

PagePlacement residency_place(Residency *r, uint32_t node, uint32_t units, uint32_t **evicted)
{
    PageState *state = &r->states[node];
    if (!state->mesh || is_resident(r, node))
        return PAGE_NOT_NEEDED;
    const Parents parents = parents_of(r, node);
    for (const uint32_t *parent = parents.first; parent < parents.end; parent++)
        if (!is_resident(r, *parent))
            return PAGE_NOT_NEEDED;

    const bool is_wanted = state->wanted_at >= MAX(r->keeps_from, 1);
    while (pool_peek(&r->pool, units) + units > r->capacity) {
        if (is_wanted && evict_oldest(r, evicted))
            continue;
        if (is_root(r, node))
            break;
        return is_wanted ? PAGE_HAS_NO_ROOM : PAGE_NOT_NEEDED;
    }
    if (!is_wanted) // its parents may be listed, and must not go before it
        arrsetlen(r->evictable, 0);
    state->place = pool_take(&r->pool, units);
    r->resident_count++;
    r->resident_units += units;
    return PAGE_PLACED;
}

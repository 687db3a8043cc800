// Pages on their way to the GPU: their packing, the tree over them, and which are resident.
#include "support/test.h"

#include <string.h>

#include "lib/layout/cluster/limits.h"
#include "lib/layout/cluster/slab.h"
#include "lib/layout/cluster/tree.h"
#include "lib/layout/pack_vertex.h"
#include "lib/layout/virtual/residency.h"
#include "support/meshes.h"

static PageContent content;
static PagedMesh *paged;

static int build_pages(void **state)
{
    (void)state;
    Mesh mesh = make_bumpy_ball(40, BALL_CHARTS);
    for (uint32_t i = 0; i < count_of(mesh.vertices); i++)
        mesh.vertices[i].uv[1].x = mesh.vertices[i].position.y;
    Hierarchy hierarchy = hierarchy_build(&mesh, &(LodSetting){0}, false);
    paged = paged_mesh_build(&hierarchy);
    hierarchy_free(&hierarchy);
    mesh_free(&mesh);
    return 0;
}

static int free_pages(void **state)
{
    (void)state;
    paged_mesh_free(paged);
    return 0;
}

static void assert_holds(const GpuCluster *bounds, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, bounds->center);
    for (int axis = 0; axis < 3; axis++)
        assert_true(fabsf(offset.raw[axis]) <= bounds->extent.raw[axis]);
    const float along = glms_vec3_dot(offset, bounds->cone_axis);
    assert_true(slab_of(bounds).low <= along && along <= slab_of(bounds).high);
}

// As glsl/virtual/pages.glsl reads it.
static void assert_corner(const uint32_t *words, uint32_t word, uint32_t corner,
                          const Vertex *given)
{
    const size_t row = word / 4 + (words[word] >> PAGED_CORNER_BITS * corner & 1023);
    assert_int_equal(words[word] >> 3 * PAGED_CORNER_BITS, 3);
    assert_true(4 * (row + 3) <= count_of(words));
    const uint32_t *read = &words[4 * row];
    const GpuVertex packed = pack_vertex(given);
    assert_memory_equal(read, packed.position, sizeof packed.position);
    assert_memory_equal(&read[4], &packed.uv[0], 2 * sizeof(float));
    assert_memory_equal(&read[8], &packed.uv[2], 2 * sizeof(float));
    assert_true(read[3] == packed.normal && read[6] == packed.color && read[7] == packed.tangent);
}

TEST(a_packed_page_has_every_corner_exactly)
{
    for (uint32_t index = 0; index < count_of(paged->pages); index++) {
        const bool mirrored = index % 2;
        uint32_t *words = pack_page(&(WoundPages){paged, 0, mirrored}, index, &content);
        const uint32_t *corners = content.indices;
        for (size_t i = 0; i < paged->pages[index].cluster_count; i++) {
            GpuCluster cluster;
            memcpy(&cluster, &words[i * PAGE_UNIT_WORDS], sizeof cluster);
            const uint32_t first = (cluster.first_index - FIRST_PAGED_INDEX) / 3;
            for (uint32_t word = first; word < first + cluster.triangle_count; word++, corners += 3)
                for (uint32_t c = 0; c < 3; c++) {
                    const Vertex *given = &content.vertices[corners[mirrored && c ? 3 - c : c]];
                    assert_corner(words, word, c, given);
                    assert_holds(&cluster, given->position);
                }
        }
        arrfree(words);
    }
}

// Returns how many pages lie below it.
static uint32_t assert_node_holds(const GpuNode *nodes, const GpuNode *top, uint32_t index)
{
    const GpuNode *node = &nodes[index];
    uint32_t pages = 0;
    for (uint32_t i = 0; node->height > 1 && i < node->count; i++)
        pages += assert_node_holds(nodes, top, node->first + i);
    if (node->height > 1)
        return pages;
    assert_true(node->error <= top->error);
    assert_true(glms_vec3_distance(glms_vec3(node->sphere), glms_vec3(top->sphere)) +
                    node->sphere.w <=
                top->sphere.w);
    uint32_t page = index;
    while (page >= count_of(paged->pages))
        page -= count_of(paged->pages);
    assert_true(page_read(paged, page, &content));
    for (uint32_t i = 0; i < paged->pages[page].vertex_count; i++)
        assert_holds(&top->bounds, content.vertices[i].position);
    return 1;
}

TEST(a_node_holds_every_page_below_it)
{
    GpuNode *nodes = NULL;
    PagedMesh repeated = {0}; // so that there are enough for two heights
    for (uint32_t i = 0; i < 5 * count_of(paged->pages); i++)
        arrput(repeated.pages, paged->pages[i % count_of(paged->pages)]);
    const GpuBatchClusters top = tree_over_pages(&nodes, &repeated);
    assert_int_equal(top.height, 2);
    uint32_t pages = 0;
    for (uint32_t i = top.first; i < top.first + top.count; i++)
        pages += assert_node_holds(nodes, &nodes[i], i);
    assert_int_equal(pages, count_of(repeated.pages));
    arrfree(repeated.pages);
    arrfree(nodes);
}

static bool is_resident(const Residency *residency, uint32_t node)
{
    return residency->states[node].place.count > 0;
}

// The mesh's two windings start at these nodes.
enum { FIRST = 3, SECOND = 100, NODES = 192 };

static void assert_sound(const Residency *residency)
{
    bool *taken = allocate(residency->capacity, sizeof *taken);
    for (uint32_t node = 0; node < count_of(residency->states); node++) {
        if (!residency->states[node].mesh)
            continue;
        const Run place = residency->states[node].place;
        assert_true(place.first + place.count <= residency->capacity);
        for (uint32_t unit = place.first; unit < place.first + place.count; unit++) {
            assert_false(taken[unit]);
            taken[unit] = true;
        }
        const Page *page = page_of_node(residency, node);
        assert_true(page->parent.error < FLT_MAX || place.count > 0);
        const uint32_t first_node = pages_of_node(residency, node)->first_node;
        for (uint32_t i = 0; place.count == 0 && i < page->cluster_count; i++) {
            const uint32_t source = paged->clusters[page->first_cluster + i].source;
            assert_true(source == NO_PAGE || !is_resident(residency, first_node + source));
        }
    }
    free(taken);
}

// False if one found no room.
static bool place_missing(Residency *residency, uint32_t *eviction_count)
{
    uint32_t *next = residency_next(residency, false, UINT32_MAX), *evicted = NULL;
    PagePlacement placement = PAGE_PLACED;
    for (uint32_t i = 0; i < count_of(next) && placement == PAGE_PLACED; i++) {
        const uint32_t page = next[i] - pages_of_node(residency, next[i])->first_node;
        placement = residency_place(residency, next[i], estimate_page_units(paged, page), &evicted);
    }
    assert_int_not_equal(placement, PAGE_NOT_NEEDED);
    for (uint32_t i = 0; i < count_of(evicted); i++)
        assert_true(residency->states[evicted[i]].wanted_at < residency->keeps_from);
    *eviction_count += count_of(evicted);
    arrfree(next);
    arrfree(evicted);
    return placement == PAGE_PLACED;
}

TEST(whatever_is_wanted_no_page_outlives_its_parents_or_leaves_the_pool)
{
    Residency residency = {0};
    residency_add(&residency, (WoundPages){paged, FIRST, false}, 0);
    residency_add(&residency, (WoundPages){paged, SECOND, true}, 0);
    residency.capacity = (uint32_t)(residency.estimated_units / 2);
    uint32_t evictions = 0, starved = 0;
    assert_true(place_missing(&residency, &evictions));
    Random random = {5};
    for (uint32_t frame = 0; frame < 400; frame++) {
        uint32_t bits[NODES / 32] = {0};
        for (uint32_t i = random_below(&random, frame % 8 ? 6 : 150); i > 0; i--) {
            const uint32_t node = random_below(&random, NODES);
            bits[node / 32] |= 1u << node % 32;
        }
        residency_want(&residency, bits, LENGTH(bits));
        residency.keeps_from = residency.now - frame % 2;
        const bool fits = place_missing(&residency, &evictions);
        starved += !fits;
        assert_sound(&residency);
        for (uint32_t node = 0; fits && node < count_of(residency.states); node++)
            if (residency.states[node].mesh && bits[node / 32] >> node % 32 & 1)
                assert_true(is_resident(&residency, node));
    }
    assert_true(evictions > 100 && starved > 5 && starved < 300);
    residency_remove(&residency, paged);
    assert_true(residency.pool.end == 0 && residency.page_count + residency.resident_count == 0);
    residency_free(&residency);
}

TEST(a_list_grows_before_it_is_full_and_no_further_than_it_may)
{
    ListSizing sizing = {.most = {.cluster_tasks = 500}};
    GpuClusterLimits limits = {.cluster_tasks = 100}, demand = {.cluster_tasks = 70};
    assert_false(lists_follow_demand(&sizing, limits, demand).grows);
    demand.cluster_tasks = 80;
    ListState lists = lists_follow_demand(&sizing, limits, demand);
    assert_true(lists.grows && !lists.overflowed && sizing.least.cluster_tasks == 160);
    demand.cluster_tasks = 900;
    lists = lists_follow_demand(&sizing, limits, demand);
    assert_true(lists.overflowed && lists.grows && sizing.least.cluster_tasks == 500);
    assert_int_equal(sizing.least.stream_indices, 0);
    limits.cluster_tasks = 500;
    lists = lists_follow_demand(&sizing, limits, demand);
    assert_true(lists.overflowed && !lists.grows);
}

TEST(lists_that_a_full_one_feeds_grow_with_it)
{
    ListSizing sizing = list_sizing(1 << 27, UINT32_MAX);
    const GpuClusterLimits limits = {.spans = {{1000, 100}}, .cluster_tasks = 1000};
    lists_follow_demand(&sizing, limits,
                        (GpuClusterLimits){.spans = {{500, 400}}, .cluster_tasks = 300});
    assert_true(sizing.least.spans.raw[1] == 800 && sizing.least.spans.raw[0] == 4000 &&
                sizing.least.cluster_tasks == 2400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_page_has_every_corner_exactly),
        cmocka_unit_test(a_node_holds_every_page_below_it),
        cmocka_unit_test(whatever_is_wanted_no_page_outlives_its_parents_or_leaves_the_pool),
        cmocka_unit_test(a_list_grows_before_it_is_full_and_no_further_than_it_may),
        cmocka_unit_test(lists_that_a_full_one_feeds_grow_with_it),
    };
    return cmocka_run_group_tests(tests, build_pages, free_pages);
}

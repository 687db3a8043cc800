// Borders that were locked in the last round are still dense, so they weigh most in the graph, and
// METIS puts them inside the new groups, where they are simplified in turn.
#include "lib/layout/virtual/groups.h"

#include <metis.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/os.h"
#include "lib/layout/cluster/renumber.h"
#include "lib/layout/dispatch.h"

enum { GROUP_CLUSTERS = 16, SHARED_POINT_WEIGHT = 4 };

// weights[a * count + b], for a < b.
static uint16_t *weigh_contacts(const Hierarchy *hierarchy, const uint32_t *points,
                                const uint32_t *clusters, uint32_t count)
{
    uint32_t *corners = allocate((size_t)count * 3 * MAX_CLUSTER_TRIANGLES, sizeof *corners);
    uint32_t corner_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *indices = cluster_indices(hierarchy, clusters[i]);
        for (uint32_t j = 0; j < cluster_index_count(hierarchy, clusters[i]); j++)
            corners[corner_count++] = points[hierarchy->chain.sources[indices[j]]];
    }
    uint32_t *distinct = renumber(corners, corner_count, corners);
    uint32_t *last_users = allocate(count_of(distinct), sizeof *last_users); // plus 1
    uint16_t *weights = allocate((size_t)count * count, sizeof *weights);
    for (uint32_t i = 0, corner = 0; i < count; i++) {
        for (uint32_t j = 0; j < cluster_index_count(hierarchy, clusters[i]); j++) {
            uint32_t *user = &last_users[corners[corner++]];
            if (*user && *user - 1 != i)
                weights[(*user - 1) * count + i] += SHARED_POINT_WEIGHT;
            *user = i + 1;
        }
        if (i > 0)
            weights[(i - 1) * count + i]++; // so that loose parts join near ones
    }
    free(last_users);
    arrfree(distinct);
    free(corners);
    return weights;
}

typedef struct {
    idx_t *starts, *neighbours, *weights; // stb_ds arrays
} Graph;

static Graph make_graph(const uint16_t *weights, uint32_t count)
{
    Graph graph = {0};
    arrput(graph.starts, 0);
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            const uint16_t weight = weights[MIN(a, b) * count + MAX(a, b)];
            if (weight) {
                arrput(graph.neighbours, (idx_t)b);
                arrput(graph.weights, weight);
            }
        }
        arrput(graph.starts, (idx_t)count_of(graph.neighbours));
    }
    return graph;
}

// METIS seeds and draws from the C library's one `rand`, so its results repeat only if calls take
// turns, across all meshes.
static Lock *metis_lock(void)
{
    static Lock *_Atomic shared;
    Lock *expected = NULL;
    if (!shared) {
        Lock *made = os_lock_create();
        if (!atomic_compare_exchange_strong(&shared, &expected, made))
            os_lock_destroy(made);
    }
    return shared;
}

static void partition(const Graph *graph, idx_t part_count, idx_t *parts)
{
    idx_t options[METIS_NOPTIONS], node_count = (idx_t)count_of(graph->starts) - 1;
    idx_t constraints = 1, cut = 0;
    METIS_SetDefaultOptions(options);
    options[METIS_OPTION_SEED] = 1;
    options[METIS_OPTION_UFACTOR] = 100; // halves may differ by 10%
    os_lock(metis_lock());
    const int status = METIS_PartGraphRecursive(&node_count, &constraints, graph->starts,
                                                graph->neighbours, NULL, NULL, graph->weights,
                                                &part_count, NULL, NULL, options, &cut, parts);
    os_unlock(metis_lock());
    // It fails only for want of memory. Runs of neighbours are valid groups too.
    for (idx_t i = 0; status != METIS_OK && i < node_count; i++)
        parts[i] = i * part_count / node_count;
}

uint32_t **group_clusters(const Hierarchy *hierarchy, const uint32_t *points,
                          const uint32_t *clusters, uint32_t count)
{
    const uint32_t part_count = divide_rounding_up(count, GROUP_CLUSTERS);
    idx_t parts[MAX_BLOCK_CLUSTERS] = {0};
    if (part_count > 1) {
        uint16_t *weights = weigh_contacts(hierarchy, points, clusters, count);
        Graph graph = make_graph(weights, count);
        partition(&graph, (idx_t)part_count, parts);
        arrfree(graph.starts);
        arrfree(graph.neighbours);
        arrfree(graph.weights);
        free(weights);
    }
    uint32_t **groups = NULL;
    for (idx_t part = 0; part < (idx_t)part_count; part++) {
        uint32_t *members = NULL;
        for (uint32_t i = 0; i < count; i++) {
            if (parts[i] == part)
                arrput(members, clusters[i]);
            if (count_of(members) == MAX_GROUP_CLUSTERS) { // METIS promises no balance
                arrput(groups, members);
                members = NULL;
            }
        }
        if (members)
            arrput(groups, members);
    }
    return groups;
}

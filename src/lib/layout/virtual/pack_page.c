#include "lib/layout/virtual/pack_page.h"

#include <string.h>

#include "lib/layout/cluster/pack_clusters.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/pack_vertex.h"

enum { ROW_WORDS = 4, MOST_ROWS_A_VERTEX = 3, MOST_CORNERS = 3 * MAX_CLUSTER_TRIANGLES };

_Static_assert(MAX_CLUSTER_TRIANGLES / ROW_WORDS + MOST_CORNERS * MOST_ROWS_A_VERTEX <=
                   1 << PAGED_CORNER_BITS,
               "a triangle's word reaches every vertex of its cluster");

static uint32_t rows_a_vertex(const PagedMesh *mesh)
{
    return mesh->attributes & PAGED_UV1 ? 3 : mesh->attributes & ~(uint32_t)PAGED_NORMALS ? 2 : 1;
}

static void append_zeros_up_to(uint32_t **words, uint32_t multiple)
{
    while (count_of(*words) % multiple != 0)
        arrput(*words, 0);
}

static void append_vertex(uint32_t **words, const Vertex *vertex, uint32_t rows)
{
    const GpuVertex packed = pack_vertex(vertex);
    uint32_t all[MOST_ROWS_A_VERTEX][ROW_WORDS] = {{[3] = packed.normal},
                                                   {[2] = packed.color, packed.tangent}};
    memcpy(all[0], packed.position, sizeof packed.position);
    memcpy(all[1], &packed.uv[0], 2 * sizeof(float));
    memcpy(all[2], &packed.uv[2], 2 * sizeof(float));
    const size_t count = (size_t)rows * ROW_WORDS;
    memcpy(arraddnptr(*words, count), all, rows * sizeof *all);
}

// Its triangles, and then its own copy of the vertices that they use. `row_of` has the row of each
// vertex's latest copy in the page.
static void append_cluster(uint32_t **words, const WoundPages *pages, const Vertex *vertices,
                           const uint32_t *indices, uint32_t triangle_count, uint16_t *row_of)
{
    const uint32_t rows = rows_a_vertex(pages->mesh), first_word = count_of(*words);
    arrsetlen(*words, first_word + triangle_count);
    append_zeros_up_to(words, ROW_WORDS);
    for (uint32_t i = 0; i < triangle_count; i++) {
        uint32_t word = rows << 3 * PAGED_CORNER_BITS;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = indices[3 * i + (pages->mirrored ? (3 - corner) % 3 : corner)];
            if (row_of[vertex] <= first_word / ROW_WORDS) {
                row_of[vertex] = (uint16_t)(count_of(*words) / ROW_WORDS);
                append_vertex(words, &vertices[vertex], rows);
            }
            word |= (row_of[vertex] - (first_word + i) / ROW_WORDS) << corner * PAGED_CORNER_BITS;
        }
        (*words)[first_word + i] = word;
    }
}

uint32_t *pack_page(const WoundPages *pages, uint32_t index, PageContent *scratch)
{
    const PagedMesh *mesh = pages->mesh;
    const Page *page = &mesh->pages[index];
    if (!page_read(mesh, index, scratch))
        return NULL;
    uint32_t *words = NULL;
    reserve_more(words, (size_t)estimate_page_units(mesh, index) * PAGE_UNIT_WORDS);
    arrsetlen(words, (size_t)page->cluster_count * PAGE_UNIT_WORDS);
    uint16_t row_of[MAX_PAGE_CORNERS] = {0};
    const uint32_t *indices = scratch->indices;
    for (uint32_t i = 0; i < page->cluster_count; i++) {
        const PageCluster *listed = &mesh->clusters[page->first_cluster + i];
        const Cluster cluster = cluster_measure(scratch->vertices, indices, listed->triangle_count);
        GpuCluster packed = pack_cluster(&cluster, scratch->vertices, indices, pages->mirrored);
        packed.first_index = FIRST_PAGED_INDEX + 3 * count_of(words);
        if (listed->source != NO_PAGE) {
            packed.source = pages->first_node + listed->source;
            packed.level = mesh->pages[listed->source].level + 1;
        }
        memcpy(&words[(size_t)i * PAGE_UNIT_WORDS], &packed, sizeof packed);
        append_cluster(&words, pages, scratch->vertices, indices, listed->triangle_count, row_of);
        indices += (size_t)3 * listed->triangle_count;
    }
    append_zeros_up_to(&words, PAGE_UNIT_WORDS);
    return words;
}

void move_page(uint32_t *words, uint32_t cluster_count, uint32_t first_unit)
{
    for (size_t i = 0; i < cluster_count; i++)
        words[i * PAGE_UNIT_WORDS + offsetof(GpuCluster, first_index) / sizeof *words] +=
            3 * PAGE_UNIT_WORDS * first_unit;
}

uint32_t estimate_page_units(const PagedMesh *mesh, uint32_t index)
{
    const Page *page = &mesh->pages[index];
    const uint32_t on_borders = page->triangle_count / 4; // which two clusters each have a copy of
    const uint32_t vertices = MIN(page->vertex_count + on_borders, 3 * page->triangle_count);
    return page->cluster_count +
           divide_rounding_up(page->triangle_count + vertices * rows_a_vertex(mesh) * ROW_WORDS,
                              PAGE_UNIT_WORDS);
}

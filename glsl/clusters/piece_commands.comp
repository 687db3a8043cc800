// Pass 3, an invocation per piece: gives its triangles a range of the index buffer, and a command
// beside those of the batches.
#include "clusters/pieces.glsl"
#include "core/lists.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"
#include "core/write_command.glsl"
#ifdef CLUSTER_TAGS
#include "clusters/tags.glsl"
#endif

layout(std430, binding = BUFFER_VISIBLE) writeonly buffer Visible { uint visible[]; };

void main()
{
    uint index = invocation_index();
    if (index == 0)
        statistics.clusters_drawn = min(totals.cluster_tasks.count, limits.cluster_tasks);
    if (index >= min(totals.pieces.count, limits.pieces) || pieces[index].state == PIECE_CLOSED)
        return;
    GpuPiece piece = pieces[index];
    GpuBatch batch = batches[piece.batch];

    uint count = 3 * piece.triangle_count;
    uint first = piece.state == PIECE_OPEN && count > 0 ? atomicAdd(totals.indices_reserved, count) : 0;
    bool whole = piece.state == PIECE_WHOLE || first + count > limits.stream_indices;
    if (!whole) {
        batch.first_index = limits.first_stream_index + first;
        batch.index_count = count;
    }
    pieces[index] = GpuPiece(piece.object, piece.batch, whole ? PIECE_CLOSED : PIECE_OPEN, piece.first_span, 0, batch.first_index, 0);
    count_triangles(batch.index_count / 3 + piece.rasterised, 0);
    if (batch.index_count == 0)
        return;

    uint slot = atomicAdd(counters.visible_count, 1);
    visible[slot] = piece.object;
    write_command(batch, GpuRange(1, slot));
    atomicAdd(statistics.commands, 1);
#ifdef CLUSTER_TAGS
    tags[piece.object] = whole ? 0 : batch.first_index;
#endif
}

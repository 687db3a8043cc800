#include "clusters/pieces.glsl"

layout(std430, binding = BUFFER_SPAN_TASKS) buffer SpanTasks { GpuTask span_tasks[]; };
layout(std430, binding = BUFFER_BATCH_CLUSTERS) readonly buffer BatchClusters {
    GpuBatchClusters batch_clusters[];
};

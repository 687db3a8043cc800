// The cases that the labs' probes put to a student's function, for C and GLSL. The last fields of
// each are the answer.
#pragma once

RECORD(ObjectCase)
{
    uint32_t object;
    uint32_t answer;
};

RECORD(AppendCase)
{
    uint32_t object;
    uint32_t batch;
};

RECORD(CommandCase)
{
    GpuBatch batch;
    GpuRange range;
};

RECORD(MapCase)
{
    uint32_t material;
    int32_t slot;
    uint32_t handle[2]; // that it sampled
    uint32_t uses_uv;
    uint32_t uses_gradients;
    uint32_t returns_sample;
};

RECORD(TexelCase)
{
    int32_t level;
    int32_t size[2];
    int32_t texel[2];
    float depth;
};

RECORD(BoxCase)
{
    int32_t first[2];
    int32_t last[2];
    float nearest;
    uint32_t hidden;
};

RECORD(SumCase)
{
    uint32_t values[2]; // for two calls in a row
    uint32_t sums[2];
    uint32_t totals[2];
};

RECORD(ConeCase)
{
    vec3s to_center;
    float radius;
    vec3s axis;
    float cutoff;
    uint32_t faces_away;
    uint32_t padding[3];
};

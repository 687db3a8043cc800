// The two atomics on a batch's range. Atomics on one word run one at a time, and neighbouring
// objects tend to share a batch. So where a subgroup can cheaply find its members with the same
// batch, one of them does the sum for all.
#include "core/lists.glsl"

void count_in_batch(uint batch)
{
#ifdef SUBGROUP_PARTITIONS
    uvec4 peers = subgroupPartitionNV(batch);
    if (subgroupBallotExclusiveBitCount(peers) == 0)
        atomicAdd(ranges[batch].count, subgroupBallotBitCount(peers));
#else
    atomicAdd(ranges[batch].count, 1);
#endif
}

// The last free place of the range. When all are taken, `first` is where the range starts.
uint take_slot(uint batch)
{
#ifdef SUBGROUP_PARTITIONS
    uvec4 peers = subgroupPartitionNV(batch);
    uint rank = subgroupBallotExclusiveBitCount(peers), end = 0;
    if (rank == 0)
        end = atomicAdd(ranges[batch].first, -subgroupBallotBitCount(peers));
    return subgroupShuffle(end, subgroupBallotFindLSB(peers)) - 1 - rank;
#else
    return atomicAdd(ranges[batch].first, -1u) - 1;
#endif
}

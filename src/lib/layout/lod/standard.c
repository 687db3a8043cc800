#include "lib/layout/lod/standard.h"

enum { DETAILED_MESH = 300, FEWEST_CELLS = 49, LEAST_DENSE = 600, MOST_DENSE = 2000 };

Standard standard_for(const LodSetting *setting, uint32_t triangles, bool whole_mesh)
{
    const bool common = whole_mesh && setting->is_common;
    // A small patch gets fewer samples, so that the time follows the triangles that are drawn.
    const uint64_t drawn = (uint64_t)triangles * (common ? COMMON_COPIES : 1);
    // The rule allows 24 of 255, but a few views miss the worst direction and the worst light.
    Standard standard = {
        .block = 18.0f / 255,
        .crowd = 23.0f / 255,
        .allowance = 1,
        .least_share = SEEN_DEVIATION,
        .has_large_triangles = whole_mesh,
        .view_count = whole_mesh && drawn >= DETAILED_MESH ? MOST_VIEWS : VIEWS,
        .cells = (uint32_t)MIN(MAX(drawn / 3, FEWEST_CELLS), MAX_CELLS),
        .dense_grid = whole_mesh ? MIN(MAX(triangles / 12, LEAST_DENSE), MOST_DENSE) : MOST_DENSE};
    if (!whole_mesh) { // its change adds up with those of the steps before and after
        standard.allowance = 0.8f;
        standard.block *= standard.allowance;
    }
    if (common) // its copies meet the worst direction in many blocks at once
        standard.block = 15.0f / 255;
    if (common && setting->uses_uvs) { // a map has sharper edges and more noise than its thumbnail
        standard.least_share = UNSEEN_DEVIATION;
        standard.crowd = 18.0f / 255;
    }
    return standard;
}

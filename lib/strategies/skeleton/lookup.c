/* Watching by the table of patches: eight segments at a time, in floats. */
#include "strategies/skeleton/looking.h"

/* A guard, in the floats of its patch. For a point q there, each of these is how far inside q is:
 *     the cone's side i:   q . side[i] + side_offset[i]
 *     the range:           q . pull + range_offset + the block's in_range   (true near the rim) */
typedef struct {
    float x, y;
    float side_x[2], side_y[2], side_offset[2];
    float pull_x, pull_y, range_offset;
} local_cone;

SK_KERNEL local_cone make_local_cone(const sk_watch *watch, sk_point at, sk_point facing) {
    float x = (float)at.x;
    float y = (float)at.y;
    local_cone from = {
        .x = x, .y = y, .pull_x = x * watch->per_range, .pull_y = y * watch->per_range};
    from.range_offset = -0.5F * (x * from.pull_x + y * from.pull_y);
    sk_point sides[2];
    sk_watch_cone(watch, facing, sides);
    for (int i = 0; i < 2; i++) {
        from.side_x[i] = (float)sides[i].x;
        from.side_y[i] = (float)sides[i].y;
        from.side_offset[i] = watch->cone_offset - x * from.side_x[i] - y * from.side_y[i];
    }
    return from;
}

SK_KERNEL float least(float a, float b) {
    return a < b ? a : b;
}

/* a * x + b * y + c. The margin covers the rounding, so fusing the steps changes no result. */
SK_KERNEL float plane(bool wide, float a, float x, float b, float y, float c) {
    return wide ? __builtin_fmaf(a, x, __builtin_fmaf(b, y, c)) : a * x + b * y + c;
}

SK_KERNEL float clearance(bool wide, const local_cone *from, const sk_segment_block *block, int end,
                          int lane) {
    float x = block->x[end][lane];
    float y = block->y[end][lane];
    float right = plane(wide, x, from->side_x[0], y, from->side_y[0], from->side_offset[0]);
    float left = plane(wide, x, from->side_x[1], y, from->side_y[1], from->side_offset[1]);
    float in_range = plane(wide, x, from->pull_x, y, from->pull_y,
                           block->in_range[end][lane] + from->range_offset);
    /* There are as many gates as ends, so each end takes one. */
    float in_gate = plane(wide, block->gate_x[end][lane], from->x, block->gate_y[end][lane],
                          from->y, block->gate_offset[end][lane]);
    return least(least(right, left), least(in_range, in_gate));
}

SK_KERNEL unsigned lanes_clear(bool wide, const local_cone *from, const sk_segment_block *block,
                               float floor) {
    float clear[SK_LANES];
    for (int lane = 0; lane < SK_LANES; lane++)
        clear[lane] =
            least(clearance(wide, from, block, 0, lane), clearance(wide, from, block, 1, lane));
    return wide ? sk_lanes_above_wide(clear, floor) : sk_lanes_above(clear, floor);
}

/* Those lanes' segments, as bits of one of the block's two words. */
SK_KERNEL uint64_t segments_of(bool wide, const sk_segment_block *block, int half, unsigned lanes) {
    lanes >>= half * block->split;
    return wide ? sk_lanes_deal_wide(lanes, block->segments[half])
                : sk_lanes_deal(lanes, block->segments[half]);
}

/* Adds the segments that are certainly seen, and returns whether any is in doubt. The range and a
 * convex cone hold the middle if they hold both ends. */
SK_KERNEL bool scan_patch(bool wide, sk_watch *watch, const sk_patch_view *patch,
                          const local_cone *from) {
    const sk_segment_block *block = watch->table->blocks.items + patch->first_block;
    float possible = -watch->margin;
    float certain = watch->certain;
    uint64_t *seen = watch->seen;
    unsigned doubts = 0;
    for (int32_t left = patch->block_count; left > 0; left--, block++) {
        uint64_t *words[2] = {&seen[block->words[0]], &seen[block->words[1]]};
        unsigned sure = lanes_clear(wide, from, block, certain) & block->decisive;
        doubts |= lanes_clear(wide, from, block, possible) & ~sure;
        uint64_t found[2] = {segments_of(wide, block, 0, sure), segments_of(wide, block, 1, sure)};
        *words[0] |= found[0];
        *words[1] |= found[1];
    }
    return doubts != 0;
}

static void find_patch(const sk_patches *table, sk_place eye, sk_last_patch *last) {
    const sk_patch_grid *grid = &table->grids[eye.triangle];
    sk_point offset = sk_sub(eye.at, grid->origin);
    int column = sk_bins_index(offset.x, table->per_unit, grid->columns);
    int row = sk_bins_index(offset.y, table->per_unit, grid->rows);
    last->patch = &table->patches.items[grid->first_patch + row * grid->columns + column];
    last->origin = sk_patch_origin(table, grid, column, row);
    last->triangle = eye.triangle;
    const char *blocks = (const char *)(table->blocks.items + last->patch->first_block);
    size_t bytes = (size_t)last->patch->block_count * sizeof(sk_segment_block);
    for (size_t at = 0; at < bytes; at += 64) /* a new patch is seldom in the cache */
        __builtin_prefetch(blocks + at);
}

/* The rare second pass stays out of line, so that the first keeps its numbers in registers. */
__attribute__((noinline)) static void settle_doubts(sk_watch *watch, const sk_last_patch *last,
                                                    sk_place eye, sk_point facing) {
    local_cone from = make_local_cone(watch, sk_sub(eye.at, last->origin), facing);
    const sk_segment_block *block = watch->table->blocks.items + last->patch->first_block;
    for (int32_t left = last->patch->block_count; left > 0; left--, block++) {
        unsigned possible = lanes_clear(false, &from, block, -watch->margin);
        for (int half = 0; half < 2; half++) {
            int word = block->words[half];
            for (uint64_t bits = segments_of(false, block, half, possible) & ~watch->seen[word];
                 bits; bits &= bits - 1)
                sk_watch_segment(watch, eye, facing, 64 * word + __builtin_ctzll(bits));
        }
    }
}

SK_KERNEL void look_up(bool wide, sk_watch *watch, sk_last_patch *last, const sk_place *eye,
                       const sk_point *facing) {
    const sk_patches *table = watch->table;
    sk_point at = sk_sub(eye->at, last->origin);
    if (!last->patch || eye->triangle != last->triangle || SK_MIN(at.x, at.y) < 0 ||
        SK_MAX(at.x, at.y) > table->cell) {
        find_patch(table, *eye, last);
        at = sk_sub(eye->at, last->origin);
    }
    int32_t corner = last->patch->cornered ? sk_place_corner(watch->world->sight, *eye) : SK_NONE;
    if (corner != SK_NONE) {
        if (table->at_corners[corner] == SK_NONE) {
            sk_watch_through_mesh(watch, *eye, *facing);
            return;
        }
        *last = (sk_last_patch){&table->patches.items[table->at_corners[corner]], eye->at, SK_NONE};
        at = (sk_point){0, 0};
    }
    const sk_patch_view *patch = last->patch;
    for (int32_t i = 0; i < patch->close_count; i++)
        sk_watch_touch(watch, eye->at, table->close.items[patch->first_close + i]);
    local_cone from = make_local_cone(watch, at, *facing);
    if (scan_patch(wide, watch, patch, &from))
        settle_doubts(watch, last, *eye, *facing);
}

SK_WIDE void look_up_wide(sk_watch *watch, sk_last_patch *last, const sk_place *eye,
                          const sk_point *facing) {
    look_up(true, watch, last, eye, facing);
}

static __attribute__((noinline)) void look_up_narrow(sk_watch *watch, sk_last_patch *last,
                                                     const sk_place *eye, const sk_point *facing) {
    look_up(false, watch, last, eye, facing);
}

void sk_watch_look(sk_watch *watch, sk_last_patch *last, const sk_place *eye,
                   const sk_point *facing) {
    if (eye->triangle == SK_NONE)
        return;
    if (!watch->table)
        sk_watch_through_mesh(watch, *eye, *facing);
    else if (SK_HAS_WIDE())
        look_up_wide(watch, last, eye, facing);
    else
        look_up_narrow(watch, last, eye, facing);
}

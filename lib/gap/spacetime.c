/* The cells of a labelled gap, layer by layer, less those that absences cut off. */
#include "gap/private.h"

#include <string.h>

/* For a cell, and for each state of a search in a cell and on a tile. */
enum { CELL_BYTES = 6, STATE_BYTES = 10, TILE_STATE_BYTES = 40 };

/* Values of `absent` while cells are being cut. */
enum { PARTLY_ABSENT = 1, CUT = 2 };

typedef struct {
    int32_t first, last;
} step_range;

static step_range steps_possible(const sk_spacetime *volume, const sk_tile_label *label) {
    double margin = volume->rules.moves == SK_MOVES_GRID ? 0.25 : 0.5 + 1e-9;
    int32_t first = (int32_t)ceil(label->la / volume->step - margin);
    int32_t last = (int32_t)floor((volume->dt - label->lb) / volume->step + margin);
    return (step_range){SK_MAX(first, 0), SK_MIN(last, volume->steps)};
}

static void free_cells(sk_spacetime *volume) {
    free(volume->links);
    free(volume->layers);
    free(volume->cells);
    free(volume->absent);
    volume->links = NULL;
    volume->layers = NULL;
    volume->cells = NULL;
    volume->absent = NULL;
}

void sk_spacetime_free(sk_spacetime *volume) {
    free_cells(volume);
    SK_VEC_FREE(&volume->labels);
    SK_VEC_FREE(&volume->windows);
}

static bool allocate(sk_spacetime *volume, int phases, sk_error *err) {
    size_t cells = 0, tiles = volume->labels.count;
    double seconds = 0;
    for (size_t i = 0; i < tiles; i++) {
        const sk_tile_label *label = &volume->labels.items[i];
        step_range range = steps_possible(volume, label);
        cells += (size_t)(range.last - range.first + 1);
        seconds += volume->dt - label->lb - label->la;
    }
    bool on_grid = volume->rules.moves == SK_MOVES_GRID;
    volume->size_before = on_grid ? (double)cells * volume->step : seconds;
    double states = phases * (volume->directions + 1);
    double bytes = (double)cells * (CELL_BYTES + states * STATE_BYTES) +
                   (double)tiles * (SK_LABEL_BYTES + states * TILE_STATE_BYTES);
    return sk_gap_check_memory(&volume->rules, bytes, err) && SK_NEW(volume->links, tiles, err) &&
           SK_NEW(volume->layers, volume->steps + 3, err) && SK_NEW(volume->cells, cells, err) &&
           SK_NEW(volume->absent, cells, err);
}

/* A counting sort, in which layers[t + 1] serves as layer t's cursor and ends as its end. */
static void lay_out_cells(sk_spacetime *volume) {
    for (size_t i = 0; i < volume->labels.count; i++) {
        step_range range = steps_possible(volume, &volume->labels.items[i]);
        for (int32_t t = range.first; t <= range.last; t++)
            volume->layers[t + 2]++;
    }
    for (int32_t t = 0; t <= volume->steps; t++)
        volume->layers[t + 2] += volume->layers[t + 1];
    for (size_t i = 0; i < volume->labels.count; i++) {
        step_range range = steps_possible(volume, &volume->labels.items[i]);
        for (int32_t t = range.first; t <= range.last; t++)
            volume->cells[volume->layers[t + 1]++] = (int32_t)i;
    }
}

/* A diagonal is clear if both ways round it are. */
static unsigned clear_directions(sk_grid *grid, sk_tile tile, int directions) {
    unsigned clear = sk_grid_exits(grid, tile);
    for (int side = 0; side < directions - SK_TILE_SIDES; side++) {
        int other = (side + 1) % SK_TILE_SIDES;
        unsigned both = (clear >> side) & (clear >> other) &
                        (sk_grid_exits(grid, sk_tile_beside(tile, side)) >> other) &
                        (sk_grid_exits(grid, sk_tile_beside(tile, other)) >> side) & 1;
        clear |= both << (SK_TILE_SIDES + side);
    }
    return clear;
}

static void link_labels(sk_spacetime *volume, sk_grid *grid) {
    for (size_t i = 0; i < volume->labels.count; i++) {
        sk_tile tile = volume->labels.items[i].tile;
        unsigned clear = clear_directions(grid, tile, volume->directions);
        sk_links *links = &volume->links[i];
        links->doubtful = (uint8_t)~clear;
        for (int direction = 0; direction < volume->directions; direction++) {
            bool open = (clear >> direction & 1) || volume->rules.moves == SK_MOVES_ANY;
            links->next[direction] =
                open ? sk_spacetime_find(volume, sk_tile_beside(tile, direction)) : SK_NONE;
        }
    }
}

static void mark_absences(sk_spacetime *volume, const sk_windows *cuts) {
    double half = volume->rules.moves == SK_MOVES_GRID ? 0 : volume->step / 2;
    for (int32_t t = 0; t <= volume->steps; t++) {
        double time = sk_spacetime_time(volume, t);
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            int32_t label = volume->cells[cell];
            double first = volume->labels.items[label].la;
            double last = volume->dt - volume->labels.items[label].lb;
            double now = sk_clamp(time, first, last);
            if (!sk_windows_cover(cuts, label, now, now))
                continue;
            bool whole = sk_windows_cover(cuts, label, SK_MAX(time - half, first),
                                          SK_MIN(time + half, last));
            volume->absent[cell] = whole ? CUT : PARTLY_ABSENT;
        }
    }
}

/* Cuts the cells that no walk reaches from the layer at one end. `reached` holds, for each label,
 * the count of the latest even layer and of the latest odd one in which it was reached. */
static void sweep(sk_spacetime *volume, bool backward, int32_t (*reached)[2]) {
    memset(reached, 0, volume->labels.count * sizeof *reached);
    for (int32_t done = 0; done <= volume->steps; done++) {
        int32_t t = backward ? volume->steps - done : done;
        int before = done % 2;
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            int32_t label = volume->cells[cell];
            bool open = reached[label][before] == done;
            for (int direction = 0; !open && direction < volume->directions; direction++) {
                int32_t other = volume->links[label].next[direction];
                open = other != SK_NONE && reached[other][before] == done;
            }
            if (open && volume->absent[cell] != CUT)
                reached[label][1 - before] = done + 1;
            else
                volume->absent[cell] = CUT;
        }
    }
}

/* Drops the cut cells, and the labels that are left with none. `numbers` is scratch, by label. */
static void close_up(sk_spacetime *volume, int32_t *numbers) {
    memset(numbers, 0, volume->labels.count * sizeof *numbers);
    size_t kept = 0, cell = 0;
    for (int32_t t = 0; t <= volume->steps; t++) {
        for (; cell < volume->layers[t + 1]; cell++) {
            if (volume->absent[cell] == CUT)
                continue;
            numbers[volume->cells[cell]] = 1;
            volume->cells[kept] = volume->cells[cell];
            volume->absent[kept++] = volume->absent[cell];
        }
        volume->layers[t + 1] = kept;
    }
    int32_t labels = 0;
    for (size_t i = 0; i < volume->labels.count; i++) {
        if (numbers[i]) {
            volume->labels.items[labels] = volume->labels.items[i];
            numbers[i] = labels++;
        }
    }
    volume->labels.count = (size_t)labels;
    for (size_t i = 0; i < kept; i++)
        volume->cells[i] = numbers[volume->cells[i]];
}

static bool cut_cells(sk_spacetime *volume, sk_grid *grid, sk_windows *cuts, const sk_gap *gap,
                      sk_error *err) {
    int32_t(*scratch)[2];
    if (!SK_NEW(scratch, volume->labels.count, err))
        return false;
    mark_absences(volume, cuts);
    sweep(volume, false, scratch);
    sweep(volume, true, scratch);
    close_up(volume, (int32_t *)scratch);
    free(scratch);
    if (volume->labels.count == 0)
        return sk_fail(err, "no walk from (%g, %g) to (%g, %g) in %g s keeps out of the absences",
                       gap->from.x, gap->from.y, gap->to.x, gap->to.y, volume->t2 - volume->t1);
    link_labels(volume, grid);
    /* The labels have new numbers. */
    cuts->count = 0;
    return sk_cuts_collect(cuts, volume, gap, err);
}

bool sk_spacetime_fill(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, int phases,
                       sk_error *err) {
    free_cells(volume);
    if (!allocate(volume, phases, err))
        return false;
    lay_out_cells(volume);
    link_labels(volume, grid);
    sk_windows cuts = {0};
    bool ok = sk_cuts_collect(&cuts, volume, gap, err) &&
              (cuts.count == 0 || cut_cells(volume, grid, &cuts, gap, err)) &&
              sk_windows_build(volume, &cuts, err);
    SK_VEC_FREE(&cuts);
    return ok;
}

size_t sk_spacetime_cell(const sk_spacetime *volume, int32_t label, int32_t t) {
    size_t low = volume->layers[t], high = volume->layers[t + 1];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (volume->cells[middle] < label)
            low = middle + 1;
        else
            high = middle;
    }
    return low < volume->layers[t + 1] && volume->cells[low] == label ? low : SIZE_MAX;
}

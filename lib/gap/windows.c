/* Stretches of time on each tile: those that absences rule out, and those that remain. */
#include "gap/private.h"

static int compare_windows(const void *first, const void *second, void *context) {
    const sk_tile_window *a = first, *b = second;
    (void)context;
    return a->label != b->label ? SK_COMPARE(a->label, b->label) : SK_COMPARE(a->t1, b->t1);
}

static bool sort_windows(sk_windows *windows, sk_error *err) {
    return sk_sort(windows->items, windows->count, sizeof(sk_tile_window), compare_windows, NULL,
                   err);
}

size_t sk_windows_seek(const sk_windows *windows, int32_t label, double time) {
    size_t low = 0, high = windows->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const sk_tile_window *window = &windows->items[middle];
        if (window->label < label || (window->label == label && window->t2 < time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool sk_windows_cover(const sk_windows *windows, int32_t label, double t1, double t2) {
    size_t at = sk_windows_seek(windows, label, t2 - SK_INSTANT);
    return at < windows->count && windows->items[at].label == label &&
           windows->items[at].t1 <= t1 + SK_INSTANT;
}

bool sk_spacetime_holds(const sk_spacetime *volume, sk_point point, double time) {
    int32_t label = sk_spacetime_find(volume, sk_tile_at(point, volume->rules.cell));
    time -= volume->t1;
    /* On the grid, an NPC is on a tile until it is halfway to the next. */
    if (volume->rules.moves == SK_MOVES_GRID)
        time = sk_spacetime_time(
            volume, (int32_t)sk_clamp(floor(time / volume->step + 0.5), 0, volume->steps));
    return label != SK_NONE && sk_windows_cover(&volume->windows, label, time, time);
}

/* ---- Cuts ---- */

static bool cut_label(sk_windows *cuts, const sk_spacetime *volume, sk_tile_window cut,
                      sk_error *err) {
    /* The NPC was on its first tile at some time within the tolerance, and likewise on its last.
     * Standing there for the rest of that time is only a way to say so. */
    double unsure = 2 * volume->rules.time_tolerance + 2 * SK_INSTANT;
    const sk_tile_label *label = &volume->labels.items[cut.label];
    if (volume->rules.time_tolerance > 0 && label->start)
        cut.t1 = SK_MAX(cut.t1, unsure);
    if (volume->rules.time_tolerance > 0 && label->end)
        cut.t2 = SK_MIN(cut.t2, volume->dt - unsure);
    if (cut.t1 > cut.t2 || cut.t2 < label->la - volume->step ||
        cut.t1 > volume->dt - label->lb + volume->step)
        return true;
    return sk_gap_check_memory(&volume->rules, 3.0 * sizeof(sk_tile_window) * (double)cuts->count,
                               err) &&
           SK_PUSH(cuts, err, cut);
}

static bool cut_area(sk_windows *cuts, const sk_spacetime *volume, sk_box area, double t1,
                     double t2, sk_error *err) {
    if (t2 < -SK_INSTANT || t1 > volume->dt + SK_INSTANT)
        return true;
    double margin = 2 * SK_TILE_SHIFT * volume->rules.cell;
    area = (sk_box){sk_sub(area.min, (sk_point){margin, margin}),
                    sk_add(area.max, (sk_point){margin, margin})};
    sk_tile_range range = sk_tiles_under(area, volume->rules.cell);
    for (size_t i = sk_spacetime_lower_bound(volume, range.min);
         i < volume->labels.count && volume->labels.items[i].tile.col <= range.max.col; i++) {
        sk_box extent = volume->labels.items[i].extent;
        if (sk_box_holds(area, extent.min) && sk_box_holds(area, extent.max) &&
            !cut_label(cuts, volume, (sk_tile_window){(int32_t)i, t1, t2}, err))
            return false;
    }
    return true;
}

static bool cut_absence(sk_windows *cuts, const sk_spacetime *volume, sk_absence absence,
                        double period, sk_error *err) {
    double t1 = absence.t1 - volume->t1, length = absence.t2 - absence.t1;
    if (period <= 0)
        return cut_area(cuts, volume, absence.area, t1, absence.t2 - volume->t1, err);
    if (length >= period)
        return cut_area(cuts, volume, absence.area, 0, volume->dt, err);
    t1 -= (floor(t1 / period) + 1) * period;
    for (int lap = 0; lap <= SK_MOST_STEPS && t1 + lap * period <= volume->dt + SK_INSTANT; lap++) {
        double start = t1 + lap * period;
        if (!cut_area(cuts, volume, absence.area, start, start + length, err))
            return false;
    }
    return true;
}

bool sk_cuts_collect(sk_windows *cuts, const sk_spacetime *volume, const sk_gap *gap,
                     sk_error *err) {
    for (size_t i = 0; i < gap->absence_count; i++) {
        if (!cut_absence(cuts, volume, gap->absences[i], gap->period, err))
            return false;
    }
    if (!sort_windows(cuts, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < cuts->count; i++) {
        sk_tile_window cut = cuts->items[i], *last = &cuts->items[kept ? kept - 1 : 0];
        if (kept && last->label == cut.label && cut.t1 <= last->t2 + SK_INSTANT)
            last->t2 = SK_MAX(last->t2, cut.t2);
        else
            cuts->items[kept++] = cut;
    }
    cuts->count = kept;
    return true;
}

/* ---- What remains ---- */

/* Between steps, a tile is possible within half a step of its cells, as far as its labels and the
 * absences themselves allow. */
static bool add_between_steps(sk_spacetime *volume, const sk_windows *cuts, sk_tile_window run,
                              sk_error *err) {
    const sk_tile_label *label = &volume->labels.items[run.label];
    run.t1 = SK_MAX(run.t1 - volume->step / 2, label->la);
    run.t2 = SK_MAX(SK_MIN(run.t2 + volume->step / 2, volume->dt - label->lb), run.t1);
    size_t before = volume->windows.count;
    double from = run.t1;
    for (size_t i = sk_windows_seek(cuts, run.label, run.t1);
         i < cuts->count && cuts->items[i].label == run.label && cuts->items[i].t1 < run.t2; i++) {
        sk_tile_window part = {run.label, from, cuts->items[i].t1};
        if (part.t2 > part.t1 && !SK_PUSH(&volume->windows, err, part))
            return false;
        from = cuts->items[i].t2;
    }
    if (from >= run.t2 && volume->windows.count > before)
        return true;
    run.t1 = SK_MIN(from, run.t2);
    return SK_PUSH(&volume->windows, err, run);
}

typedef struct {
    int32_t first, after; /* steps; equal if the run is empty */
} run_of_steps;

static bool add_run(sk_spacetime *volume, const sk_windows *cuts, int32_t label, run_of_steps run,
                    sk_error *err) {
    if (run.first == run.after)
        return true;
    sk_tile_window window = {label, sk_spacetime_time(volume, run.first),
                             sk_spacetime_time(volume, run.after - 1)};
    if (volume->rules.moves == SK_MOVES_ANY)
        return add_between_steps(volume, cuts, window, err);
    return SK_PUSH(&volume->windows, err, window);
}

static bool collect_runs(sk_spacetime *volume, const sk_windows *cuts, run_of_steps *runs,
                         sk_error *err) {
    for (int32_t t = 0; t <= volume->steps; t++) {
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            int32_t label = volume->cells[cell];
            if (runs[label].after != t) {
                if (!add_run(volume, cuts, label, runs[label], err))
                    return false;
                runs[label].first = t;
            }
            runs[label].after = t + 1;
        }
    }
    for (size_t label = 0; label < volume->labels.count; label++) {
        if (!add_run(volume, cuts, (int32_t)label, runs[label], err))
            return false;
    }
    return sort_windows(&volume->windows, err);
}

static void fit_labels(sk_spacetime *volume) {
    const sk_windows *windows = &volume->windows;
    bool on_grid = volume->rules.moves == SK_MOVES_GRID;
    volume->size = on_grid ? (double)sk_spacetime_cell_count(volume) * volume->step : 0;
    for (size_t i = 0; i < windows->count; i++) {
        sk_tile_window window = windows->items[i];
        sk_tile_label *label = &volume->labels.items[window.label];
        if (i == 0 || windows->items[i - 1].label != window.label)
            label->la = window.t1;
        label->lb = volume->dt - window.t2;
        if (!on_grid)
            volume->size += window.t2 - window.t1;
    }
}

bool sk_windows_build(sk_spacetime *volume, const sk_windows *cuts, sk_error *err) {
    run_of_steps *runs;
    volume->windows.count = 0;
    if (!SK_NEW(runs, volume->labels.count, err))
        return false;
    bool ok = collect_runs(volume, cuts, runs, err);
    free(runs);
    if (ok)
        fit_labels(volume);
    return ok;
}

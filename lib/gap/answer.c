#include "gap/answer.h"

#include "gap/curves.h"

/* The label that stands for a point, or SK_NONE. */
static int32_t label_at(const sk_spacetime *volume, sk_grid *grid, sk_point point) {
    sk_tile tile = sk_tile_at(point, volume->rules.cell);
    int32_t label = sk_spacetime_find(volume, tile);
    if (label != SK_NONE || volume->rules.moves == SK_MOVES_ANY ||
        !sk_tiles_hold(grid->level->range, tile))
        return label;
    return sk_grid_snap(grid, point, &tile) ? sk_spacetime_find(volume, tile) : SK_NONE;
}

static bool mark_interests(sk_gap_answer *answer, sk_grid *grid, const sk_gap_question *question,
                           sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    if (!SK_NEW(answer->interests, volume->labels.count, err))
        return false;
    for (size_t i = 0; question->interest_count == 0 && i < volume->labels.count; i++)
        answer->interests[i] = sk_grid_is_interesting(grid, volume->labels.items[i].tile);
    for (size_t i = 0; i < question->interest_count; i++) {
        int32_t label = label_at(volume, grid, question->interests[i]);
        if (label != SK_NONE)
            answer->interests[label] = true;
    }
    return true;
}

static bool weigh_walks(sk_gap_answer *answer, const sk_gap_question *question, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    answer->walks = (sk_walk_count){NAN, NAN};
    if (volume->rules.moves == SK_MOVES_GRID && !sk_walks_count(volume, &answer->walks, err))
        return false;
    if (question->each_time && !SK_NEW(answer->occupancy, sk_spacetime_cell_count(volume), err))
        return false;
    return SK_NEW(answer->likelihoods, volume->labels.count, err) &&
           sk_walks_likelihood(volume, question->weights, answer->likelihoods, answer->occupancy,
                               err);
}

static bool find_routes(sk_gap_answer *answer, sk_grid *grid, const sk_gap *gap,
                        const sk_gap_question *question, sk_error *err) {
    answer->via = isnan(question->via.x) ? SK_NONE : label_at(&answer->volume, grid, question->via);
    /* The draw depends on this gap alone, not on how many others there are. */
    uint64_t identity = sk_hash_number(0, gap->t1);
    identity = sk_hash_number(sk_hash_number(identity, gap->from.x), gap->from.y);
    sk_route_request request = {.styles = question->styles,
                                .count = question->count,
                                .pauses = question->pauses,
                                .most_slack = question->most_slack,
                                .expected = question->expected,
                                .interests = answer->interests,
                                .via = answer->via,
                                .random = sk_random_make(question->seed, identity, "routes")};
    return sk_routes_find(&answer->routes, &answer->volume, &request, err);
}

static bool add_curves(sk_gap_answer *answer, sk_grid *grid, const sk_gap *gap,
                       const sk_gap_question *question, sk_error *err) {
    sk_curve_request request = {gap, answer->volume.steps, question->via, question->seen};
    if (answer->via == SK_NONE)
        request.via = (sk_point){NAN, NAN};
    for (sk_style style = SK_STYLES; style < SK_ALL_STYLES; style++) {
        if ((question->styles >> style & 1) &&
            !sk_curve_add(&answer->routes, style, grid, &request, err))
            return false;
    }
    return true;
}

static bool score(sk_gap_answer *answer, const sk_gap *gap, const sk_npc_track *truth,
                  sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    size_t routes = answer->routes.routes.count;
    if (!SK_NEW(answer->errors, routes, err))
        return false;
    /* On a cyclic path, any lap tells where the NPC was. */
    size_t first = truth && gap->period <= 0 ? sk_track_first_after(truth, gap->t1) : 0;
    for (size_t i = first; truth && i < truth->count; i++) {
        sk_npc_pose pose = truth->items[i].pose;
        if (gap->period > 0)
            pose.t -= floor((pose.t - gap->t1) / gap->period) * gap->period;
        else if (pose.t >= gap->t2)
            break;
        if (pose.t <= gap->t1 || pose.t >= gap->t2)
            continue;
        answer->truth_samples++;
        answer->line_error += sk_distance(
            sk_lerp(gap->from, gap->to, (pose.t - gap->t1) / (gap->t2 - gap->t1)), pose.at);
        answer->truth_outside += !sk_spacetime_holds(volume, pose.at, pose.t);
        for (size_t route = 0; route < routes; route++)
            answer->errors[route] +=
                sk_distance(sk_routes_position(&answer->routes, volume, route, pose.t), pose.at);
    }
    answer->line_error /= (double)SK_MAX(answer->truth_samples, 1);
    for (size_t route = 0; route < routes; route++)
        answer->errors[route] =
            answer->truth_samples ? answer->errors[route] / (double)answer->truth_samples : NAN;
    return true;
}

bool sk_gap_answer_find(sk_gap_answer *answer, sk_grid *grid, const sk_gap *gap,
                        const sk_gap_question *question, sk_error *err) {
    int phases = sk_routes_phases(question->styles, !isnan(question->via.x));
    sk_spacetime *volume = &answer->volume;
    sk_meter meter = question->meter;
    /* Two passes weigh the walks, one counts them on the grid, and a style takes one or more. */
    int styles = __builtin_popcount(question->styles & ((1U << SK_STYLES) - 1));
    volume->pass_share = 1.0 / (2 + (grid->level->rules.moves == SK_MOVES_GRID) + styles);
    volume->meter = &meter;
    bool ok = sk_spacetime_label(volume, grid, gap, err) &&
              sk_spacetime_fill(volume, grid, gap, phases, err) &&
              mark_interests(answer, grid, question, err) && weigh_walks(answer, question, err) &&
              find_routes(answer, grid, gap, question, err) &&
              add_curves(answer, grid, gap, question, err) &&
              score(answer, gap, question->truth, err);
    volume->meter = NULL;
    sk_meter_reach(&meter, 1);
    return ok;
}

void sk_gap_answer_free(sk_gap_answer *answer) {
    sk_spacetime_free(&answer->volume);
    sk_routes_free(&answer->routes);
    free(answer->interests);
    free(answer->likelihoods);
    free(answer->occupancy);
    free(answer->errors);
    *answer = (sk_gap_answer){0};
}

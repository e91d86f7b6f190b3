#include "strategies/tactics/pen.h"

#include "strategies/tactics/intent.h"

enum { FAR_TRIES = 5, WATCH_TRIES = 24, SAMPLES = 8 };

/* The least share of the hider's run that the watcher must see. */
static const double LEAST_VIEW = 0.75;

/* The share of that view which is worth the time of a walk across the level. */
static const double HASTE = 0.05;

typedef struct {
    sk_pen *pen;
    sk_squad *squad;
    const sk_atlas *atlas;
    sk_walker *walker;
    double walk_time; /* the longest to one of the tried posts */
    double best_score;
} designer;

void sk_pen_init(sk_pen *pen, sk_squad *squad, const sk_atlas *fine) {
    const sk_atlas *atlas = pen->atlas = fine;
    SK_ARENA_NEW(squad->arena, pen->posts, squad->size);
    SK_ARENA_NEW(squad->arena, pen->tried_posts, squad->size);
    SK_ARENA_NEW(squad->arena, pen->sums, atlas->spot_count);
    SK_ARENA_NEW(squad->arena, pen->distances, atlas->spot_count);
}

static void measure_from(designer *design, sk_place place) {
    sk_targets_distances(design->atlas->targets, design->walker->finder, place,
                         design->pen->distances, &design->walker->failure);
}

static double time_to(designer *design, int member, int32_t site) {
    const sk_agent *guard = &design->squad->team[design->squad->members[member]];
    double length = INFINITY;
    sk_path_length(design->walker->finder, sk_agent_place(guard), design->atlas->sites[site],
                   &length, &design->walker->failure);
    return length * design->walker->per_length;
}

/* Posts all but the watcher round a spot, and sums every guard's distances but the watcher's. */
static void post_others(designer *design, int spot) {
    sk_pen *pen = design->pen;
    sk_squad *squad = design->squad;
    const sk_atlas *atlas = design->atlas;
    design->walk_time = 0;
    for (int i = 0; i < atlas->spot_count; i++)
        pen->sums[i] = 0;
    for (int id = 0, member = 0; id < squad->role->team_size; id++) {
        if (squad->team[id].camera)
            continue;
        sk_place place = sk_agent_place(&squad->team[id]);
        if (member < squad->size && squad->members[member] == id) {
            int own = member++;
            if (own == pen->watcher)
                continue;
            int32_t site =
                sk_atlas_near(atlas, atlas->sites[spot].at, 3 * atlas->pitch, &squad->random);
            double time = time_to(design, own, site);
            pen->tried_posts[own] = site;
            design->walk_time = SK_MAX(design->walk_time, time);
            place = atlas->sites[site];
        }
        measure_from(design, place);
        for (int i = 0; i < atlas->spot_count; i++)
            pen->sums[i] += pen->distances[i];
    }
}

/* The share of the run between two spots that a guard at the site sees, facing `aim`. */
static double view_of_run(designer *design, int32_t site, sk_point aim, const int *ends) {
    const sk_world *world = design->squad->world;
    const sk_place *sites = design->atlas->sites;
    sk_place eye = sk_mesh_locate(world->sight, sites[site].at);
    sk_track run;
    sk_track_start(&run, sites[ends[0]], aim, 0);
    sk_track_extend(&run, design->walker, sites[ends[1]], 0);
    double start = run.count > 1 ? run.stops[0].departure : 0;
    double duration = sk_track_end(&run)->arrival - start;
    int seen = 0;
    for (int i = 0, stop = 0; i < SAMPLES; i++) {
        sk_point at = sk_track_at(&run, start + duration * i / (SAMPLES - 1), &stop);
        bool sees = sk_notices(design->squad->vision, &design->squad->role->body[SK_GUARDS].cone,
                               eye, aim, at);
        /* A hider that is not seen at either end would stop there. */
        if (!sees && (i == 0 || i == SAMPLES - 1))
            return 0;
        seen += sees;
    }
    return (double)seen / SAMPLES;
}

static void try_watching_from(designer *design, int32_t site) {
    sk_pen *pen = design->pen;
    const sk_atlas *atlas = design->atlas;
    sk_point at = atlas->sites[site].at;
    measure_from(design, atlas->sites[site]);
    for (int i = 0; i < atlas->spot_count; i++)
        pen->distances[i] += pen->sums[i];
    int ends[2] = {sk_greatest_but(pen->distances, atlas->spot_count, SK_NONE)};
    ends[1] = sk_greatest_but(pen->distances, atlas->spot_count, ends[0]);
    sk_point aim = sk_unit(sk_add(sk_unit(sk_sub(atlas->sites[ends[0]].at, at)),
                                  sk_unit(sk_sub(atlas->sites[ends[1]].at, at))));
    double view = view_of_run(design, site, aim, ends);
    if (view < LEAST_VIEW)
        return;
    double watcher_time = time_to(design, pen->watcher, site);
    double time = SK_MAX(design->walk_time, watcher_time);
    double score = view - HASTE * time / (design->squad->world->size * design->walker->per_length);
    if (!(score > design->best_score))
        return;
    design->best_score = score;
    pen->tried_posts[pen->watcher] = site;
    for (int member = 0; member < design->squad->size; member++)
        pen->posts[member] = pen->tried_posts[member];
    pen->set = true;
    pen->ends[0] = ends[0];
    pen->ends[1] = ends[1];
    pen->aim = aim;
    pen->approach_time = design->squad->time + time - watcher_time;
    pen->ready_time = design->squad->time + time;
}

/* The farthest from the refuge of a few random spots; of more and more, as `round` grows. */
static int draw_far_spot(designer *design, int round) {
    const sk_atlas *atlas = design->atlas;
    const double *distances = design->pen->distances;
    measure_from(design, atlas->sites[design->pen->refuge]);
    int best = design->pen->refuge;
    for (int tries = 0; tries < 4 << round; tries++) {
        int spot = sk_random_below(&design->squad->random, atlas->spot_count);
        if (distances[spot] > distances[best] && distances[spot] < INFINITY)
            best = spot;
    }
    return best;
}

void sk_pen_design(sk_pen *pen, sk_squad *squad, sk_walker *guards, int refuge) {
    const sk_atlas *atlas = pen->atlas;
    designer design = {pen, squad, atlas, guards, .best_score = -INFINITY};
    pen->set = false;
    pen->refuge = refuge;
    pen->watcher = 0;
    for (int member = 1; member < squad->size; member++)
        if (time_to(&design, member, refuge) < time_to(&design, pen->watcher, refuge))
            pen->watcher = member;
    double range = squad->role->body[SK_GUARDS].cone.range;
    sk_point at = atlas->sites[refuge].at;
    for (int round = 0; round < FAR_TRIES; round++) {
        post_others(&design, draw_far_spot(&design, round));
        for (int tries = 0; tries < WATCH_TRIES; tries++) {
            int32_t site =
                sk_atlas_near(atlas, at, SK_MIN(range, squad->world->size / 2), &squad->random);
            if (sk_view_holds(sk_atlas_view(atlas, refuge), site) &&
                sk_distance(at, atlas->sites[site].at) < range)
                try_watching_from(&design, site);
        }
    }
}

#include "sim/patrol/exposure.h"

#include "sim/patrol/floor.h"

/* In ticks. */
typedef struct {
    int64_t seen, unseen_since, longest_unseen;
} tally;

struct sk_exposure {
    sk_floor *floor;
    sk_floor_view view;
    tally *tallies;
    int64_t ticks;
    double rate; /* ticks per second */
};

sk_exposure *sk_exposure_new(const sk_scenario *scenario, sk_error *err) {
    const sk_world *world = sk_scenario_world(scenario);
    const sk_settings *settings = sk_scenario_settings(scenario);
    sk_exposure *exposure;
    if (!SK_NEW(exposure, 1, err))
        return NULL;
    exposure->rate = 1 / settings->tick;
    exposure->floor = sk_floor_build(world, sk_world_length(world, settings->exposure), err);
    if (exposure->floor &&
        (exposure->floor->count > 0 ||
         sk_fail(err, "no cell has a walkable centre: use smaller ones")) &&
        SK_NEW(exposure->tallies, exposure->floor->count, err))
        return exposure;
    sk_error_prefix(err, "--exposure");
    sk_exposure_free(exposure);
    return NULL;
}

void sk_exposure_free(sk_exposure *exposure) {
    if (!exposure)
        return;
    sk_floor_free(exposure->floor);
    sk_floor_view_free(&exposure->view);
    free(exposure->tallies);
    free(exposure);
}

bool sk_exposure_note(sk_exposure *exposure, const sk_episode *episode, sk_error *err) {
    const sk_body *body = sk_scenario_body(sk_episode_scenario(episode), SK_GUARDS);
    int64_t now = exposure->ticks++;
    int count;
    const sk_agent *guards = sk_episode_team(episode, SK_GUARDS, &count);
    for (const sk_agent *guard = guards; guard < guards + count; guard++) {
        sk_place eye = sk_mesh_locate(exposure->floor->world->sight, guard->position);
        if (!sk_floor_look(&exposure->view, exposure->floor, body, eye, guard->facing, err))
            return false;
        for (size_t i = 0; i < exposure->view.seen.count; i++) {
            tally *own = &exposure->tallies[exposure->view.seen.items[i]];
            own->seen += own->unseen_since <= now;
            own->longest_unseen = SK_MAX(own->longest_unseen, now - own->unseen_since);
            own->unseen_since = now + 1;
        }
    }
    return true;
}

int32_t sk_exposure_count(const sk_exposure *exposure) {
    return exposure->floor->count;
}

sk_exposed_cell sk_exposure_cell(const sk_exposure *exposure, int32_t index) {
    tally own = exposure->tallies[index];
    int64_t longest = SK_MAX(own.longest_unseen, exposure->ticks - own.unseen_since);
    return (sk_exposed_cell){exposure->floor->centres[index].at, exposure->floor->cell,
                             100 * (double)own.seen / (double)SK_MAX(exposure->ticks, 1),
                             (double)longest / exposure->rate};
}

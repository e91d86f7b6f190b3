/* An episode that the page steps, with one agent steered by hand if the person plays. */
#include "liveview.h"

#include "cli/outside/outside.h"
#include "table/container.h"

#include <stdio.h>
#include <string.h>

enum { MOST_AGENTS = 5000, MOST_TRACE_ROWS = 2000000, MOST_TICKS_AT_ONCE = 2000 };

void game_free(game *playing) {
    sk_episode_free(playing->episode);
    sk_scenario_free(playing->scenario);
    sk_journal_free(&playing->journal);
    *playing = (game){.serial = playing->serial};
}

/* ---- Starting ---- */

/* The page may change only these, so nothing that it sends can name a command or a file. */
static bool read_settings(const session *live, const json_t *request, sk_settings *settings,
                          sk_error *err) {
    static const char *const names[] = {"search", "hide",  "guards", "hiders",
                                        "rules",  "sight", "fov"};
    *settings = live->settings;
    for (size_t i = 0; i < SK_COUNT(names); i++) {
        const char *text =
            json_string_value(json_object_get(json_object_get(request, "settings"), names[i]));
        if (text && !sk_settings_set(settings, names[i], text, err))
            return false;
    }
    if ((!strstr(settings->search, "external") &&
         !sk_settings_set(settings, "search-command", "", err)) ||
        (!strstr(settings->hide, "external") &&
         !sk_settings_set(settings, "hide-command", "", err)))
        return false;
    return settings->guards + settings->hiders <= MOST_AGENTS ||
           sk_fail(err, "liveview shows at most %d agents: use simulate for more", MOST_AGENTS);
}

static bool take_part(game *playing, const char *role, sk_error *err) {
    for (sk_side side = SK_GUARDS; role && side <= SK_HIDERS; side++) {
        if (strcmp(role, sk_side_name(side)) != 0)
            continue;
        playing->side = side;
        playing->hand = sk_episode_take_over(playing->episode, side, 0);
        return playing->hand || sk_fail(err, "there is no %s to play: add one", role);
    }
    return true;
}

static bool begin_game(session *live, game *playing, const json_t *request, sk_error *err) {
    sk_settings settings;
    unsigned needs;
    playing->number = json_integer_value(json_object_get(request, "episode"));
    if (playing->number < 0 || playing->number > INT32_MAX)
        return sk_fail(err, "the episode must be from 0 to %d", INT32_MAX);
    if (!(playing->on = session_level(live, request, err)) ||
        !read_settings(live, request, &settings, err) ||
        !sk_scenario_check(&settings, &needs, err) || !sk_outside_settle(&settings, 1, err) ||
        !sk_map_check_needs(playing->on->map, needs, err))
        return false;
    double rows = settings.duration / settings.tick * (settings.guards + settings.hiders);
    playing->journal.trace_every = ceil(rows / MOST_TRACE_ROWS) * settings.tick;
    sk_world *world = playing->on->loaded.world;
    return (playing->scenario = sk_scenario_new(world, &settings, err)) &&
           (playing->episode = sk_episode_new(playing->scenario, err)) &&
           sk_episode_start(playing->episode, playing->number, err) &&
           take_part(playing, json_string_value(json_object_get(request, "role")), err);
}

bool game_start(session *live, const json_t *request, sk_text *reply, sk_error *err) {
    game *playing = &live->playing;
    game_free(playing);
    playing->serial++;
    if (!begin_game(live, playing, request, err)) {
        game_free(playing);
        return false;
    }
    sk_text_printf(reply, "\"game\":%lld,\"notes\":[", (long long)playing->serial);
    for (size_t i = 0; i < playing->scenario->notes.count; i++) {
        sk_text_add(reply, i ? "," : "");
        sk_json_put_text(reply, NULL, playing->scenario->notes.items[i]);
    }
    sk_text_add(reply, "],");
    return frame_add_backdrop(playing, reply, err);
}

/* ---- Saving ---- */

/* A played game must not pass for its strategy's: that side is named "player", and since no two
 * games are alike, the moves are part of the run's name. */
static bool mark_as_played(const game *playing, sk_settings *settings, sk_inputs *inputs,
                           sk_error *err) {
    bool guard = playing->side == SK_GUARDS;
    char name[1024];
    bool alone = (guard ? settings->guards : settings->hiders) == 1;
    snprintf(name, sizeof name, "player%s%.1000s", alone ? "" : "+",
             alone   ? ""
             : guard ? settings->search
                     : settings->hide);
    for (size_t i = 0; i < playing->journal.trace.count; i++) {
        const sk_trace_row *row = &playing->journal.trace.items[i];
        inputs->hash =
            sk_hash_number(sk_hash_number(inputs->hash, row->position.x), row->position.y);
        inputs->hash = sk_hash_number(inputs->hash, row->heading);
    }
    return sk_settings_set(settings, guard ? "search" : "hide", name, err);
}

static bool save_game(session *live, sk_text *reply, sk_error *err) {
    game *playing = &live->playing;
    if (sk_episode_tick(playing->episode) == 0 && !sk_episode_over(playing->episode))
        return sk_fail(err, "nothing has happened yet");
    if (!sk_journal_finish(&playing->journal, playing->episode, err))
        return false;
    sk_settings settings = playing->scenario->settings;
    sk_inputs inputs = playing->on->loaded.inputs;
    /* A game that is cut short is a whole episode of a shorter duration. */
    if (!sk_episode_over(playing->episode))
        settings.duration = sk_episode_time(playing->episode);
    if (playing->hand && !mark_as_played(playing, &settings, &inputs, err))
        return false;
    char run[SK_HASH_SIZE];
    sk_run_name(&settings, &inputs, run);
    sk_dataset *dataset = live->stage->dataset;
    sk_recorder recorder = {&playing->on->loaded, playing->on->map, {.traced = true}, {{0}}};
    if (!sk_record_run(&recorder, playing->scenario, &settings, run, err) ||
        !sk_record_episode(&recorder, playing->scenario, &settings, run, playing->number,
                           &playing->journal, err) ||
        !sk_dataset_add_to_database(dataset, live->save, err))
        return false;
    playing->saved = true;
    reply_saved(reply, live, "run", run);
    return true;
}

static bool check_current(const game *playing, const json_t *request, sk_error *err) {
    return (playing->episode &&
            json_integer_value(json_object_get(request, "game")) == playing->serial) ||
           sk_fail(err, "this game has ended, or another page has started one: press Restart");
}

bool game_save(session *live, const json_t *request, sk_text *reply, sk_error *err) {
    if (!check_current(&live->playing, request, err))
        return false;
    return live->playing.saved ? sk_fail(err, "this game is saved already")
                               : save_game(live, reply, err);
}

/* ---- Stepping ---- */

/* The engine takes no step into a wall, which to a person feels like sticking to it. So a key that
 * points into a wall means the nearest direction that runs along it. */
static sk_point slide(const game *playing, sk_point direction) {
    static const double turns[] = {0, 22.5, -22.5, 45, -45, 67.5, -67.5};
    const sk_agent *self = &playing->hand->team[0];
    double stride = sk_squad_body(playing->hand, 0)->strides[0];
    for (size_t i = 0; i < SK_COUNT(turns); i++) {
        sk_point way = sk_direction(sk_heading(direction) + turns[i]);
        if (sk_mesh_clear(playing->hand->world->walk, (sk_place){self->position, self->triangle},
                          sk_step(self->position, way, stride)))
            return way;
    }
    return direction;
}

static void obey_mouse(const game *playing, const json_t *request) {
    sk_point goal = request_point(json_object_get(request, "go"));
    sk_point target = request_point(json_object_get(request, "face"));
    sk_point own = playing->hand->team[0].position;
    if (!isnan(goal.x))
        sk_squad_go(playing->hand, 0, goal);
    else if (!isnan(target.x) && !sk_same(target, own))
        sk_squad_face(playing->hand, 0, sk_sub(target, own));
}

static bool advance(game *playing, const json_t *request, sk_error *err) {
    double tick = playing->scenario->settings.tick;
    double seconds = json_number_value(json_object_get(request, "seconds"));
    playing->owed = SK_MIN(playing->owed + SK_MAX(seconds, 0), MOST_TICKS_AT_ONCE * tick);
    sk_point keys = request_point(json_object_get(request, "keys"));
    bool steering = playing->hand && sk_length(keys) > 0;
    if (playing->hand)
        obey_mouse(playing, request);
    while (playing->owed >= tick * (1 - 1e-9) && !sk_episode_over(playing->episode)) {
        if (steering)
            sk_squad_step(playing->hand, 0, slide(playing, keys));
        else if (playing->hand && playing->hand->team[0].order == SK_ORDER_STEP)
            sk_squad_stop(playing->hand, 0);
        if (!sk_journal_trace(&playing->journal, playing->episode, err) ||
            !sk_episode_step(playing->episode, err))
            return false;
        playing->owed -= tick;
    }
    return true;
}

bool game_step(session *live, const json_t *request, sk_text *reply, sk_error *err) {
    game *playing = &live->playing;
    if (!check_current(playing, request, err))
        return false;
    bool was_over = playing->saved || sk_episode_over(playing->episode);
    if (!was_over && !advance(playing, request, err)) {
        game_free(playing);
        return false;
    }
    bool own_eyes = playing->hand && json_is_true(json_object_get(request, "ownEyes"));
    if (!frame_add_moment(playing, own_eyes, reply, err))
        return false;
    if (was_over || !playing->hand || !sk_episode_over(playing->episode))
        return true;
    sk_text_add_char(reply, ',');
    return save_game(live, reply, err) || sk_fail_in(err, "the game is over, but was not saved");
}

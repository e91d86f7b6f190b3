#include "run/record.h"

#include <string.h>

/* A sum, so that the order of the settings is no part of the name. */
void sk_run_name(const sk_settings *settings, const sk_inputs *inputs, char name[SK_HASH_SIZE]) {
    sk_setting_list list = sk_settings_list(settings->catalog);
    uint64_t sum = 0;
    for (const sk_option **each = list.options; *each; each++) {
        char room[SK_SETTING_ROOM];
        if (!sk_setting_is_default(*each, settings))
            sum += sk_hash_text(sk_hash_text(0, (*each)->name),
                                sk_setting_text(*each, settings, room));
    }
    sk_hash_format(sk_hash_integer(inputs->hash, sum), name);
}

/* ---- Tables ---- */

#define EVENTS "events", "kind team text seq t agent target x y"
#define TRACE "trace", "team t agent x y heading seen"
#define CONES "cones", "team sight fov rays"
#define OWN_CONES "own_cones", "team agent sight fov"
#define BELIEFS "beliefs", "t segment value"
#define OVERLAYS "overlays", "overlay t item value"
#define OVERLAY_ITEMS "overlay_items", "overlay shape item x y side"
#define MESSAGES "messages", "team text seq t sender receiver number x y"

/* Opens a table when it is first wanted. `columns` follow run and episode. */
static sk_writer *writer_of(sk_recorder *recorder, const char *table, const char *columns,
                            sk_error *err) {
    int at = 0;
    while (recorder->open[at].table && strcmp(recorder->open[at].table, table) != 0)
        at++;
    if (!recorder->open[at].writer) {
        sk_text all = {0};
        sk_text_printf(&all, "run episode %s", columns);
        recorder->open[at].table = table;
        recorder->open[at].writer =
            sk_text_ok(&all, err) ? sk_map_write(recorder->map, table, all.data, err) : NULL;
        sk_text_free(&all);
    }
    return recorder->open[at].writer;
}

/* The schema's columns after this one are the measures. */
static int last_origin_column(const sk_schema *episodes) {
    return sk_schema_column(episodes, "variant");
}

static bool open_episodes(sk_recorder *recorder, const sk_catalog *catalog, sk_error *err) {
    const sk_schema *schema = sk_schema_find("episodes");
    sk_setting_list list = sk_settings_list(catalog);
    sk_text columns = {0};
    for (const sk_option **each = list.options; *each; each++) {
        for (const char *letter = (*each)->name; *letter; letter++)
            sk_text_add_char(&columns, *letter == '-' ? '_' : *letter);
        sk_text_add_char(&columns, ' ');
    }
    sk_text_add(&columns, "inputs variant");
    for (int i = last_origin_column(schema) + 1; i < schema->column_count; i++)
        sk_text_printf(&columns, " %s", schema->columns[i].name);
    bool ok = sk_text_ok(&columns, err) && writer_of(recorder, "episodes", columns.data, err);
    sk_text_free(&columns);
    return ok;
}

static bool open_tables(sk_recorder *recorder, const sk_scenario *scenario, sk_error *err) {
    if (!recorder->open[0].writer && !open_episodes(recorder, scenario->settings.catalog, err))
        return false;
    if (recorder->keep.events != SK_EVENTS_NONE && !writer_of(recorder, EVENTS, err))
        return false;
    for (int i = 0; i < scenario->measure_count; i++) {
        const sk_measure *measure = scenario->measures[i];
        if (measure->table && !writer_of(recorder, measure->table, measure->columns, err))
            return false;
    }
    return !recorder->keep.traced ||
           (writer_of(recorder, TRACE, err) && writer_of(recorder, CONES, err) &&
            writer_of(recorder, BELIEFS, err) && writer_of(recorder, MESSAGES, err));
}

bool sk_record_run(sk_recorder *recorder, const sk_scenario *scenario, const sk_settings *settings,
                   const char *run, sk_error *err) {
    sk_setting_list list = sk_settings_list(settings->catalog);
    sk_text flags = {0}, variant = {0};
    for (const sk_option **each = list.options; *each; each++) {
        char room[SK_SETTING_ROOM];
        const char *value = sk_setting_text(*each, settings, room);
        if (*value && !((*each)->flags & SK_OPTION_WORKED_OUT))
            sk_option_describe(*each, value, &flags, &variant);
    }
    sk_maker maker = {"simulate", sk_text_string(&flags), sk_text_string(&variant)};
    bool ok = sk_text_ok(&flags, err) && sk_text_ok(&variant, err) &&
              open_tables(recorder, scenario, err) &&
              sk_map_record_run(recorder->map, run, maker, err);
    sk_text_free(&flags);
    sk_text_free(&variant);
    return ok;
}

/* ---- Rows ---- */

typedef struct {
    sk_recorder *recorder;
    const sk_scenario *scenario;
    const char *run;
    int64_t episode;
    const sk_journal *journal;
    sk_writer *row; /* of the table being written */
    sk_error *err;
} played;

static bool turn_to(played *game, const char *table, const char *columns) {
    game->row = writer_of(game->recorder, table, columns, game->err);
    return game->row != NULL;
}

static void start_row(const played *game) {
    sk_put_text(game->row, game->run);
    sk_put_number(game->row, (double)game->episode);
}

static bool write_episode(played *game, const sk_settings *settings) {
    const sk_schema *schema = sk_schema_find("episodes");
    const sk_readings *readings = &game->journal->readings;
    for (int i = 0; i < readings->count; i++)
        if (sk_schema_column(schema, readings->items[i].column) <= last_origin_column(schema))
            return sk_fail(game->err, "the measure %s needs a column in the schema of episodes",
                           readings->items[i].column);
    game->row = game->recorder->open[0].writer;
    start_row(game);
    sk_setting_list list = sk_settings_list(settings->catalog);
    for (const sk_option **each = list.options; *each; each++) {
        char room[SK_SETTING_ROOM];
        bool unsaid =
            (*each)->flags & SK_OPTION_WORKED_OUT && sk_setting_is_default(*each, settings);
        sk_put_text(game->row, unsaid ? NULL : sk_setting_text(*each, settings, room));
    }
    sk_put_text(game->row, game->recorder->loaded->inputs.text);
    sk_put_text(game->row, game->recorder->loaded->inputs.variant);
    for (int column = last_origin_column(schema) + 1; column < schema->column_count; column++) {
        sk_value value = SK_EMPTY;
        for (const sk_reading *each = readings->items; each < readings->items + readings->count;
             each++)
            if (strcmp(each->column, schema->columns[column].name) == 0)
                value = (sk_value){each->text, each->text ? NAN : each->number};
        sk_put_value(game->row, value);
    }
    return sk_end_row(game->row, game->err);
}

static double id_in(const sk_places *places, int position) {
    return (size_t)position < places->count ? (double)places->ids[position] : position;
}

static double target_id(const sk_map_world *loaded, const sk_event *event) {
    if (event->target < 0)
        return NAN;
    if (event->kind != SK_EVENT_GOAL || !event->text)
        return event->target;
    if (strcmp(event->text, "segment") == 0)
        return id_in(&loaded->segments, event->target);
    if (strcmp(event->text, "spot") == 0)
        return id_in(&loaded->spots, event->target);
    if (strcmp(event->text, "point") == 0)
        return id_in(&loaded->coverpoints, event->target);
    return event->target;
}

static bool write_events(played *game) {
    int filter = game->recorder->keep.events;
    if (filter == SK_EVENTS_NONE)
        return true;
    bool ok = turn_to(game, EVENTS);
    for (size_t seq = 0; ok && seq < game->journal->events.count; seq++) {
        const sk_event *event = &game->journal->events.items[seq];
        if (filter == SK_EVENTS_SIGHTINGS &&
            (event->kind == SK_EVENT_GOAL || event->kind == SK_EVENT_BARK))
            continue;
        start_row(game);
        sk_put_text(game->row, sk_event_name(event->kind));
        sk_put_text(game->row, sk_side_name(event->side));
        sk_put_text(game->row, event->text);
        ok = SK_PUT_ROW(game->row, game->err, (double)seq, event->time, event->agent,
                        target_id(game->recorder->loaded, event), event->place.x, event->place.y);
    }
    return ok;
}

static bool write_measure(played *game, int index) {
    const sk_measure *measure = game->scenario->measures[index];
    if (!measure->table)
        return true;
    size_t width = 1;
    for (const char *at = measure->columns; *at; at++)
        width += *at == ' ';
    bool ok = turn_to(game, measure->table, measure->columns);
    for (size_t at = 0; ok && at + width <= game->journal->rows[index].count; at += width) {
        start_row(game);
        ok = sk_put_row(game->row, game->journal->rows[index].items + at, width, game->err);
    }
    return ok;
}

static bool write_trace(played *game) {
    bool ok = turn_to(game, TRACE);
    for (size_t i = 0; ok && i < game->journal->trace.count; i++) {
        const sk_trace_row *step = &game->journal->trace.items[i];
        start_row(game);
        sk_put_text(game->row, sk_side_name(step->side));
        ok = SK_PUT_ROW(game->row, game->err, step->time, step->agent, step->position.x,
                        step->position.y, step->heading, step->seen);
    }
    return ok;
}

static bool write_cones(played *game, sk_side side) {
    const sk_scenario *scenario = game->scenario;
    const sk_cone *cone = &scenario->keenest[side].cone;
    if (!turn_to(game, CONES))
        return false;
    start_row(game);
    sk_put_text(game->row, sk_side_name(side));
    bool ok = SK_PUT_ROW(game->row, game->err, cone->range, cone->fov, cone->rays) &&
              (!scenario->bodies[side] || turn_to(game, OWN_CONES));
    for (int id = 0; ok && scenario->bodies[side] && id < scenario->team_size[side]; id++) {
        cone = &scenario->bodies[side][id].cone;
        start_row(game);
        sk_put_text(game->row, sk_side_name(side));
        ok = SK_PUT_ROW(game->row, game->err, id, cone->range, cone->fov);
    }
    return ok;
}

static double item_id(const played *game, const sk_overlay *overlay, int item) {
    if (overlay->on == SK_ON_DOORS)
        return (double)game->scenario->world->features.scenery.doors.items[item].id;
    return overlay->on == SK_ON_SEGMENTS ? id_in(&game->recorder->loaded->segments, item) : item;
}

static bool write_items(played *game, const sk_overlay *overlay) {
    static const char *const shapes[] = {"segment", "point", "cell", "guard", "door"};
    bool ok = turn_to(game, OVERLAY_ITEMS);
    for (int item = 0; ok && item < overlay->count; item++) {
        sk_point at = overlay->places ? overlay->places[item].at : (sk_point){NAN, NAN};
        start_row(game);
        sk_put_text(game->row, overlay->name);
        sk_put_text(game->row, shapes[overlay->on]);
        ok = SK_PUT_ROW(game->row, game->err, item_id(game, overlay, item), at.x, at.y,
                        overlay->on == SK_ON_CELLS ? overlay->side : NAN);
    }
    return ok;
}

/* A belief on the segments has a table to itself, which is older than overlays. */
static bool write_overlay(played *game, const sk_overlay_track *track) {
    const sk_overlay *overlay = &track->overlay;
    bool belief = overlay->on == SK_ON_SEGMENTS && strcmp(overlay->name, "belief") == 0;
    bool ok =
        belief ? turn_to(game, BELIEFS) : write_items(game, overlay) && turn_to(game, OVERLAYS);
    for (size_t i = 0; ok && i < track->changes.count; i++) {
        const sk_overlay_change *change = &track->changes.items[i];
        start_row(game);
        if (!belief)
            sk_put_text(game->row, overlay->name);
        ok = SK_PUT_ROW(game->row, game->err, change->time, item_id(game, overlay, change->item),
                        change->hundredths / 100.0);
    }
    return ok;
}

static bool write_messages(played *game) {
    bool ok = turn_to(game, MESSAGES);
    for (size_t seq = 0; ok && seq < game->journal->messages.count; seq++) {
        const sk_message_row *heard = &game->journal->messages.items[seq];
        const sk_message *message = &heard->message;
        start_row(game);
        sk_put_text(game->row, sk_side_name(heard->side));
        sk_put_text(game->row, message->text);
        ok = SK_PUT_ROW(game->row, game->err, (double)seq, heard->time, message->from,
                        message->to == SK_EVERYONE ? NAN : (double)message->to, message->number,
                        message->place.x, message->place.y);
    }
    return ok;
}

bool sk_record_episode(sk_recorder *recorder, const sk_scenario *scenario,
                       const sk_settings *settings, const char *run, int64_t episode,
                       const sk_journal *journal, sk_error *err) {
    played game = {recorder, scenario, run, episode, journal, NULL, err};
    bool ok = write_episode(&game, settings) && write_events(&game);
    for (int i = 0; ok && i < scenario->measure_count; i++)
        ok = write_measure(&game, i);
    if (!recorder->keep.traced)
        return ok;
    for (size_t i = 0; ok && i < journal->overlays.count; i++)
        ok = write_overlay(&game, &journal->overlays.items[i]);
    return ok && write_trace(&game) && write_cones(&game, SK_GUARDS) &&
           write_cones(&game, SK_HIDERS) && write_messages(&game);
}

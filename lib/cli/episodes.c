#include "cli/episodes.h"

#include <string.h>

/* A sum, so that the order of the settings' table is no part of the name. */
void sk_run_name(const sk_settings *settings, const sk_inputs *inputs, char name[SK_HASH_SIZE]) {
    uint64_t sum = 0;
    for (int i = 0; i < sk_setting_count; i++) {
        const sk_setting *setting = &sk_setting_list[i];
        char text[SK_SETTING_TEXT];
        if (strcmp(sk_setting_text(setting, settings, text), setting->fallback) != 0)
            sum += sk_hash_text(sk_hash_text(0, setting->name), text);
    }
    sk_hash_format(sk_hash_integer(inputs->hash, sum), name);
}

/* A stage's map, or else a dataset and a map's name. */
typedef struct {
    sk_map *map;
    sk_dataset *dataset;
    const char *name;
} destination;

static bool open_table(destination to, const char *table, const char *columns, sk_writer **writer,
                       sk_error *err) {
    *writer = to.map ? sk_map_write(to.map, table, columns, err)
                     : sk_dataset_write(to.dataset, table, to.name, columns, err);
    return *writer != NULL;
}

static bool open_episodes(sk_results *results, destination to, sk_error *err) {
    sk_text columns = {0};
    sk_text_add(&columns, "run episode ");
    for (int i = 0; i < sk_setting_count; i++) {
        for (const char *letter = sk_setting_list[i].name; *letter; letter++)
            sk_text_add_char(&columns, *letter == '-' ? '_' : *letter);
        sk_text_add_char(&columns, ' ');
    }
    sk_text_add(&columns, "inputs variant");
    for (int i = 0; i < SK_MEASURE_COUNT; i++)
        sk_text_printf(&columns, " %s", sk_measure_names[i]);
    bool ok = sk_text_ok(&columns, err) &&
              open_table(to, "episodes", columns.data, &results->episodes, err);
    sk_text_free(&columns);
    return ok;
}

static bool open_tables(sk_results *results, destination to, sk_error *err) {
    if (!open_episodes(results, to, err))
        return false;
    if (results->filter != SK_EVENTS_NONE &&
        !open_table(to, "events", "run episode kind team text seq t agent target x y",
                    &results->events, err))
        return false;
    if (results->exposed &&
        !open_table(to, "exposure", "run episode x y seen_pct longest_unseen cell",
                    &results->exposure, err))
        return false;
    return !results->traced ||
           (open_table(to, "trace", "run episode team t agent x y heading seen", &results->trace,
                       err) &&
            open_table(to, "cones", "run episode team sight fov rays", &results->cones, err) &&
            open_table(to, "beliefs", "run episode t segment value", &results->beliefs, err) &&
            open_table(to, "messages", "run episode team text seq t sender receiver number x y",
                       &results->messages, err));
}

bool sk_results_open(sk_results *results, sk_map *map, sk_error *err) {
    return open_tables(results, (destination){.map = map}, err);
}

bool sk_results_open_in(sk_results *results, sk_dataset *dataset, const char *map, sk_error *err) {
    return open_tables(results, (destination){.dataset = dataset, .name = map}, err);
}

typedef struct {
    const sk_results *results;
    const char *run;
    int64_t episode;
    const sk_journal *journal;
} played;

static sk_writer *start_row(const played *game, sk_writer *writer) {
    sk_put_text(writer, game->run);
    sk_put_number(writer, (double)game->episode);
    return writer;
}

static bool write_episode(const played *game, const sk_settings *settings, sk_error *err) {
    sk_writer *row = start_row(game, game->results->episodes);
    for (int i = 0; i < sk_setting_count; i++) {
        char text[SK_SETTING_TEXT];
        sk_put_text(row, sk_setting_text(&sk_setting_list[i], settings, text));
    }
    sk_put_text(row, game->results->loaded->inputs.text);
    sk_put_text(row, game->results->loaded->inputs.variant);
    double measures[SK_MEASURE_COUNT];
    sk_measures_list(&game->journal->measures, measures);
    return sk_put_row(row, measures, SK_MEASURE_COUNT, err);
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

static bool write_events(const played *game, sk_error *err) {
    sk_event_filter filter = game->results->filter;
    for (size_t seq = 0; filter != SK_EVENTS_NONE && seq < game->journal->events.count; seq++) {
        const sk_event *event = &game->journal->events.items[seq];
        if (filter == SK_EVENTS_SIGHTINGS &&
            (event->kind == SK_EVENT_GOAL || event->kind == SK_EVENT_BARK))
            continue;
        sk_writer *row = start_row(game, game->results->events);
        sk_put_text(row, sk_event_name(event->kind));
        sk_put_text(row, sk_side_name(event->side));
        sk_put_text(row, event->text);
        if (!SK_PUT_ROW(row, err, (double)seq, event->time, event->agent,
                        target_id(game->results->loaded, event), event->place.x, event->place.y))
            return false;
    }
    return true;
}

static bool write_trace(const played *game, sk_error *err) {
    for (size_t i = 0; i < game->journal->trace.count; i++) {
        const sk_trace_row *step = &game->journal->trace.items[i];
        sk_writer *row = start_row(game, game->results->trace);
        sk_put_text(row, sk_side_name(step->side));
        if (!SK_PUT_ROW(row, err, step->time, step->agent, step->position.x, step->position.y,
                        step->heading, step->seen))
            return false;
    }
    return true;
}

static bool write_cones(const played *game, sk_error *err) {
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_body *body = &game->journal->bodies[side];
        sk_writer *row = start_row(game, game->results->cones);
        sk_put_text(row, sk_side_name(side));
        if (!SK_PUT_ROW(row, err, body->range, body->fov, body->rays))
            return false;
    }
    return true;
}

static bool write_beliefs(const played *game, sk_error *err) {
    for (size_t i = 0; i < game->journal->beliefs.count; i++) {
        const sk_belief_row *change = &game->journal->beliefs.items[i];
        sk_writer *row = start_row(game, game->results->beliefs);
        if (!SK_PUT_ROW(row, err, change->time,
                        id_in(&game->results->loaded->segments, change->segment),
                        change->hundredths / 100.0))
            return false;
    }
    return true;
}

static bool write_messages(const played *game, sk_error *err) {
    for (size_t seq = 0; seq < game->journal->messages.count; seq++) {
        const sk_message_row *heard = &game->journal->messages.items[seq];
        const sk_message *message = &heard->message;
        sk_writer *row = start_row(game, game->results->messages);
        sk_put_text(row, sk_side_name(heard->side));
        sk_put_text(row, message->text);
        if (!SK_PUT_ROW(row, err, (double)seq, heard->time, message->from,
                        message->to == SK_EVERYONE ? NAN : (double)message->to, message->number,
                        message->place.x, message->place.y))
            return false;
    }
    return true;
}

static bool write_exposure(const played *game, sk_error *err) {
    const sk_exposure *exposure = game->journal->exposure;
    for (int32_t i = 0; exposure && i < sk_exposure_count(exposure); i++) {
        sk_exposed_cell cell = sk_exposure_cell(exposure, i);
        if (!SK_PUT_ROW(start_row(game, game->results->exposure), err, cell.centre.x, cell.centre.y,
                        cell.seen_pct, cell.longest_unseen, cell.side))
            return false;
    }
    return true;
}

bool sk_results_write(const sk_results *results, const sk_settings *settings, const char *run,
                      int64_t episode, const sk_journal *journal, sk_error *err) {
    played game = {results, run, episode, journal};
    if (!write_episode(&game, settings, err) || !write_events(&game, err) ||
        !write_exposure(&game, err))
        return false;
    return !results->traced || (write_trace(&game, err) && write_cones(&game, err) &&
                                write_beliefs(&game, err) && write_messages(&game, err));
}

/* Saving. Each save is a dataset of its own, with one map and one game or gap, so it brings back
 * nothing that was saved before, and one that fails leaves nothing behind. Saves go into the
 * database in order. While that is locked they wait in a queue, and the page goes on. */
#include "live/private.h"

#include "table/container.h"
#include "table/database.h"
#include "table/words.h"

#include <string.h>
#include <unistd.h>

#define LEVEL_TABLES SK_LIVE_LEVEL_TABLES " " SK_WORLD_TABLES

/* Those that sk_dataset_prepare makes, so that the same level may have them or not. */
#define MADE_TABLES "segments spots coverpoints covers"

static const double retry_seconds = 0.5;

/* Copies the map's rows of those tables, or of all if that is NULL, with their provenance. */
static bool copy_map(sk_dataset *from, const char *map, sk_dataset *to, const char *name,
                     const char *tables, sk_error *err) {
    for (size_t i = 0; i < sk_dataset_table_count(from); i++) {
        const char *table = sk_dataset_table_name(from, i);
        if ((tables && sk_words_find(tables, ' ', table) < 0) || !sk_dataset_rows(from, table, map))
            continue;
        sk_reader *rows = sk_dataset_read(from, table, map, "*", err);
        sk_writer *copies = rows ? sk_dataset_write(to, table, name, "*", err) : NULL;
        int output = rows && strcmp(table, "provenance") == 0 ? sk_reader_find(rows, "output") : -1;
        bool ok = copies != NULL;
        while (ok && sk_reader_next(rows)) {
            if (tables && output >= 0 &&
                sk_words_find(tables, ' ', sk_reader_text(rows, output)) < 0)
                continue;
            for (int column = 0; column < sk_schema_find(table)->column_count; column++)
                sk_put_value(copies, sk_reader_value(rows, column));
            ok = sk_end_row(copies, err);
        }
        sk_reader_close(rows);
        if (!ok)
            return false;
    }
    return sk_dataset_settle(to, err);
}

static bool is_listed(const char *tables, const char *table) {
    return sk_words_find(tables, ' ', table) >= 0;
}

typedef struct {
    const char *tables, *map;
} wanted;

static bool wants_table(void *context, const char *table) {
    return is_listed(((const wanted *)context)->tables, table);
}

static bool wants_map(void *context, const char *map) {
    return strcmp(((const wanted *)context)->map, map) == 0;
}

sk_dataset *sk_live_read_saved(const sk_live *live, const char *tables, const char *map,
                               sk_error *err) {
    sk_dataset *saved = sk_dataset_new(err);
    if (!saved)
        return NULL;
    sk_dataset_set_filter(saved,
                          (sk_filter){wants_table, map ? wants_map : NULL, &(wanted){tables, map}});
    bool ok =
        access(live->options.save, F_OK) != 0 || sk_dataset_load(saved, live->options.save, err);
    sk_dataset_set_filter(saved, (sk_filter){0});
    if (ok)
        return saved;
    sk_dataset_free(saved);
    return NULL;
}

/* Sets `hash` to that of our level if the other dataset has a different one of that name. */
static bool compare_levels(sk_dataset *ours, sk_dataset *theirs, const char *map, uint64_t *hash,
                           sk_error *err) {
    sk_arena arena = {0};
    const char **tables = sk_words_split(&arena, SK_WORLD_TABLES, ' ', NULL);
    bool ok = sk_arena_ok(&arena, err), differ = false;
    uint64_t whole = 0;
    for (; ok && *tables && sk_dataset_rows(theirs, "vertices", map); tables++) {
        uint64_t own = 0, other = 0;
        ok = (!sk_dataset_rows(ours, *tables, map) ||
              sk_dataset_hash(ours, *tables, map, &own, err)) &&
             (!sk_dataset_rows(theirs, *tables, map) ||
              sk_dataset_hash(theirs, *tables, map, &other, err));
        differ |= own != other && ((own && other) || !is_listed(MADE_TABLES, *tables));
        whole = sk_hash_integer(whole, own);
    }
    *hash = differ ? whole : 0;
    sk_arena_free(&arena);
    return ok;
}

/* Earlier games keep the level that they were played on: a different one gets another name. */
static bool rename_if_taken(const sk_live *live, sk_live_save *save, sk_error *err) {
    const char *map = sk_dataset_map_name(save->rows, 0);
    sk_dataset *saved = sk_live_read_saved(live, SK_WORLD_TABLES, map, err), *renamed = NULL;
    uint64_t hash = 0;
    sk_text name = {0};
    bool ok = saved && compare_levels(save->rows, saved, map, &hash, err);
    if (ok && hash) {
        char digits[SK_HASH_SIZE];
        sk_hash_format(hash, digits);
        sk_text_printf(&name, "%s-%.8s", map, digits);
        ok = sk_text_ok(&name, err) && (renamed = sk_dataset_new(err)) &&
             copy_map(save->rows, map, renamed, name.data, NULL, err);
        sk_dataset_free(ok ? save->rows : renamed);
        save->rows = ok ? renamed : save->rows;
        save->renamed = ok;
    }
    sk_text_free(&name);
    sk_dataset_free(saved);
    return ok;
}

static bool write_save(const sk_live *live, sk_live_save *save, bool *locked) {
    const char *path = live->options.save;
    sk_error *err = &save->news;
    if (!save->rows)
        return sk_database_try_setting(path, save->run, save->episode, "rating", save->rating,
                                       locked, err);
    /* Adding nothing shows whether the database is free, before reading it could wait. */
    sk_dataset *nothing = sk_dataset_new(err);
    bool ok = nothing && sk_dataset_try_adding(nothing, path, locked, err) &&
              (!*save->run || rename_if_taken(live, save, err)) &&
              sk_dataset_try_adding(save->rows, path, locked, err);
    sk_dataset_free(nothing);
    return ok;
}

static void tell_saved(const sk_live *live, sk_live_save *save) {
    const char *path = live->options.save;
    const char *map = save->rows ? sk_dataset_map_name(save->rows, 0) : NULL;
    if (!map)
        sk_error_set(&save->news, SK_OK, "saved in %s as the rating of run %s", path, save->run);
    else if (!*save->run)
        sk_error_set(&save->news, SK_OK, "saved in %s as map %s", path, map);
    else if (!save->renamed)
        sk_error_set(&save->news, SK_OK, "saved in %s as run %s", path, save->run);
    else
        sk_error_set(&save->news, SK_OK,
                     "saved in %s as run %s of map %s, since another level there has its name",
                     path, save->run, map);
    sk_note("%s", save->news.message);
}

static void try_saves(sk_live *live) {
    for (size_t i = 0; i < live->saves.count; i++) {
        sk_live_save *save = &live->saves.items[i];
        bool locked = false;
        if (save->state != SK_SAVE_WAITING)
            continue;
        bool ok = write_save(live, save, &locked);
        live->next_try = sk_seconds() + retry_seconds;
        if (!ok && (locked || save->insists || live->closing)) {
            if (!locked && !save->hindered)
                sk_warn("not saved yet: %s", save->news.message);
            save->hindered = !locked;
            return;
        }
        save->state = ok ? SK_SAVE_DONE : SK_SAVE_FAILED;
        if (ok)
            tell_saved(live, save);
        else
            sk_warn("not saved: %s", save->news.message);
        sk_dataset_free(save->rows);
        save->rows = NULL;
    }
}

void sk_live_idle(sk_live *live) {
    if (live->closing || sk_seconds() >= live->next_try)
        try_saves(live);
}

size_t sk_live_save_add(sk_live *live, sk_live_save save, sk_error *err) {
    if ((save.rows && !sk_dataset_settle(save.rows, err)) || !SK_PUSH(&live->saves, err, save)) {
        sk_dataset_free(save.rows);
        return 0;
    }
    try_saves(live);
    return live->saves.count;
}

void sk_live_save_tell(const sk_live *live, size_t number, sk_text *reply) {
    const sk_live_save *save = &live->saves.items[number - 1];
    if (save->state != SK_SAVE_WAITING) {
        sk_json_put_text(reply, save->state == SK_SAVE_DONE ? "saved" : "unsaved",
                         save->news.message);
        return;
    }
    sk_json_put_number(reply, "saving", (double)number);
    for (save = live->saves.items; save < live->saves.items + number; save++)
        if (save->state == SK_SAVE_WAITING && save->hindered)
            sk_json_put_text(reply, "hindrance", save->news.message);
}

bool sk_live_saving(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    int64_t number = sk_request_integer(request, "save");
    if (number < 1 || (size_t)number > live->saves.count)
        return sk_fail(err, "there is no such save");
    sk_live_save_tell(live, (size_t)number, reply);
    return true;
}

/* Each goes into a new database in the current folder, where a later rating can join its game. */
bool sk_live_saves_rescue(sk_live *live, sk_error *err) {
    const char *database = live->options.save;
    sk_text path = {0};
    bool ok = true, any = false;
    for (size_t i = 0; i < live->saves.count; i++)
        any |= live->saves.items[i].state == SK_SAVE_WAITING;
    for (int i = 1; any && (i == 1 || access(sk_text_string(&path), F_OK) == 0); i++) {
        sk_text_clear(&path);
        sk_text_printf(&path, "liveview-unsaved-%d.db", i);
    }
    live->options.save = sk_text_string(&path);
    for (size_t i = 0; i < live->saves.count; i++) {
        sk_live_save *save = &live->saves.items[i];
        bool locked;
        if (save->state != SK_SAVE_WAITING)
            continue;
        sk_warn("%s", *save->news.message ? save->news.message : "a save was still waiting");
        if (write_save(live, save, &locked))
            sk_warn("it is in %s instead; add it later with: tablecat %s --db %s", path.data,
                    path.data, database);
        else if (save->rows)
            ok = sk_fail(err, "it could not be saved elsewhere either: %.900s", save->news.message);
        else
            ok = sk_fail(err, "the rating of run %s was %g, and is not saved", save->run,
                         save->rating);
    }
    live->options.save = database;
    sk_text_free(&path);
    return ok;
}

/* ---- A game's rows ---- */

/* A played game must not pass for its strategy's: that side is named "player", and since no two
 * games are alike, the moves are part of the run's name. In a study a run is a condition instead,
 * and its episodes are the participants. */
static bool mark_as_played(const sk_live_game *game, sk_settings *settings, sk_inputs *inputs,
                           sk_error *err) {
    const char **name = game->side == SK_GUARDS ? &settings->search : &settings->hide;
    bool alone = game->scenario->team_size[game->side] == 1;
    sk_text player = {0};
    sk_text_printf(&player, "player%s%s", alone ? "" : "+", alone ? "" : *name);
    bool ok =
        sk_text_ok(&player, err) &&
        sk_settings_set(settings, game->side == SK_GUARDS ? "search" : "hide", player.data, err);
    sk_text_free(&player);
    if (alone)
        *(game->side == SK_GUARDS ? &settings->search_revision : &settings->hide_revision) = 0;
    if (game->trial.participant)
        inputs->hash = sk_hash_text(inputs->hash, game->trial.condition);
    for (size_t i = 0; !game->trial.participant && i < game->journal.trace.count; i++) {
        const sk_trace_row *row = &game->journal.trace.items[i];
        inputs->hash =
            sk_hash_number(sk_hash_number(inputs->hash, row->position.x), row->position.y);
        inputs->hash = sk_hash_number(inputs->hash, row->heading);
    }
    return ok;
}

static bool write_trial(const sk_live *live, const sk_live_game *game, sk_map *map, const char *run,
                        sk_error *err) {
    sk_writer *row = sk_map_write(map, "trials",
                                  "run participant condition question episode sequence trial", err);
    if (!row)
        return false;
    sk_put_text(row, run);
    sk_put_text(row, game->trial.participant);
    sk_put_text(row, game->trial.condition);
    sk_put_text(row, live->options.question);
    return SK_PUT_ROW(row, err, (double)game->number, game->trial.order, game->trial.trial);
}

static bool write_game(const sk_live *live, sk_live_game *game, sk_map *map, char run[SK_HASH_SIZE],
                       sk_error *err) {
    sk_settings settings = game->scenario->settings;
    sk_inputs inputs = game->on->loaded.inputs, copied;
    sk_recorder recorder = {&game->on->loaded, map, .keep = {.traced = true}};
    settings.arena = &game->texts;
    if (game->trial.participant)
        sk_episode_report(game->episode, "participant")->text = game->trial.participant;
    if (!sk_journal_finish(&game->journal, game->episode, err) ||
        (game->hand && !mark_as_played(game, &settings, &inputs, err)))
        return false;
    /* A game that is cut short is a whole episode of a shorter duration. */
    if (!sk_episode_over(game->episode))
        settings.duration = sk_episode_time(game->episode);
    sk_run_name(&settings, &inputs, run);
    return sk_map_inputs(map, SK_WORLD_TABLES, &copied, err) &&
           (!game->trial.participant || write_trial(live, game, map, run, err)) &&
           sk_record_run(&recorder, game->scenario, &settings, run, err) &&
           sk_record_episode(&recorder, game->scenario, &settings, run, game->number,
                             &game->journal, err);
}

bool sk_live_save_game(sk_live *live, sk_live_game *game, sk_error *err) {
    sk_live_save save = {.rows = sk_dataset_new(err), .insists = game->trial.participant};
    sk_map map = {game->level->name, save.rows, .threads = 1};
    bool ok = save.rows &&
              copy_map(live->options.dataset, map.name, save.rows, map.name, LEVEL_TABLES, err) &&
              write_game(live, game, &map, save.run, err);
    sk_map_free(&map);
    if (!ok)
        sk_dataset_free(save.rows);
    return ok && (game->save = sk_live_save_add(live, save, err)) > 0;
}

/* Leading participants through a study. The database is the only record of how far each has got:
 * a game is saved with its row of `trials` when it ends, and its rating is set afterwards.
 *
 * All of a participant's games have one episode number, a hash of their code. So they start alike
 * under every condition, and summarize pairs them, even from several databases. */
#include "live/private.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { POINTS = 7, LONGEST_CODE = 64, EPISODE_NUMBERS = 1000000000 };

typedef struct sk_participant {
    const char *code;
    int64_t number;
    int order;
    bool stranger; /* their games are of other conditions than this study's */
    bool practised;
    uint64_t played;            /* a bit for each place in the order */
    int latest;                 /* the trial last played, from 1 */
    char unrated[SK_HASH_SIZE]; /* its run, until that is rated */
    int64_t game;               /* the serial of their latest */
} participant;

/* P7 and p7 are one person. */
static int64_t number_of(const char *code) {
    uint64_t hash = 0;
    for (; *code; code++)
        hash = sk_hash_integer(hash, (uint64_t)tolower((unsigned char)*code));
    return (int64_t)(hash % EPISODE_NUMBERS);
}

static participant *find_participant(const sk_live_study *study, const char *code) {
    for (size_t i = 0; i < study->participants.count; i++)
        if (strcasecmp(study->participants.items[i]->code, code) == 0)
            return study->participants.items[i];
    return NULL;
}

static participant *add_participant(sk_live_study *study, const char *code, int order,
                                    sk_error *err) {
    participant *who;
    if (SK_ARENA_NEW(&study->arena, who, 1))
        *who = (participant){sk_arena_strdup(&study->arena, code), number_of(code), .order = order};
    return sk_arena_ok(&study->arena, err) && SK_PUSH(&study->participants, err, who) ? who : NULL;
}

static int condition_count(const sk_live_study *study) {
    return (int)study->conditions.count;
}

static const sk_live_condition *condition_of(const sk_live_study *study, int order, int trial) {
    return trial == 0
               ? &study->practice
               : &study->conditions
                      .items[sk_balanced_condition(condition_count(study), order, trial - 1)];
}

/* From 1; 0 for the practice, and past the last once all are played. */
static int next_trial(const sk_live_study *study, const participant *who) {
    int trial = 0;
    while (trial < condition_count(study) && (who->played >> trial & 1))
        trial++;
    return who->practised ? trial + 1 : 0;
}

/* ---- What the database knows ---- */

static bool is_rated(sk_dataset *saved, const sk_reader *trial, bool *rated, sk_error *err) {
    sk_reader *rows =
        sk_dataset_read(saved, "episodes", sk_reader_map(trial), "run participant rating", err);
    *rated = false;
    while (rows && sk_reader_next(rows))
        *rated |= strcmp(sk_reader_text(rows, 0), sk_reader_text(trial, 0)) == 0 &&
                  strcmp(sk_reader_text(rows, 1), sk_reader_text(trial, 1)) == 0 &&
                  !sk_reader_is_empty(rows, 2);
    sk_reader_close(rows);
    return rows != NULL;
}

/* The columns are run, participant, sequence, trial and condition. */
static bool recall_trial(sk_live_study *study, sk_dataset *saved, const sk_reader *row,
                         sk_error *err) {
    const char *code = sk_reader_text(row, 1);
    int64_t order = sk_reader_integer(row, 2), trial = sk_reader_integer(row, 3);
    participant *who = find_participant(study, code);
    /* Of those who have played here, this process knows better than a queue may have let it. */
    if (who && who->game)
        return true;
    if (!who && !(who = add_participant(study, code, (int)order, err)))
        return false;
    who->stranger |=
        order != who->order || order < 0 || order >= sk_balanced_orders(condition_count(study)) ||
        trial < 1 || trial > condition_count(study) ||
        strcmp(condition_of(study, who->order, (int)trial)->words, sk_reader_text(row, 4)) != 0;
    if (who->stranger)
        return true;
    who->practised = true;
    who->played |= (uint64_t)1 << (trial - 1);
    if (trial < who->latest)
        return true;
    bool rated;
    who->latest = (int)trial;
    if (!is_rated(saved, row, &rated, err))
        return false;
    snprintf(who->unrated, sizeof who->unrated, "%s", rated ? "" : sk_reader_text(row, 0));
    return true;
}

static bool recall(sk_live *live, sk_error *err) {
    sk_dataset *saved = sk_live_read_saved(live, "trials episodes", NULL, err);
    sk_reader *rows = saved ? sk_dataset_read(saved, "trials", NULL,
                                              "run participant sequence trial condition", err)
                            : NULL;
    bool ok = rows != NULL;
    while (ok && sk_reader_next(rows))
        ok = recall_trial(&live->study, saved, rows, err);
    sk_dataset_free(saved);
    return ok;
}

bool sk_live_study_open(sk_live *live, sk_error *err) {
    return sk_live_read_conditions(live, err) && recall(live, err);
}

void sk_live_study_describe(const sk_live *live, sk_text *json) {
    sk_json_put_text(json, "question", live->options.question);
    sk_json_put_number(json, "points", POINTS);
    sk_json_put_text(json, "participant", live->options.participant);
}

/* ---- Leading ---- */

/* The order that the fewest have had. One who never finished a game had none. */
static int choose_order(const sk_live_study *study) {
    int uses[2 * SK_MOST_CONDITIONS] = {0}, best = 0;
    for (size_t i = 0; i < study->participants.count; i++) {
        const participant *who = study->participants.items[i];
        if (!who->stranger && who->practised)
            uses[who->order]++;
    }
    for (int order = 1; order < sk_balanced_orders(condition_count(study)); order++)
        best = uses[order] < uses[best] ? order : best;
    return best;
}

static participant *welcome(sk_live *live, const char *code, sk_error *err) {
    sk_live_study *study = &live->study;
    if (!code || !*code || strlen(code) > LONGEST_CODE) {
        sk_error_set(err, SK_FAILED, "give your code, of up to %d letters", LONGEST_CODE);
        return NULL;
    }
    /* Another liveview may share the database. */
    if (!find_participant(study, code) && !recall(live, err))
        return NULL;
    participant *who = find_participant(study, code);
    if (who && who->stranger) {
        sk_error_set(err, SK_FAILED, "that code was used in another study: ask for a new one");
        return NULL;
    }
    return who ? who : add_participant(study, code, 0, err);
}

/* Takes note of a game that has ended since the participant last asked. */
static void catch_up(sk_live *live, participant *who, const sk_live_game *game, bool practised) {
    int trial = game ? game->trial.trial : -1;
    if (!who->practised && (practised || (trial == 0 && sk_episode_over(game->episode)))) {
        who->order = choose_order(&live->study);
        who->practised = true;
    }
    if (trial < 1 || !game->save || (who->played >> (trial - 1) & 1))
        return;
    who->played |= (uint64_t)1 << (trial - 1);
    who->latest = trial;
    memcpy(who->unrated, live->saves.items[game->save - 1].run, sizeof who->unrated);
}

/* A rating that is sent twice, or from a page that is behind, is not for the game in hand. */
static bool take_rating(sk_live *live, participant *who, const json_t *request, sk_error *err) {
    int64_t rating = sk_request_integer(request, "rating");
    if (!*who->unrated || sk_request_integer(request, "round") != who->latest)
        return true;
    if (rating < 1 || rating > POINTS)
        return sk_fail(err, "choose a rating from 1 to %d", POINTS);
    sk_live_save save = {.episode = who->number, .rating = (double)rating, .insists = true};
    memcpy(save.run, who->unrated, sizeof save.run);
    if (!sk_live_save_add(live, save, err))
        return false;
    *who->unrated = '\0';
    return true;
}

static sk_live_game *start_trial(sk_live *live, participant *who, int trial, sk_error *err) {
    const sk_live_condition *condition = condition_of(&live->study, who->order, trial);
    /* The practice must not give the starting places away. */
    sk_live_game *game =
        sk_live_game_new(live, &live->levels[condition->map], condition->settings,
                         who->number + (trial == 0), sk_side_name(condition->side), err);
    if (!game)
        return NULL;
    game->trial = (sk_live_trial){who->code, condition->words,    who->order,
                                  trial,     condition->own_eyes, condition->cues};
    who->game = game->serial;
    return game;
}

static bool add_words(sk_text *reply, const char *key, const sk_live_game *game, bool aim,
                      sk_error *err) {
    sk_text words = {0};
    if (game && aim)
        sk_live_aim(game, &words);
    else if (game)
        sk_live_outcome(game, false, &words);
    sk_json_put_text(reply, key, sk_text_string(&words));
    bool ok = sk_text_ok(&words, err);
    sk_text_free(&words);
    return ok;
}

bool sk_live_lead(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    participant *who =
        welcome(live, json_string_value(json_object_get(request, "participant")), err);
    if (!who)
        return false;
    sk_live_game *game = sk_live_game_find(live, who->game);
    catch_up(live, who, game, json_is_true(json_object_get(request, "practised")));
    if (!take_rating(live, who, request, err))
        return false;
    int trial = *who->unrated ? who->latest : next_trial(&live->study, who);
    bool plays = !*who->unrated && trial <= condition_count(&live->study);
    if (game && game->trial.trial != trial) {
        sk_live_game_drop(live, game);
        game = NULL;
    }
    sk_json_put_text(reply, "step", plays ? "play" : *who->unrated ? "rate" : "done");
    sk_json_put_number(reply, "round", trial);
    sk_json_put_number(reply, "rounds", condition_count(&live->study));
    if (live->saves.count > 0)
        sk_live_save_tell(live, live->saves.count, reply);
    if (!plays)
        return add_words(reply, "outcome", game, false, err);
    if ((!game && !(game = start_trial(live, who, trial, err))) ||
        !add_words(reply, "aim", game, true, err))
        return false;
    sk_json_open(reply, "started", '{');
    bool ok = sk_live_game_describe(live, game, reply, err);
    sk_json_close(reply, '}');
    return ok;
}

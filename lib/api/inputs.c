/* What a game does to an episode. An episode follows from its number and these inputs, so each is
 * noted with the step before which it came. Playing them again restores a saved game, whatever its
 * strategies keep. It also lets a placing before the first step count as where the agent started.
 */
#include "api/api.h"

#include <string.h>

/* Saved games hold these numbers: add only at the end. */
typedef enum { PLACE, SEND, MOVE, FACE, HALT, RUN, BARK, TELL, HAND_BACK, NOISE, LOCK } input_kind;

typedef struct {
    input_kind kind;
    sk_side side;
    int id; /* of the agent or the door */
    sk_point at;
    double number; /* a heading, a loudness, a receiver, or 1 for yes */
    const char *text;
    int64_t step;
} input;

/* Packed, it is these words and then its text, with the NUL. */
enum { INPUT_WORDS = 5, INPUT_SIZE = INPUT_WORDS * SK_WORD };

static size_t packed_size(const input *in) {
    return INPUT_SIZE + (in->text ? strlen(in->text) : 0) + 1;
}

static void pack(sk_api_play *play, const input *in) {
    uint8_t *end = play->inputs.items + play->inputs.count;
    uint64_t words[] = {(uint64_t)play->steps,
                        (uint64_t)(uint32_t)in->id << 32 | (uint64_t)in->side << 8 | in->kind,
                        (sk_number_bits){in->at.x}.word, (sk_number_bits){in->at.y}.word,
                        (sk_number_bits){in->number}.word};
    sk_words_put(end, words, INPUT_WORDS);
    memcpy(end + INPUT_SIZE, in->text ? in->text : "", packed_size(in) - INPUT_SIZE);
    play->inputs.count += packed_size(in);
}

/* False if there is no whole one at that offset. */
static bool unpack(const sk_api_play *play, size_t offset, input *in) {
    if (offset + INPUT_SIZE >= play->inputs.count)
        return false;
    const uint8_t *bytes = play->inputs.items + offset;
    uint64_t words[INPUT_WORDS];
    sk_words_get(bytes, words, INPUT_WORDS);
    *in = (input){.kind = (input_kind)(words[1] & 0xFF),
                  .side = words[1] & 0x100 ? SK_HIDERS : SK_GUARDS,
                  .id = (int32_t)(words[1] >> 32),
                  .at = {(sk_number_bits){.word = words[2]}.number,
                         (sk_number_bits){.word = words[3]}.number},
                  .number = (sk_number_bits){.word = words[4]}.number,
                  .text = (const char *)bytes + INPUT_SIZE,
                  .step = (int64_t)words[0]};
    return memchr(in->text, 0, play->inputs.count - offset - INPUT_SIZE) != NULL;
}

static bool is_possible(const sk_api_play *play, const input *in) {
    const sk_scenario *scenario = sk_episode_scenario(play->episode);
    const sk_agent *agent = sk_api_agent(play, in->side, in->id);
    if (!sk_point_in_limits(in->at) || !isfinite(in->number))
        return false;
    if (in->kind == NOISE)
        return in->number >= 0;
    if (in->kind == LOCK)
        return in->id >= 0 && (size_t)in->id < scenario->world->features.scenery.doors.count;
    if (in->kind == TELL &&
        (in->number < SK_EVERYONE || in->number >= scenario->team_size[in->side]))
        return false;
    return agent && !agent->camera && (!agent->out || (in->kind == PLACE && play->steps == 0));
}

/* An order that replaces the agent's last. */
static bool direct(sk_api_play *play, const input *in) {
    sk_episode *episode = play->episode;
    sk_point course = {0, 0};
    if (in->kind == SEND && !sk_episode_send(episode, in->side, in->id, in->at))
        return false;
    sk_squad *hand = sk_episode_take_over(episode, in->side, in->id);
    if (in->kind != SEND)
        sk_squad_stop(hand, in->id);
    if (in->kind == PLACE && play->steps > 0)
        sk_episode_place(episode, in->side, in->id, in->at, in->number);
    else if (in->kind == MOVE)
        course = sk_direction(in->number);
    else if (in->kind == FACE)
        sk_squad_face(hand, in->id, sk_direction(in->number));
    *sk_api_course(play, in->side, in->id) = course;
    play->has_courses |= in->kind == MOVE;
    return true;
}

static bool apply(sk_api_play *play, const input *in, sk_error *err) {
    sk_episode *episode = play->episode;
    if (!is_possible(play, in))
        return false;
    switch (in->kind) {
    case NOISE:
        return sk_episode_make_noise(episode, in->at, in->number, err);
    case LOCK:
        sk_episode_lock(episode, in->id, in->number != 0);
        return true;
    case HAND_BACK:
        sk_episode_hand_back(episode, in->side, in->id);
        *sk_api_course(play, in->side, in->id) = (sk_point){0, 0};
        return true;
    case RUN:
        sk_squad_run(sk_episode_take_over(episode, in->side, in->id), in->id, in->number != 0);
        return true;
    case BARK:
        sk_squad_bark(sk_episode_take_over(episode, in->side, in->id), in->id, in->text);
        return true;
    case TELL:
        sk_squad_send(sk_episode_take_over(episode, in->side, in->id),
                      (sk_message){in->id, (int)in->number, in->text, NAN, {NAN, NAN}});
        return true;
    default:
        return direct(play, in);
    }
}

/* ---- Playing ---- */

static int agent_count(const sk_scenario *scenario) {
    return scenario->team_size[SK_GUARDS] + scenario->team_size[SK_HIDERS];
}

bool sk_api_play_open(sk_api_play *play, const sk_scenario *scenario, sk_error *err) {
    play->episode = sk_episode_new(scenario, err);
    return play->episode && SK_NEW(play->courses, agent_count(scenario), err);
}

void sk_api_play_close(sk_api_play *play) {
    sk_episode_free(play->episode);
    SK_VEC_FREE(&play->inputs);
    free(play->courses);
}

bool sk_api_play_step(sk_api_play *play, sk_error *err) {
    if (sk_episode_over(play->episode))
        return true;
    for (sk_side side = SK_GUARDS; play->has_courses && side <= SK_HIDERS; side++)
        for (int id = 0; sk_api_agent(play, side, id); id++) {
            sk_point course = *sk_api_course(play, side, id);
            if (!sk_same(course, (sk_point){0, 0}))
                sk_squad_step(sk_episode_take_over(play->episode, side, id), id, course);
        }
    play->steps++;
    return sk_episode_step(play->episode, err);
}

/* Each is handed back, so that its strategy starts as it would have with the agent there. */
static void place_starters(void *context) {
    sk_api_play *play = context;
    input in;
    for (size_t at = 0; unpack(play, at, &in) && in.step == 0; at += packed_size(&in))
        if (in.kind == PLACE && sk_episode_place(play->episode, in.side, in.id, in.at, in.number))
            sk_episode_hand_back(play->episode, in.side, in.id);
}

static bool step_to(sk_api_play *play, int64_t step, sk_error *err) {
    while (play->steps < step && !sk_episode_over(play->episode))
        if (!sk_api_play_step(play, err))
            return false;
    return true;
}

bool sk_api_replay(sk_api_play *play, int64_t steps, sk_error *err) {
    int agents = agent_count(sk_episode_scenario(play->episode));
    memset(play->courses, 0, (size_t)agents * sizeof *play->courses);
    play->has_courses = play->rearranged = false;
    play->steps = 0;
    play->events_given = 0;
    err->status = SK_OK;
    if (!sk_episode_start_arranged(play->episode, play->number, place_starters, play, err))
        return false;
    input in;
    for (size_t at = 0; unpack(play, at, &in); at += packed_size(&in))
        if (!step_to(play, in.step, err) || (!apply(play, &in, err) && err->status != SK_OK))
            return false;
    return step_to(play, steps, err);
}

/* Beginning anew waits until it is needed, so that placing a whole crowd does it once. */
skulk_game *sk_api_ready(const skulk_game *game) {
    skulk_game *own = (skulk_game *)game;
    sk_error err;
    if (own->play.rearranged && !sk_api_replay(&own->play, 0, &err))
        own->failure = err;
    return own;
}

/* ---- The orders ---- */

static bool give(skulk_game *game, input in) {
    sk_api_play *play = &game->play;
    bool arranges = in.kind == PLACE && play->steps == 0;
    if (!arranges)
        sk_api_ready(game);
    if (!SK_RESERVE(&play->inputs, play->inputs.count + packed_size(&in), &game->failure) ||
        !apply(play, &in, &game->failure))
        return false;
    pack(play, &in);
    play->rearranged |= arranges;
    return true;
}

bool skulk_game_place(skulk_game *game, skulk_team team, int id, skulk_point position,
                      double heading) {
    return give(game,
                (input){PLACE, sk_api_side(team), id, sk_api_point(position), .number = heading});
}

bool skulk_game_send(skulk_game *game, skulk_team team, int id, skulk_point goal) {
    return give(game, (input){SEND, sk_api_side(team), id, .at = sk_api_point(goal)});
}

bool skulk_game_move(skulk_game *game, skulk_team team, int id, double heading) {
    return give(game, (input){MOVE, sk_api_side(team), id, .number = heading});
}

bool skulk_game_face(skulk_game *game, skulk_team team, int id, double heading) {
    return give(game, (input){FACE, sk_api_side(team), id, .number = heading});
}

bool skulk_game_halt(skulk_game *game, skulk_team team, int id) {
    return give(game, (input){HALT, sk_api_side(team), .id = id});
}

bool skulk_game_run(skulk_game *game, skulk_team team, int id, bool running) {
    return give(game, (input){RUN, sk_api_side(team), id, .number = running});
}

bool skulk_game_bark(skulk_game *game, skulk_team team, int id, const char *text) {
    return give(game, (input){BARK, sk_api_side(team), id, .text = text ? text : ""});
}

bool skulk_game_tell(skulk_game *game, skulk_team team, const skulk_message *message) {
    return give(game, (input){TELL, sk_api_side(team), message->from, .number = message->to,
                              .text = message->text});
}

bool skulk_game_hand_back(skulk_game *game, skulk_team team, int id) {
    return give(game, (input){HAND_BACK, sk_api_side(team), .id = id});
}

bool skulk_game_make_noise(skulk_game *game, skulk_point place, double loudness) {
    return give(game, (input){NOISE, .at = sk_api_point(place), .number = loudness});
}

bool skulk_game_lock(skulk_game *game, int door, bool locked) {
    return give(game, (input){LOCK, .id = door, .number = locked});
}

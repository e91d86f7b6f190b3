/* Saved games: a head of words, and then the inputs as inputs.c packs them. */
#include "api/api.h"

#include <string.h>

enum { MAGIC, CHECKSUM, SETUP, OUTCOME, NUMBER, STEPS, EVENTS_GIVEN, SPARE, HEAD_WORDS };
enum { HEAD_SIZE = HEAD_WORDS * SK_WORD, CHECKED_FROM = SETUP * SK_WORD };

static const uint64_t magic = UINT64_C(0x0167736b6c756b73); /* "skulksg", and the version */

static uint64_t hash_point(uint64_t hash, sk_point point) {
    return sk_hash_number(sk_hash_number(hash, point.x), point.y);
}

/* Settings at their defaults are left out, so that a later release may have more. */
static uint64_t hash_setup(const sk_scenario *scenario) {
    uint64_t hash = 0;
    sk_setting_list list = sk_settings_list(scenario->settings.catalog);
    for (const sk_option **each = list.options; *each; each++) {
        char room[SK_SETTING_ROOM];
        if (!sk_setting_is_default(*each, &scenario->settings))
            hash += sk_hash_text(sk_hash_text(0, (*each)->name),
                                 sk_setting_text(*each, &scenario->settings, room));
    }
    for (int32_t i = 0; i < scenario->world->walk->corner_count; i++)
        hash = hash_point(hash, scenario->world->walk->points[i]);
    return hash;
}

static uint64_t hash_outcome(const sk_api_play *play) {
    size_t events;
    sk_episode_events(play->episode, &events);
    uint64_t hash = sk_hash_integer((uint64_t)play->steps, events);
    const sk_agent *agent;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        for (int id = 0; (agent = sk_api_agent(play, side, id)); id++)
            hash = hash_point(hash_point(hash, agent->position), agent->facing);
    return hash;
}

static uint64_t checksum(const uint8_t *bytes, size_t length) {
    return sk_hash_bytes(0, bytes + CHECKED_FROM, length - CHECKED_FROM);
}

size_t skulk_game_save(const skulk_game *game, void *bytes, size_t room) {
    const sk_api_play *play = &sk_api_ready(game)->play;
    size_t size = HEAD_SIZE + play->inputs.count;
    if (!bytes || room < size)
        return size;
    uint64_t head[] = {[MAGIC] = magic,
                       [SETUP] = hash_setup(game->scenario),
                       [OUTCOME] = hash_outcome(play),
                       [NUMBER] = (uint64_t)play->number,
                       [STEPS] = (uint64_t)play->steps,
                       [EVENTS_GIVEN] = play->events_given,
                       [SPARE] = (sk_number_bits){play->spare}.word};
    sk_words_put(bytes, head, HEAD_WORDS);
    if (play->inputs.count)
        memcpy((uint8_t *)bytes + HEAD_SIZE, play->inputs.items, play->inputs.count);
    head[CHECKSUM] = checksum(bytes, size);
    sk_words_put(bytes, head, HEAD_WORDS);
    return size;
}

static bool restore(sk_api_play *play, const sk_scenario *scenario, const uint8_t *bytes,
                    size_t length, sk_error *err) {
    uint64_t head[HEAD_WORDS] = {0};
    if (length >= HEAD_SIZE)
        sk_words_get(bytes, head, HEAD_WORDS);
    if (head[MAGIC] != magic)
        return sk_fail(err, "this is not a saved game, or it needs a newer skulk");
    if (head[CHECKSUM] != checksum(bytes, length))
        return sk_fail(err, "the saved game is damaged or cut short");
    if (head[SETUP] != hash_setup(scenario))
        return sk_fail(err, "the game was saved on another level, with other settings, or under "
                            "another revision of its strategies");
    if (!sk_api_play_open(play, scenario, err) || !SK_RESERVE(&play->inputs, length, err))
        return false;
    play->inputs.count = length - HEAD_SIZE;
    memcpy(play->inputs.items, bytes + HEAD_SIZE, play->inputs.count);
    play->number = (int64_t)head[NUMBER];
    if (!sk_api_replay(play, (int64_t)head[STEPS], err))
        return false;
    play->events_given = (size_t)head[EVENTS_GIVEN];
    play->spare = (sk_number_bits){.word = head[SPARE]}.number;
    return head[OUTCOME] == hash_outcome(play) ||
           sk_fail(err,
                   "the saved game plays out differently: what stands on the level has changed");
}

bool skulk_game_restore(skulk_game *game, const void *bytes, size_t length, skulk_error *error) {
    sk_error err;
    sk_api_play play = {0};
    bool ok = restore(&play, game->scenario, bytes, length, &err);
    sk_api_play_close(ok ? &game->play : &play);
    if (ok) {
        game->play = play;
        game->failure.status = SK_OK;
    }
    return sk_api_report(ok, &err, error);
}

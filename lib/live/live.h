/* liveview's pages and the answers to their requests: games to watch and play, the gap explorer,
 * and studies with human players. A page holds the controls and draws the scenes that it is sent;
 * every rule stays here. One thread calls all of it, and no call waits long for the database. */
#ifndef SK_LIVE_LIVE_H
#define SK_LIVE_LIVE_H

#include "sim/settings.h"
#include "table/map.h"

#include <jansson.h>

/* The tables that it uses besides a world's: of the level, and of a gap to open on. */
#define SK_LIVE_LEVEL_TABLES "maps projections scenery skeleton provenance"
#define SK_LIVE_GAP_TABLES "interests absences unknown observations gaps routes"

/* It is all borrowed. */
typedef struct {
    sk_dataset *dataset;
    const char *const *maps;
    size_t map_count;
    int threads;
    const char *save; /* the database */

    sk_settings settings; /* the starting values */
    struct {
        bool search, hide, rules, cell;
    } given; /* what is not given is chosen to suit each level */
    /* Has the last word on a game's settings. */
    bool (*settle)(sk_settings *settings, sk_error *err);

    bool explore; /* open on the gap explorer */
    double cell;

    const char *study; /* a CSV file of conditions, or NULL */
    const char *participant, *question;
} sk_live_options;

typedef struct sk_live sk_live;

sk_live *sk_live_new(const sk_live_options *options, sk_error *err);

/* Appends the whole page. */
bool sk_live_page(sk_live *live, sk_text *html, sk_error *err);

/* Appends the JSON that answers a request. */
bool sk_live_answer(sk_live *live, const char *action, json_t *request, sk_text *reply,
                    sk_error *err);

/* Call it a few times a second: it tries again the saves that wait for the database. */
void sk_live_idle(sk_live *live);

/* Saves unfinished games and paintings. What the database will not take goes into files of its own,
 * with a warning; it fails only if something is lost. */
bool sk_live_close(sk_live *live, sk_error *err);
void sk_live_free(sk_live *live);

#endif

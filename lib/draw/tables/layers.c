/* The list of layers, and the choice among them. */
#include "draw/tables/subject.h"

#include <string.h>

typedef enum {
    ALWAYS,     /* drawn whenever its table is there */
    IN_STILLS,  /* the same, but it would clutter a moment or a replay */
    ON_REQUEST, /* only when it is named */
} layer_use;

typedef struct {
    const char *name;
    const char *table; /* without which there is nothing to draw; also accepted as its name */
    sk_layer_scope scope;
    layer_use use;
    sk_layer_adder *add;
    bool (*add_moment)(sk_scene *scene, const sk_moment *moment, sk_error *err);
} layer_entry;

/* A replay's still scene has no time, and its script draws these. */
static bool add_doors_at_moment(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return isnan(moment->time) || sk_moment_doors(scene, moment, err);
}

static bool add_stops_at_moment(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return isnan(moment->time) || sk_moment_reached(scene, moment, err);
}

/* From the bottom up. A layer that is drawn at two depths, or in two ways, has two entries. */
static const layer_entry entries[] = {
    {"walk", "vertices", SK_OF_MAP, ALWAYS, .add = sk_draw_floor},
    {"exposure", "exposure", SK_OF_RUN, IN_STILLS, .add = sk_draw_exposure},
    {"unseen", "exposure", SK_OF_RUN, ON_REQUEST, .add = sk_draw_unseen},
    {"looked", "trace", SK_OF_TRACE, ON_REQUEST, .add_moment = sk_moment_looked},
    {"isovists", "outlines", SK_OF_MAP, IN_STILLS, .add = sk_draw_isovists},
    {"zones", "zones", SK_OF_MAP, ALWAYS, .add = sk_draw_zones},
    {"belief", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_cells},
    {"traffic", "trace", SK_OF_TRACE, ON_REQUEST, .add = sk_draw_traffic},
    {"blocked", "trace", SK_OF_TRACE, IN_STILLS, .add = sk_draw_reachable},
    {"furniture", "scenery", SK_OF_MAP, ALWAYS, .add = sk_draw_furniture},
    {"hider-cones", "trace", SK_OF_MOMENT, ON_REQUEST, .add_moment = sk_moment_hider_cones},
    {"cones", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_cones},
    {"gaps", "tiles", SK_OF_GAP, IN_STILLS, .add = sk_draw_tiles},
    {"labels", "tiles", SK_OF_GAP, IN_STILLS, .add = NULL},
    {"likelihood", "tiles", SK_OF_GAP, ON_REQUEST, .add = sk_draw_likelihood},
    {"walls", "vertices", SK_OF_MAP, ALWAYS, .add = sk_draw_walls},
    {"rooms", "scenery", SK_OF_MAP, ALWAYS, .add = sk_draw_rooms},
    {"doors", "doors", SK_OF_MAP, ALWAYS, .add = sk_draw_doors},
    {"doors", "doors", SK_OF_MAP, ALWAYS, .add_moment = add_doors_at_moment},
    {"unknown", "unknown", SK_OF_MAP, IN_STILLS, .add = sk_draw_unknown},
    {"absences", "absences", SK_OF_MAP, IN_STILLS, .add = sk_draw_absences},
    {"covers", "covers", SK_OF_MAP, ON_REQUEST, .add = sk_draw_covers},
    {"skeleton", "skeleton", SK_OF_MAP, IN_STILLS, .add = sk_draw_skeleton},
    {"segments", "segments", SK_OF_MAP, IN_STILLS, .add = sk_draw_segments},
    {"contours", "coverpoints", SK_OF_MAP, IN_STILLS, .add = sk_draw_contours},
    {"sightlines", "sightlines", SK_OF_MAP, IN_STILLS, .add = sk_draw_sightlines},
    {"belief", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_belief},
    {"traces", "trace", SK_OF_TRACE, ALWAYS, .add_moment = sk_moment_traces},
    {"patrols", "patrols", SK_OF_MAP, ALWAYS, .add = sk_draw_patrols},
    {"paths", "waypoints", SK_OF_MAP, IN_STILLS, .add = sk_draw_paths},
    {"tracks", "tracks", SK_OF_MAP, ON_REQUEST, .add = sk_draw_tracks},
    {"observations", "observations", SK_OF_MAP, IN_STILLS, .add = sk_draw_observations},
    {"routes", "steps", SK_OF_GAP, IN_STILLS, .add = sk_draw_routes},
    {"truth", "truth", SK_OF_MAP, IN_STILLS, .add = sk_draw_truth},
    {"candidates", "candidates", SK_OF_MAP, IN_STILLS, .add = sk_draw_candidates},
    {"spots", "spots", SK_OF_MAP, ALWAYS, .add = sk_draw_spots},
    {"uncovered", "uncovered", SK_OF_MAP, IN_STILLS, .add = sk_draw_uncovered},
    {"coverpoints", "coverpoints", SK_OF_MAP, ALWAYS, .add = sk_draw_coverpoints},
    {"viewpoints", "isovists", SK_OF_MAP, IN_STILLS, .add = sk_draw_viewpoints},
    {"interests", "interests", SK_OF_MAP, IN_STILLS, .add = sk_draw_interests},
    {"ends", "gaps", SK_OF_GAP, IN_STILLS, .add = sk_draw_gap_ends},
    {"starts", "starts", SK_OF_MAP, IN_STILLS, .add = sk_draw_starts},
    {"starts", "starts", SK_OF_MAP, IN_STILLS, .add = sk_draw_guard_names},
    {"goals", "goals", SK_OF_MAP, ALWAYS, .add = sk_draw_goals},
    {"stops", "stops", SK_OF_MAP, ALWAYS, .add = sk_draw_stops},
    {"stops", "stops", SK_OF_MAP, ALWAYS, .add_moment = add_stops_at_moment},
    {"times", "trace", SK_OF_TRACE, IN_STILLS, .add = sk_draw_times},
    {"blocked", "trace", SK_OF_TRACE, IN_STILLS, .add = sk_draw_blocked},
    {"mishaps", "trace", SK_OF_TRACE, ON_REQUEST, .add = sk_draw_mishaps},
    {"sightings", "trace", SK_OF_TRACE, IN_STILLS, .add_moment = sk_moment_sightings},
    {"caught", "trace", SK_OF_TRACE, ALWAYS, .add_moment = sk_moment_caught},
    {"minds", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_minds},
    {"agents", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_agents},
    {"messages", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_messages},
    {"barks", "trace", SK_OF_MOMENT, ALWAYS, .add_moment = sk_moment_barks},
};

enum { LAYER_COUNT = SK_COUNT(entries) };

static sk_layer_set bit(int index) {
    return (sk_layer_set)1 << index;
}

static bool is_repeat(int index) {
    for (int i = 0; i < index; i++)
        if (strcmp(entries[i].name, entries[index].name) == 0)
            return true;
    return false;
}

const char *sk_layer_name(int index) {
    for (int i = 0; i < LAYER_COUNT; i++)
        if (!is_repeat(i) && index-- == 0)
            return entries[i].name;
    return NULL;
}

static bool is_word(const char *word, const char *text, size_t length) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static sk_layer_set find_layer(const char *name, size_t length) {
    sk_layer_set named = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (is_word(entries[i].name, name, length))
            named |= bit(i);
    if (named)
        return named;
    sk_layer_set of_table = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (is_word(entries[i].table, name, length) && entries[i].use != ON_REQUEST &&
            entries[i].scope != SK_OF_MOMENT)
            of_table |= bit(i);
    return of_table;
}

sk_layer_set sk_layer_named(const char *name) {
    return find_layer(name, strlen(name));
}

bool sk_layers_have(sk_layer_set layers, const char *name) {
    return (layers & sk_layer_named(name)) != 0;
}

static bool fail_unknown(const char *flag, const char *name, size_t length, sk_error *err) {
    sk_text known = {0};
    for (int i = 0; sk_layer_name(i); i++)
        sk_text_printf(&known, "%s%s", i ? ", " : "", sk_layer_name(i));
    sk_error_set(err, SK_BAD_USAGE, "--%s: there is no layer \"%.*s\"; the layers are %s", flag,
                 (int)SK_MIN(length, 60), name, sk_text_string(&known));
    sk_text_free(&known);
    return false;
}

bool sk_layers_parse(const char *flag, const char *names, sk_layer_set *layers, sk_error *err) {
    while (names) {
        names += strspn(names, " ");
        size_t length = strcspn(names, ",");
        sk_layer_set found = find_layer(names, length);
        if (!found)
            return fail_unknown(flag, names, length, err);
        *layers |= found;
        names = names[length] ? names + length + 1 : NULL;
    }
    return true;
}

sk_layer_set sk_layers_of(unsigned scopes) {
    sk_layer_set layers = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (entries[i].scope & scopes)
            layers |= bit(i);
    return layers;
}

static sk_layer_set default_layers(const sk_subject *shown, bool momentary) {
    sk_layer_set layers = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (entries[i].use == ALWAYS || (entries[i].use == IN_STILLS && !momentary))
            layers |= bit(i);
    if (momentary && !sk_scenery_is_empty(shown->scenery))
        layers &= ~sk_layer_named("spots");
    /* One heat map hides another, so one that is named puts the usual ones aside. */
    if (shown->asked->named &
        (sk_layer_named("unseen") | sk_layer_named("looked") | sk_layer_named("likelihood")))
        layers &= ~(sk_layer_named("exposure") | sk_layer_named("gaps") | sk_layer_named("labels"));
    /* Unless an episode is asked for, gaps that were cut from a trace are the subject. */
    bool of_episode = momentary || shown->asked->run || shown->asked->episode >= 0 ||
                      (shown->asked->named & sk_layers_of(SK_OF_TRACE | SK_OF_RUN));
    if (of_episode)
        layers &= ~sk_layers_of(SK_OF_GAP);
    else if (sk_map_has(shown->map, "gaps") && sk_map_has(shown->map, "trace"))
        layers &=
            ~(sk_layers_of(SK_OF_TRACE | SK_OF_RUN) | sk_layer_named("skeleton") |
              sk_layer_named("segments") | sk_layer_named("spots") | sk_layer_named("absences"));
    return momentary ? layers : layers & ~sk_layers_of(SK_OF_MOMENT);
}

bool sk_subject_choose_layers(sk_subject *shown, bool momentary, sk_error *err) {
    const sk_draw_request *asked = shown->asked;
    sk_layer_set wanted = asked->named | (asked->layers ? 0 : default_layers(shown, momentary));
    if (sk_layers_have(asked->named, "labels") && !sk_layers_have(wanted, "likelihood"))
        wanted |= sk_layer_named("gaps");
    shown->layers = 0;
    shown->momentary = momentary;
    for (int i = 0; i < LAYER_COUNT; i++) {
        const char *table = entries[i].table;
        if (!(wanted & ~asked->dropped & bit(i)))
            continue;
        if (sk_map_has(shown->map, table))
            shown->layers |= bit(i);
        /* Reading a table that is not there fails, and names the tool that makes it. */
        else if ((asked->named & bit(i)) && !sk_dataset_has(shown->map->dataset, table) &&
                 !sk_map_read(shown->map, table, NULL, err))
            return sk_fail_in(err, "cannot draw the layer %s", entries[i].name);
    }
    if (!momentary && (shown->layers & sk_layers_of(SK_OF_MOMENT)))
        return sk_fail_usage(err,
                             "cones, belief, agents, minds, barks and messages are layers of one "
                             "moment: give --time T, or write a replay with -o FILE.html");
    return true;
}

sk_layer_set sk_subject_spare_layers(const sk_subject *shown) {
    sk_layer_set spare = 0;
    for (int i = 0; i < LAYER_COUNT && !shown->asked->layers; i++)
        if (entries[i].use == IN_STILLS && entries[i].scope != SK_OF_GAP &&
            sk_map_has(shown->map, entries[i].table))
            spare |= bit(i);
    /* The belief already shows the segments, and a large map's would double the file. */
    return spare & ~shown->asked->dropped & ~sk_layer_named("segments");
}

static bool applies(const layer_entry *entry, const sk_subject *shown) {
    if (entry->add_moment)
        return shown->moment.playback != NULL;
    return entry->add && (entry->scope != SK_OF_GAP || shown->gap) &&
           (entry->scope != SK_OF_RUN || shown->run);
}

bool sk_subject_add_layers(sk_scene *scene, const sk_subject *shown, sk_layer_set only,
                           sk_error *err) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        const layer_entry *entry = &entries[i];
        if (!(shown->layers & only & bit(i)) || !applies(entry, shown))
            continue;
        if (!(entry->add ? entry->add(scene, shown, err)
                         : entry->add_moment(scene, &shown->moment, err)))
            return false;
    }
    return sk_scene_ok(scene, err);
}

bool sk_draw_backdrop(sk_scene *scene, sk_map *map, const sk_shape *walk, const sk_shape *sight,
                      const sk_scenery *scenery, sk_error *err) {
    sk_draw_request asked = {0};
    sk_subject shown = {&asked, map, *walk, *sight, .scenery = scenery};
    sk_layer_set still = 0;
    return sk_layers_parse("layers", "walk,zones,furniture,walls,rooms,doors,goals,stops", &still,
                           err) &&
           sk_subject_choose_layers(&shown, true, err) &&
           sk_subject_add_layers(scene, &shown, still, err);
}

/* The list of layers, and the choice among them. */
#include "subject.h"

#include <string.h>

typedef enum {
    ALWAYS,     /* drawn whenever its table is there */
    IN_STILLS,  /* the same, but it would clutter a moment or a replay */
    ON_REQUEST, /* only when it is named */
} layer_use;

typedef struct {
    const char *name;
    const char *table; /* without which there is nothing to draw; also accepted as its name */
    layer_scope scope;
    layer_use use;
    layer_adder *add;
    bool (*add_moment)(sk_scene *scene, const sk_moment *moment, sk_error *err);
} layer_entry;

/* From the bottom up. */
static const layer_entry entries[] = {
    {"walk", "vertices", OF_MAP, ALWAYS, .add = add_floor},
    {"exposure", "exposure", OF_RUN, IN_STILLS, .add = add_exposure},
    {"unseen", "exposure", OF_RUN, ON_REQUEST, .add = add_unseen},
    {"looked", "trace", OF_TRACE, ON_REQUEST, .add_moment = sk_moment_looked},
    {"isovists", "outlines", OF_MAP, IN_STILLS, .add = add_isovists},
    {"hider-cones", "trace", OF_MOMENT, ON_REQUEST, .add_moment = sk_moment_hider_cones},
    {"cones", "trace", OF_MOMENT, ALWAYS, .add_moment = sk_moment_cones},
    {"gaps", "tiles", OF_GAP, IN_STILLS, .add = add_tiles},
    {"labels", "tiles", OF_GAP, IN_STILLS, .add = NULL},
    {"likelihood", "tiles", OF_GAP, ON_REQUEST, .add = add_likelihood},
    {"walls", "vertices", OF_MAP, ALWAYS, .add = add_walls},
    {"unknown", "unknown", OF_MAP, IN_STILLS, .add = add_unknown},
    {"absences", "absences", OF_MAP, IN_STILLS, .add = add_absences},
    {"covers", "covers", OF_MAP, ON_REQUEST, .add = add_covers},
    {"skeleton", "skeleton", OF_MAP, IN_STILLS, .add = add_skeleton},
    {"segments", "segments", OF_MAP, IN_STILLS, .add = add_segments},
    {"contours", "coverpoints", OF_MAP, IN_STILLS, .add = add_contours},
    {"sightlines", "sightlines", OF_MAP, IN_STILLS, .add = add_sightlines},
    {"belief", "trace", OF_MOMENT, ALWAYS, .add_moment = sk_moment_belief},
    {"traces", "trace", OF_TRACE, ALWAYS, .add_moment = sk_moment_traces},
    {"patrols", "patrols", OF_MAP, ALWAYS, .add = add_patrols},
    {"paths", "waypoints", OF_MAP, IN_STILLS, .add = add_paths},
    {"tracks", "tracks", OF_MAP, ON_REQUEST, .add = add_tracks},
    {"observations", "observations", OF_MAP, IN_STILLS, .add = add_observations},
    {"routes", "steps", OF_GAP, IN_STILLS, .add = add_routes},
    {"truth", "truth", OF_MAP, IN_STILLS, .add = add_truth},
    {"candidates", "candidates", OF_MAP, IN_STILLS, .add = add_candidates},
    {"spots", "spots", OF_MAP, ALWAYS, .add = add_spots},
    {"uncovered", "uncovered", OF_MAP, IN_STILLS, .add = add_uncovered},
    {"coverpoints", "coverpoints", OF_MAP, ALWAYS, .add = add_coverpoints},
    {"viewpoints", "isovists", OF_MAP, IN_STILLS, .add = add_viewpoints},
    {"interests", "interests", OF_MAP, IN_STILLS, .add = add_interests},
    {"ends", "gaps", OF_GAP, IN_STILLS, .add = add_gap_ends},
    {"starts", "starts", OF_MAP, IN_STILLS, .add = add_starts},
    {"goals", "goals", OF_MAP, ALWAYS, .add = add_goals},
    {"sightings", "trace", OF_TRACE, IN_STILLS, .add_moment = sk_moment_sightings},
    {"caught", "trace", OF_TRACE, ALWAYS, .add_moment = sk_moment_caught},
    {"agents", "trace", OF_MOMENT, ALWAYS, .add_moment = sk_moment_agents},
    {"messages", "trace", OF_MOMENT, ALWAYS, .add_moment = sk_moment_messages},
    {"barks", "trace", OF_MOMENT, ALWAYS, .add_moment = sk_moment_barks},
};

enum { LAYER_COUNT = SK_COUNT(entries) };

static layer_set bit(int index) {
    return (layer_set)1 << index;
}

const char *layer_name(int index) {
    return index < LAYER_COUNT ? entries[index].name : NULL;
}

static bool is_word(const char *word, const char *text, size_t length) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static layer_set find_layer(const char *name, size_t length) {
    for (int i = 0; i < LAYER_COUNT; i++)
        if (is_word(entries[i].name, name, length))
            return bit(i);
    layer_set of_table = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (is_word(entries[i].table, name, length) && entries[i].use != ON_REQUEST &&
            entries[i].scope != OF_MOMENT)
            of_table |= bit(i);
    return of_table;
}

layer_set layer_named(const char *name) {
    return find_layer(name, strlen(name));
}

bool has_layer(layer_set layers, const char *name) {
    return (layers & layer_named(name)) != 0;
}

static bool fail_unknown(const char *flag, const char *name, size_t length, sk_error *err) {
    sk_text known = {0};
    for (int i = 0; i < LAYER_COUNT; i++)
        sk_text_printf(&known, "%s%s", i ? ", " : "", entries[i].name);
    sk_error_set(err, SK_BAD_USAGE, "--%s: there is no layer \"%.*s\"; the layers are %s", flag,
                 (int)SK_MIN(length, 60), name, sk_text_string(&known));
    sk_text_free(&known);
    return false;
}

bool parse_layers(const char *flag, const char *names, layer_set *layers, sk_error *err) {
    while (names) {
        names += strspn(names, " ");
        size_t length = strcspn(names, ",");
        layer_set found = find_layer(names, length);
        if (!found)
            return fail_unknown(flag, names, length, err);
        *layers |= found;
        names = names[length] ? names + length + 1 : NULL;
    }
    return true;
}

layer_set layers_of(unsigned scopes) {
    layer_set layers = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (entries[i].scope & scopes)
            layers |= bit(i);
    return layers;
}

static layer_set default_layers(const subject *shown, bool momentary) {
    layer_set layers = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (entries[i].use == ALWAYS || (entries[i].use == IN_STILLS && !momentary))
            layers |= bit(i);
    /* One heat map hides another, so one that is named puts the usual ones aside. */
    if (shown->asked->named &
        (layer_named("unseen") | layer_named("looked") | layer_named("likelihood")))
        layers &= ~(layer_named("exposure") | layer_named("gaps") | layer_named("labels"));
    /* Unless an episode is asked for, gaps that were cut from a trace are the subject. */
    bool of_episode = momentary || shown->asked->run || shown->asked->episode >= 0 ||
                      (shown->asked->named & layers_of(OF_TRACE | OF_RUN));
    if (of_episode)
        layers &= ~layers_of(OF_GAP);
    else if (sk_map_has(shown->map, "gaps") && sk_map_has(shown->map, "trace"))
        layers &=
            ~(layers_of(OF_TRACE | OF_RUN) | layer_named("skeleton") | layer_named("segments") |
              layer_named("spots") | layer_named("absences") | layer_named("unknown"));
    return momentary ? layers : layers & ~layers_of(OF_MOMENT);
}

bool choose_layers(subject *shown, bool momentary, sk_error *err) {
    const request *asked = shown->asked;
    layer_set wanted = asked->named | (asked->layers ? 0 : default_layers(shown, momentary));
    if (has_layer(asked->named, "labels") && !has_layer(wanted, "likelihood"))
        wanted |= layer_named("gaps");
    shown->layers = 0;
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
    if (!momentary && (shown->layers & layers_of(OF_MOMENT)))
        return sk_fail_usage(err, "cones, belief, agents, barks and messages are layers of one "
                                  "moment: give --time T, or write a replay with -o FILE.html");
    return true;
}

layer_set spare_layers(const subject *shown) {
    layer_set spare = 0;
    for (int i = 0; i < LAYER_COUNT && !shown->asked->layers; i++)
        if (entries[i].use == IN_STILLS && entries[i].scope != OF_GAP &&
            sk_map_has(shown->map, entries[i].table))
            spare |= bit(i);
    /* The belief already shows the segments, and a large map's would double the file. */
    return spare & ~shown->asked->dropped & ~layer_named("segments");
}

static bool applies(const layer_entry *entry, const subject *shown) {
    if (entry->add_moment)
        return shown->moment.playback != NULL;
    return entry->add && (entry->scope != OF_GAP || shown->gap) &&
           (entry->scope != OF_RUN || shown->run);
}

bool add_layers(sk_scene *scene, const subject *shown, layer_set only, sk_error *err) {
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

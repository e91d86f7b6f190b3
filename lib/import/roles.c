/* A name is judged by its last word, as English is: a "VaultKey" is a key, and a "KeyDoor" a door.
 * Numbers, single letters and words such as "spawn" are passed over. A class outweighs a property
 * such as `type`, that a layer, and that an object's own name: "Locker" among "Rooms" is a room. */
#include "import/roles.h"

#include <ctype.h>
#include <string.h>

enum { BY_NAME = 1, BY_LAYER, BY_PROPERTY, BY_CLASS };

/* The first two have no use. They end what an outer name began: "Dark/Walls" is no zone. */
static const sk_name_role roles[] = {
    {"wall", 0, 0, 0},
    {"floor", 0, 0, 0},
    {"guard", SK_USE_GUARD, 0, 0},
    {"hider", SK_USE_HIDER, 0, 0},
    {"player", SK_USE_HIDER, 0, 0},
    {"route", SK_USE_PATROL, 0, 0},
    {"patrol", SK_USE_PATROL, 0, 0},
    {"waypoint", SK_USE_PATROL, 0, 0},
    {"camera", SK_USE_CAMERA, 0, 0},
    {"room", SK_USE_ZONE, 0, 1},
    {"dark", SK_USE_ZONE, 1, 0.3},
    {"light", SK_USE_ZONE, 1, 1},
    {"bush", SK_USE_ZONE, 2, 0},
    {"locker", SK_USE_ZONE, 2, 0},
    {"cover", SK_USE_ZONE, 2, 0},
    {"key", SK_USE_STOP, 0, 0},
    {"loot", SK_USE_STOP, 1, 0},
    {"exit", SK_USE_STOP, 2, 0},
    {"glass", SK_USE_LOW_WALL, 0, 0},
    {"window", SK_USE_LOW_WALL, 0, 0},
    {"door", SK_USE_DOOR, 0, 0},
};
static const sk_name_role *const wall = &roles[0];

static bool is_word(const char *text, size_t length, const char *word) {
    size_t size = strlen(word);
    return length >= size && strncasecmp(text, word, size) == 0 &&
           (length == size || (length == size + 1 && tolower((unsigned char)text[size]) == 's') ||
            (length == size + 2 && strncasecmp(text + size, "es", 2) == 0));
}

static const sk_name_role *role_of_word(const char *text, size_t length) {
    for (size_t i = 0; i < SK_COUNT(roles); i++)
        if (is_word(text, length, roles[i].word))
            return &roles[i];
    return is_word(text, length, "collision") ? wall : NULL;
}

static bool is_filler(const char *text, size_t length) {
    static const char *const fillers[] = {"start", "spawn", "point", "spot", "marker",
                                          "zone",  "area",  "path",  "copy"};
    for (size_t i = 0; i < SK_COUNT(fillers); i++)
        if (is_word(text, length, fillers[i]))
            return true;
    return length < 2;
}

static const sk_name_role *role_of_last_word(const char *name) {
    for (const char *start, *end = name + strlen(name); end > name; end = start) {
        while (end > name && !isalpha((unsigned char)end[-1]))
            end--;
        for (start = end; start > name && isalpha((unsigned char)start[-1]); start--)
            if (start < end && isupper((unsigned char)*start) && islower((unsigned char)start[-1]))
                break;
        if (!is_filler(start, (size_t)(end - start)))
            return role_of_word(start, (size_t)(end - start));
    }
    return NULL;
}

static sk_label_role own_role(sk_label label) {
    static const char *const keys[] = {"type=", "class=", "kind=", "role="};
    const char *name = label.name;
    switch (label.kind) {
    case SK_LABEL_PROPERTY:
        for (size_t i = 0; i < SK_COUNT(keys); i++)
            if (strncasecmp(name, keys[i], strlen(keys[i])) == 0)
                return (sk_label_role){role_of_last_word(name + strlen(keys[i])),
                                       name + strlen(keys[i]), BY_PROPERTY};
        return (sk_label_role){0};
    case SK_LABEL_NAME: { /* an id may have the kind first: "door_north" */
        const sk_name_role *role = role_of_last_word(name);
        return (sk_label_role){role ? role : role_of_word(name, strcspn(name, "_-")), name,
                               BY_NAME};
    }
    case SK_LABEL_LAYER:
    case SK_LABEL_GROUP: /* one of "Keys and doors" may be either */
        return (sk_label_role){
            strcasestr(name, " and ") || strpbrk(name, "&+") ? NULL : role_of_last_word(name), name,
            BY_LAYER};
    default:
        return (sk_label_role){role_of_last_word(name), name, BY_CLASS};
    }
}

/* Whether a choice has the name as a term, or as the last part of one. */
static bool mentions(const char *choice, const char *name) {
    size_t length = strlen(name);
    for (const char *at = choice; at && length && (at = strcasestr(at, name)); at++)
        if ((at == choice || strchr(", /:", at[-1])) && strchr(",", at[length]))
            return true;
    return false;
}

static bool prevails(sk_label_role inner, sk_label_role outer) {
    if (!inner.role || !outer.role || inner.weight >= outer.weight || !outer.role->use)
        return inner.role;
    /* A name may say more exactly what its layer holds. */
    return outer.weight == BY_LAYER && strcmp(outer.role->word, "room") != 0 &&
           (inner.role->use == outer.role->use ||
            (inner.role->use == SK_USE_PATROL && outer.role->use == SK_USE_GUARD));
}

sk_label_role *sk_roles_find(const sk_drawing *drawing, const sk_import_options *options,
                             sk_error *err) {
    sk_label_role *found = NULL;
    bool *walled = NULL;
    bool ok =
        SK_NEW(walled, drawing->labels.count, err) && SK_NEW(found, drawing->labels.count, err);
    for (size_t i = 1; ok && i < drawing->labels.count; i++) {
        sk_label label = drawing->labels.items[i];
        sk_label_role own = own_role(label);
        found[i] = prevails(own, found[label.parent]) ? own : found[label.parent];
        if (mentions(options->walls, label.name) || mentions(options->low_walls, label.name))
            found[i] = (sk_label_role){wall, label.name, own.weight};
        walled[i] = walled[label.parent] || found[i].role == wall;
        /* A tile of a lamp or a bush, painted among the walls, is a wall. */
        if (label.kind == SK_LABEL_TILE && walled[i] && found[i].role &&
            found[i].role->use == SK_USE_ZONE)
            found[i].role = wall;
    }
    free(walled);
    return found;
}

/* A flag of its own takes a use from --by-name, but glass stays glass beside other low walls. */
static sk_uses uses_to_find(const sk_import_options *options) {
    int uses = (options->guards ? 0 : SK_USE_GUARD) | (options->hiders ? 0 : SK_USE_HIDER) |
               (options->patrols ? 0 : SK_USE_PATROL) | (options->cameras ? 0 : SK_USE_CAMERA) |
               (options->zones ? 0 : SK_USE_ZONE) | (options->stops ? 0 : SK_USE_STOP) |
               (mentions(options->low_walls, "none") ? 0 : SK_USE_LOW_WALL);
    return (sk_uses)((options->by_name ? uses : 0) | (options->doors_moving ? SK_USE_DOOR : 0));
}

bool sk_roles_give_uses(const sk_drawing *drawing, const sk_import_options *options, sk_uses *uses,
                        sk_error *err) {
    sk_uses wanted = uses_to_find(options);
    if (!wanted)
        return true;
    sk_label_role *found = sk_roles_find(drawing, options, err);
    if (!found)
        return false;
    for (size_t i = 1; i < drawing->labels.count; i++)
        if (!uses[i] && found[i].role &&
            !(found[i].role->use == SK_USE_LOW_WALL && drawing->labels.items[i].passable))
            uses[i] = found[i].role->use & wanted;
    free(found);
    return true;
}

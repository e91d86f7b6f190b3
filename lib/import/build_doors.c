/* Doors, as lines from wall to wall. A shape has two middle lines, and a line is its own. Each is
 * followed from its middle both ways, to a quarter of the door's size beyond its ends, and the
 * door is the one that meets a wall at both. Where a line ends at the next door and goes on through
 * it, as the leaves of a double door do, the two are one. */
#include "import/things.h"

#include "import/notes.h"

#include <string.h>

typedef struct {
    const sk_thing *thing;
    sk_point ends[2][2];
    int lines;
    double slack;
    size_t owner; /* one more than the door that it is a leaf of, or 0 */
} leaf;

typedef struct {
    sk_things *things;
    sk_mesh *open;
    SK_VEC(leaf) leaves;
    size_t joined; /* how many have been tried as leaves of another */
} joiner;

static leaf make_leaf(const sk_things *things, const sk_thing *thing) {
    int32_t count = sk_thing_corners(things, thing);
    sk_point corners[4];
    sk_box box = sk_box_empty();
    for (int32_t i = 0; i < count; i++)
        box = sk_box_with(box, corners[SK_MIN(i, 3)] = sk_thing_corner(things, thing, i));
    leaf made = {.thing = thing, .lines = 1};
    if (count == 2 || (count > 2 && sk_thing_is_line(thing) && count == thing->piece->points)) {
        made.ends[0][0] = corners[0];
        made.ends[0][1] = corners[SK_MIN(count - 1, 3)];
    } else {
        double cell = things->build->drawing->factor * things->build->options->scale;
        sk_point grown = count == 1 ? (sk_point){cell, cell} : (sk_point){0, 0};
        box = (sk_box){sk_sub(box.min, grown), sk_add(box.max, grown)};
        for (int i = 0; count != 4 && i < 4; i++)
            corners[i] = (sk_point){i % 3 ? box.max.x : box.min.x, i / 2 ? box.max.y : box.min.y};
        made.lines = 2;
        for (int i = 0; i < 4; i++)
            made.ends[i % 2][i / 2] = sk_midpoint(corners[(i + 3) % 4], corners[i]);
    }
    for (int i = 0; i < made.lines; i++)
        made.slack = fmax(made.slack, sk_distance(made.ends[i][0], made.ends[i][1]) / 4);
    return made;
}

/* Moves `end` on to the far end of a free leaf that starts there and keeps the direction. */
static bool join_next(joiner *work, size_t door, sk_point direction, sk_point *end) {
    for (size_t i = door + 1; i < work->leaves.count; i++) {
        leaf *next = &work->leaves.items[i];
        for (int j = 0; !next->owner && j < 2 * next->lines; j++) {
            const sk_point *ends = next->ends[j / 2];
            if (sk_distance(ends[j % 2], *end) <= next->slack &&
                sk_dot(sk_unit(sk_sub(ends[!(j % 2)], ends[j % 2])), direction) > 0.95) {
                next->owner = door + 1;
                work->joined++;
                *end = ends[!(j % 2)];
                return true;
            }
        }
    }
    return false;
}

static bool reach_wall(joiner *work, size_t door, sk_place middle, sk_point end, sk_point *wall) {
    sk_point direction;
    do {
        direction = sk_unit(sk_sub(end, middle.at));
        sk_point beyond = sk_step(end, direction, work->leaves.items[door].slack);
        if (!sk_mesh_clear(work->open, middle, beyond)) {
            *wall = sk_build_round(sk_mesh_cast(work->open, middle, beyond), work->things->steps);
            return true;
        }
    } while (join_next(work, door, direction, &end));
    return false;
}

static bool span(joiner *work, size_t index, sk_level_door *door) {
    const leaf *first = &work->leaves.items[index];
    sk_place middle = sk_mesh_locate(work->open, sk_midpoint(first->ends[0][0], first->ends[0][1]));
    if (middle.triangle == SK_NONE)
        return sk_thing_fail(work->things, first->thing,
                             "spans no passage, for it is in a wall or outside the level: leave a "
                             "gap for it, or name it in --walls");
    int longer = first->lines > 1 && sk_distance(first->ends[1][0], first->ends[1][1]) >
                                         sk_distance(first->ends[0][0], first->ends[0][1]);
    for (int i = 0; i < first->lines; i++) {
        const sk_point *ends = first->ends[i ^ longer];
        size_t joined = work->joined;
        if (reach_wall(work, index, middle, ends[0], &door->from) &&
            reach_wall(work, index, middle, ends[1], &door->to) && !sk_same(door->from, door->to))
            return true;
        for (size_t j = index + 1; work->joined > joined && j < work->leaves.count; j++)
            if (work->leaves.items[j].owner == index + 1)
                work->leaves.items[j].owner = 0;
    }
    return sk_thing_fail(work->things, first->thing,
                         "spans no passage: draw it from wall to wall, or name it in --walls");
}

/* Leaves `key` alone for a door that has no lock. */
static bool find_key(sk_things *things, const sk_thing *door, const char **key) {
    const sk_import_options *options = things->build->options;
    const char *locked = sk_thing_text(things, door, "locked");
    const char *wanted = sk_thing_text(things, door, "key");
    if (locked && (strcasecmp(locked, "false") == 0 || strcmp(locked, "0") == 0)) {
        if (wanted)
            sk_report(things->build->notes, "%s has a key, but is not locked",
                      door->piece->title ? door->piece->title : "a door");
        return true;
    }
    if (!wanted)
        return !locked || sk_thing_fail(things, door,
                                        "is locked, and has no key: give it the property key, "
                                        "with a key's name");
    const char *given = NULL;
    const sk_marks *stops = &things->level->stops;
    for (size_t i = 0; !given && i < stops->count; i++)
        given = stops->items[i].key && strcmp(stops->items[i].key, wanted) == 0 ? wanted : NULL;
    size_t at = 0;
    for (const sk_thing *stop; !given && (stop = sk_things_find(things, wanted, &at));)
        given = stop->uses & SK_USE_STOP ? sk_stop_key(things, stop) : NULL;
    /* Without any stops asked for, they may come later from a table. */
    if (!given && (options->stops ? strcmp(options->stops, "none") != 0 : options->by_name))
        return sk_thing_fail(things, door, "needs the key \"%s\", which no stop gives", wanted);
    given = given ? given : wanted;
    if (*key && strcmp(*key, given) != 0)
        return sk_thing_fail(things, door, "is half of a door whose other half has another key");
    *key = sk_things_keep(things, given);
    return true;
}

static bool add_door(joiner *work, size_t index) {
    sk_things *things = work->things;
    const sk_thing *thing = work->leaves.items[index].thing;
    sk_level_door door = {.name = sk_things_keep(things, sk_thing_name(things, thing))};
    size_t joined = work->joined;
    if (!span(work, index, &door) || !find_key(things, thing, &door.key))
        return false;
    for (size_t i = index + 1; work->joined > joined && i < work->leaves.count; i++)
        if (work->leaves.items[i].owner == index + 1 &&
            !find_key(things, work->leaves.items[i].thing, &door.key))
            return false;
    sk_point middle = sk_midpoint(door.from, door.to);
    if (sk_mesh_holds(things->sight, middle))
        return SK_PUSH(&things->level->doors, things->err, door);
    sk_report(things->build->notes, "left out %s at %g,%g, with the region that it is in",
              thing->piece->title ? thing->piece->title : "the door", middle.x, middle.y);
    return true;
}

bool sk_build_doors(sk_things *things) {
    joiner work = {.things = things};
    bool ok = true;
    SK_EACH_THING (thing, things)
        if (thing->uses & SK_USE_DOOR && sk_thing_corners(things, thing) > 0)
            ok = ok && SK_PUSH(&work.leaves, things->err, make_leaf(things, thing));
    ok = ok && (!work.leaves.count || (work.open = sk_mesh_build(things->open, things->err)));
    for (size_t i = 0; ok && i < work.leaves.count; i++)
        ok = work.leaves.items[i].owner || add_door(&work, i);
    sk_mesh_free(work.open);
    SK_VEC_FREE(&work.leaves);
    return ok;
}

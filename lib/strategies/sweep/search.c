/* The search for a sweep. A state is the team's poses and the dirt, and a leg leads from one to the
 * next: one guard walks while the others stand.
 *
 * A guard's legs are found by spreading out from its pose, quickest first, with the dirt carried
 * along each way. One that can be spared also starts from poses that look at the dirt. A dive takes
 * the best leg of any guard again and again, by weights drawn for that dive, until none helps.
 * Greed alone ties every guard to a doorway, so all states that are met are shelved by how much
 * they have cleared, and each dive starts from a random shelf, at the state there that ties down
 * the fewest guards. */
#include "base/heap.h"
#include "strategies/sweep/plan.h"

#include <string.h>

enum {
    SHELVES = 48,
    SPARES = 2,
    KNOWN = 1 << 18, /* the size of the table of states that have been met */

    /* For one guard's legs from one state: */
    MOST_WAYS = 1 << 11,
    LEAPS = 80,
    TRIES = 2,            /* at one pose */
    PATIENCE = 200,       /* moves */
    PATIENCE_AFTER = 100, /* the least that is left after each best so far */
};

/* These were tuned on the search paper's levels. The
 * most that a dive may charge, in views, for a guard that is tied, for an edge as long as a view is
 * wide, for the time to walk a guard's range, and by chance: */
static const double most_tied_cost = 4, most_edge_cost = 1.5, most_time_cost = 0.3, most_luck = 0.3;

/* In views: the least gain that is progress, and what a way may lose beyond its guard's own. */
static const double least_gain = 0.04, most_loss = 0.25;

/* On a shelf, in tied guards: for such an edge, for such a time, and for each dive made from it. */
static const double edge_rank = 0.2, time_rank = 0.005, dive_rank = 0.5;

/* The work after which a search that gets no further gives up. */
static const int64_t longest_stall = 1000000000;

static const double fresh_start_chance = 0.05;

typedef struct {
    int32_t dirty, tied, edge; /* parcels; guards that hold dirt back; dirty parcels at a view */
    uint32_t holders;          /* those guards, as bits */
    double time;
    double luck; /* a random part of its cost, which makes dives differ */
} standing;

typedef struct state {
    const struct state *parent;
    sk_leg leg;
    int32_t *poses;
    sk_word *dirt;
    standing is;
} state;

/* How one guard came to a pose. With no parent, it was there or was put down there. */
typedef struct {
    int32_t parent, move, pose;
    standing is;
} way;

typedef struct {
    int32_t way, move;
} offer;

typedef struct {
    int32_t round, tries, least_dirty;
} visit;

typedef struct {
    sk_terrain *ground;
    const sk_sweepers *team;
    int64_t work, until; /* the most that it may do, and that at which it now gives up */
    int64_t polish;
    sk_random random;
    double crossing; /* the seconds in which a guard walks its range */
    double view;     /* the parcels that a guard usually sees */
    double tied_cost, edge_cost, second_cost, luck; /* this dive's, in parcels */
    SK_VEC(state *) states;
    sk_heap shelves[SHELVES];
    const state *best;
    uint64_t *known;

    way *ways;
    sk_word *dirts; /* by way */

    /* Of the guards that stand: */
    sk_word *others, *rim; /* what they see, and their fringes together */
    const sk_word *fringes[SK_SWEEP_LIMIT];
    uint32_t *bordering; /* by word of a set: as bits, the guards whose fringes may reach it */

    SK_VEC(offer) offers;
    sk_heap queue;
    int32_t *edge; /* room for a list of parcels */
    visit *visits; /* by pose */
    int32_t round;
    sk_arena arena;
} search;

double sk_move_time(const sk_terrain *ground, const sk_sweeper *member, int32_t before,
                    int32_t index) {
    const sk_poses *poses = member->poses;
    const sk_move *move = &poses->moves.items[index];
    double degrees = move->degrees;
    if (poses->cone.fov >= 360 && before != SK_NONE) {
        const sk_place *at = ground->posts.places.items;
        const sk_move *last = &poses->moves.items[before];
        double cosine = sk_dot(sk_sub(at[last->to].at, at[last->from].at),
                               sk_sub(at[move->to].at, at[move->from].at)) /
                        (last->length * move->length);
        degrees =
            sqrt(SK_MAX(1 - cosine, 0)) * (100 - 24 * cosine); /* near enough its arc cosine */
    }
    return move->length / member->speed + degrees / member->turn +
           ground->scenario->settings.tick / 2;
}

static const sk_pose *pose_of(const search *run, const int32_t *poses, int member) {
    return sk_terrain_pose(run->ground, run->team->members[member].poses, poses[member]);
}

/* Notes what all but one guard see and border on. Returns how much only that one sees. */
static int32_t set_others(search *run, const int32_t *poses, int member) {
    sk_terrain *ground = run->ground;
    size_t words = ground->words;
    memcpy(run->others, ground->fixed, words * sizeof(sk_word));
    memset(run->rim, 0, words * sizeof(sk_word));
    for (size_t w = 0; w < words; w++)
        run->bordering[w] = 1U << member;
    for (int i = 0; i < run->team->count; i++) {
        const sk_pose *pose = pose_of(run, poses, i);
        run->fringes[i] = pose->fringe;
        for (size_t w = 0; i != member && w < words; w++) {
            run->others[w] |= pose->seen[w];
            run->rim[w] |= pose->fringe[w];
            run->bordering[w] |= (uint32_t)(pose->fringe[w] != 0) << i;
        }
    }
    const sk_word *seen = pose_of(run, poses, member)->seen;
    int32_t own = 0;
    for (size_t w = 0; w < words; w++)
        own += __builtin_popcountll(seen[w] & ~run->others[w]);
    ground->work += 2 * (int64_t)words * run->team->count;
    return own;
}

/* With that one guard at a pose. A guard is tied unless the others, less those already let go,
 * border on all the dirt that it does. */
static void weigh(search *run, int member, int32_t pose, const sk_word *dirt, standing *is) {
    sk_terrain *ground = run->ground;
    const sk_word **fringes = run->fringes;
    int32_t *touched = ground->list, used = 0;
    fringes[member] = sk_terrain_pose(ground, run->team->members[member].poses, pose)->fringe;
    is->edge = is->tied = 0;
    is->holders = 0;
    for (size_t w = 0, words = ground->words; w < words; w++) {
        sk_word edge = (run->rim[w] | fringes[member][w]) & dirt[w];
        if (edge) {
            is->edge += __builtin_popcountll(edge);
            is->holders |= run->bordering[w];
            touched[used++] = (int32_t)w;
        }
    }
    for (uint32_t left = is->holders; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        sk_word own = 0;
        is->holders &= ~(1U << i);
        for (const int32_t *w = touched; w < touched + used && !own; w++) {
            own = fringes[i][*w] & dirt[*w];
            for (uint32_t rest = run->bordering[*w] & is->holders; rest && own; rest &= rest - 1)
                own &= ~fringes[__builtin_ctz(rest)][*w];
        }
        is->holders |= (uint32_t)(own != 0) << i;
        is->tied += own != 0;
    }
    ground->work += 3 * (int64_t)ground->words + (int64_t)used * (8 + 2 * run->team->count);
}

static double cost(const search *run, standing is) {
    return is.dirty + run->tied_cost * is.tied + run->edge_cost * is.edge +
           run->second_cost * is.time + is.luck - (is.dirty ? 0 : 1e9);
}

static bool is_progress(const search *run, standing was, standing is) {
    return is.tied < was.tied || !is.dirty ||
           (was.dirty - is.dirty) + 2 * (was.edge - is.edge) >
               SK_MIN(run->view * least_gain, was.dirty / 8.0);
}

static bool is_better(standing a, standing b) {
    return a.dirty != b.dirty ? a.dirty < b.dirty : a.time < b.time;
}

static int32_t shelf_of(const search *run, standing is) {
    return (int32_t)((int64_t)is.dirty * SHELVES / (run->ground->parcels->count + 1));
}

static void shelve(search *run, int32_t index, double rank) {
    sk_heap *shelf = &run->shelves[shelf_of(run, run->states.items[index]->is)];
    run->ground->failed |= !sk_heap_push(shelf, rank, index, run->ground->err);
}

/* Copies a state and shelves it. NULL if it is known already, or on failure. */
static state *keep(search *run, state made) {
    sk_terrain *ground = run->ground;
    size_t size = ground->words * sizeof(sk_word), team = (size_t)run->team->count;
    uint64_t hash = sk_hash_integer(0, (uint64_t)made.is.dirty << 32 | (uint64_t)made.is.edge);
    for (size_t i = 0; i < team; i++)
        hash += sk_hash_mix((uint64_t)made.poses[i] + 1);
    if (run->known[hash % KNOWN] == hash && made.is.dirty)
        return NULL;
    run->known[hash % KNOWN] = hash;
    state *kept = SK_ARENA_NEW(&run->arena, kept, 1);
    sk_word *dirt = SK_ARENA_NEW(&run->arena, dirt, ground->words);
    int32_t *poses = SK_ARENA_NEW(&run->arena, poses, team);
    if (!sk_arena_ok(&run->arena, ground->err) || !SK_PUSH(&run->states, ground->err, kept)) {
        ground->failed = true;
        return NULL;
    }
    *kept = made;
    kept->dirt = memcpy(dirt, made.dirt, size);
    kept->poses = memcpy(poses, made.poses, team * sizeof *poses);
    if (!run->best || kept->is.dirty < 0.99 * run->best->is.dirty) {
        bool past_half = 2 * kept->is.dirty < ground->parcels->count;
        int64_t patience = SK_MIN(run->work, longest_stall) / (past_half ? 1 : 4);
        run->until = kept->is.dirty ? SK_MIN(run->work, ground->work + patience)
                                    : ground->work + run->polish;
    }
    if (!run->best || is_better(kept->is, run->best->is))
        run->best = kept;
    shelve(run, (int32_t)run->states.count - 1,
           kept->is.tied + edge_rank * kept->is.edge / sqrt(run->view) +
               time_rank * kept->is.time / run->crossing);
    return kept;
}

static sk_word *dirt_of(const search *run, int32_t index) {
    return run->dirts + (size_t)index * run->ground->words;
}

static state *keep_way(search *run, const state *from, int member, int32_t index) {
    int32_t poses[SK_SWEEP_LIMIT], *moves;
    memcpy(poses, from->poses, (size_t)run->team->count * sizeof *poses);
    poses[member] = run->ways[index].pose;
    int count = 0;
    int32_t first = index;
    for (; run->ways[first].parent != SK_NONE; first = run->ways[first].parent)
        count++;
    if (SK_ARENA_NEW(&run->arena, moves, count))
        for (int32_t at = index, i = count; i > 0; at = run->ways[at].parent)
            moves[--i] = run->ways[at].move;
    return keep(run, (state){from,
                             {member, run->ways[first].pose, moves, count},
                             poses,
                             dirt_of(run, index),
                             run->ways[index].is});
}

static visit *visit_of(search *run, int32_t pose) {
    visit *own = &run->visits[pose];
    if (own->round != run->round)
        *own = (visit){run->round, 0, INT32_MAX};
    return own;
}

static void offer_moves(search *run, const sk_sweeper *member, int32_t index) {
    const way *own = &run->ways[index];
    const sk_pose *pose = &member->poses->poses.items[own->pose];
    sk_error *err = run->ground->err;
    for (int32_t move = pose->first_move; move < pose->first_move + pose->move_count; move++) {
        if (visit_of(run, member->poses->moves.items[move].to)->tries >= TRIES)
            continue;
        double time = own->is.time + sk_move_time(run->ground, member, own->move, move);
        run->ground->failed |= !sk_heap_push(&run->queue, time, (int32_t)run->offers.count, err) ||
                               !SK_PUSH(&run->offers, err, (offer){index, move});
        run->ground->work += 100;
    }
}

/* One guard's legs from a state, so far. */
typedef struct {
    const state *from;
    int member;
    int32_t count;        /* of ways */
    int32_t best, fewest; /* the ways that cost least, and that tie the fewest guards; or 0 */
    int32_t patience;     /* the ways that it will yet try */
} outing;

static sk_dirt next_dirt(search *run, const outing *out, int32_t parent) {
    size_t size = run->ground->words * sizeof(sk_word);
    return (sk_dirt){memcpy(dirt_of(run, out->count), dirt_of(run, parent), size),
                     run->ways[parent].is.dirty};
}

/* Its dirt is in place. It is dropped if an earlier way came to that pose with no more. */
static void add_way(search *run, outing *out, way made) {
    visit *there = visit_of(run, made.pose);
    there->tries++;
    if (made.is.dirty >= there->least_dirty)
        return;
    there->least_dirty = made.is.dirty;
    weigh(run, out->member, made.pose, dirt_of(run, out->count), &made.is);
    made.is.luck = run->luck * sk_random_unit(&run->random);
    run->ways[out->count] = made;
    if (is_progress(run, out->from->is, made.is)) {
        standing fewest = run->ways[out->fewest].is;
        if (!out->best || cost(run, made.is) < cost(run, run->ways[out->best].is)) {
            out->best = out->count;
            out->patience = made.is.dirty ? SK_MAX(out->patience, PATIENCE_AFTER) : 0;
        }
        if (!out->fewest || made.is.tied < fewest.tied ||
            (made.is.tied == fewest.tied && made.is.dirty < fewest.dirty))
            out->fewest = out->count;
    }
    offer_moves(run, &run->team->members[out->member], out->count++);
}

/* A pose from which a guard looks at that point; or, as often as not, SK_NONE. */
static int32_t random_pose_toward(search *run, const sk_sweeper *own, sk_point target) {
    const sk_terrain *ground = run->ground;
    const sk_world *world = ground->scenario->world;
    double distance = own->poses->cone.range * sk_random_unit(&run->random);
    sk_point offset = sk_direction(360 * sk_random_unit(&run->random));
    int32_t post = sk_sweep_posts_at(
        &ground->posts, sk_step(target, offset, distance * sk_random_unit(&run->random)));
    if (post == SK_NONE)
        return SK_NONE;
    sk_place place = ground->posts.places.items[post];
    if (world->walk->regions[place.triangle] != own->region ||
        !sk_mesh_clear(world->sight, sk_mesh_locate(world->sight, place.at), target))
        return SK_NONE;
    sk_point turn = sk_direction(own->poses->cone.fov * (sk_random_unit(&run->random) - 0.5));
    return sk_poses_facing(own->poses, post, sk_rotate(sk_sub(target, place.at), turn));
}

/* A guard that can be spared need not be followed on its way: it is put down at random poses that
 * look at the edge of the dirt. */
static void add_leaps(search *run, outing *out, int32_t most) {
    sk_terrain *ground = run->ground;
    const sk_sweeper *own = &run->team->members[out->member];
    const sk_pose *start = pose_of(run, out->from->poses, out->member);
    sk_dirt without = next_dirt(run, out, 0);
    if (!sk_dirt_flood(ground, &without, start->seen, run->others, most))
        return;
    int32_t gone = out->count++, edge = 0;
    run->ways[gone].is.dirty = without.count;
    for (size_t w = 0; w < ground->words; w++) {
        sk_word fringe = run->rim[w] | start->fringe[w];
        for (sk_word word = out->from->dirt[w] & (out->from->is.edge ? fringe : ~(sk_word)0); word;)
            run->edge[edge++] = sk_word_take(&word, w);
    }
    for (int tries = 0; tries < LEAPS && edge && out->patience; tries++) {
        int32_t parcel = run->edge[sk_random_below(&run->random, edge)];
        int32_t pose = random_pose_toward(run, own, ground->parcels->items[parcel].inside.at);
        ground->work += 500;
        if (pose == SK_NONE)
            continue;
        const sk_pose *there = sk_terrain_pose(ground, own->poses, pose);
        const sk_place *posts = ground->posts.places.items;
        /* It can do some of the walk while the others work. */
        double time = 0.7 * sk_distance(posts[start->post].at, posts[there->post].at) / own->speed +
                      45 / own->turn;
        sk_dirt dirt = next_dirt(run, out, gone);
        sk_dirt_wipe(ground, &dirt, there->seen);
        add_way(run, out,
                (way){SK_NONE, SK_NONE, pose, {dirt.count, .time = out->from->is.time + time}});
    }
}

/* The state after a guard's best leg, or NULL. A way ends where it gives up much more than the
 * guard's own view. */
static state *best_leg(search *run, const state *from, int member) {
    sk_terrain *ground = run->ground;
    const sk_sweeper *own = &run->team->members[member];
    int32_t most =
        from->is.dirty + set_others(run, from->poses, member) + (int32_t)(most_loss * run->view);
    outing out = {from, member, .count = 1, .patience = PATIENCE};
    memcpy(run->dirts, from->dirt, ground->words * sizeof(sk_word));
    run->round++;
    run->queue.count = run->offers.count = 0;
    run->ways[0] = (way){SK_NONE, SK_NONE, from->poses[member], from->is};
    visit_of(run, from->poses[member])->least_dirty = from->is.dirty;
    offer_moves(run, own, 0);
    add_leaps(run, &out, most);
    while (run->queue.count && out.count < MOST_WAYS && out.patience > 0 && !ground->failed) {
        sk_heap_item next = sk_heap_pop(&run->queue);
        offer taken = run->offers.items[next.id];
        int32_t pose = own->poses->moves.items[taken.move].to;
        if (visit_of(run, pose)->tries >= TRIES)
            continue;
        sk_dirt dirt = next_dirt(run, &out, taken.way);
        out.patience--;
        if (sk_dirt_move(ground, &dirt, run->others, own->poses, taken.move, most))
            add_way(run, &out, (way){taken.way, taken.move, pose, {dirt.count, .time = next.key}});
        else
            visit_of(run, pose)->tries++;
    }
    state *kept = out.best ? keep_way(run, from, member, out.best) : NULL;
    state *other = out.fewest != out.best ? keep_way(run, from, member, out.fewest) : NULL;
    return kept ? kept : other;
}

/* The best state that a leg leads to, or NULL. Spare guards are much alike, so a few speak for all.
 */
static const state *best_next(search *run, const state *from) {
    const state *next = NULL;
    int count = run->team->count, first = sk_random_below(&run->random, count);
    for (int i = 0, spare = 0; i < count; i++) {
        int member = (first + i) % count;
        if (!(from->is.holders >> member & 1) && ++spare > SPARES)
            continue;
        const state *after = best_leg(run, from, member);
        if (after && (!next || cost(run, after->is) < cost(run, next->is)))
            next = after;
    }
    return next;
}

static void dive(search *run, const state *from) {
    run->tied_cost = run->view * most_tied_cost * sk_random_unit(&run->random);
    run->edge_cost = sqrt(run->view) * most_edge_cost * sk_random_unit(&run->random);
    run->second_cost = run->view * most_time_cost * sk_random_unit(&run->random) / run->crossing;
    if (from && !run->best->is.dirty) { /* only a quicker sweep is of use now */
        run->tied_cost *= sk_random_unit(&run->random);
        run->second_cost *= 4;
    }
    run->luck = run->view * most_luck * sk_random_unit(&run->random);
    int32_t least = INT32_MAX;
    for (int stalled = 0;
         from && from->is.dirty && stalled < 4 && run->ground->work < run->until;) {
        if (!run->best->is.dirty && from->is.time >= run->best->is.time)
            return;
        stalled = from->is.dirty < least ? 0 : stalled + 1;
        least = SK_MIN(least, from->is.dirty);
        from = best_next(run, from);
    }
}

static int32_t random_pose(search *run, const sk_sweeper *member, sk_random random) {
    const sk_terrain *ground = run->ground;
    const sk_sweep_posts *posts = &ground->posts;
    int32_t count = (int32_t)posts->places.count, first = sk_random_below(&random, count);
    for (int steps = 1; steps >= 0; steps--) {
        for (int32_t i = 0; i < count; i++) {
            int32_t post = (first + i) % count;
            const int32_t *poses = member->poses->first_pose + post;
            if (posts->first_step[post + 1] - posts->first_step[post] >= steps &&
                ground->scenario->world->walk->regions[posts->places.items[post].triangle] ==
                    member->region)
                return poses[0] + sk_random_below(&random, poses[1] - poses[0]);
        }
    }
    return 0;
}

/* All stand together, somewhere. */
static state *gather(search *run) {
    sk_terrain *ground = run->ground;
    int32_t poses[SK_SWEEP_LIMIT] = {0};
    sk_dirt dirt = {memset(run->dirts, 0, ground->words * sizeof(sk_word)), ground->parcels->count};
    for (int32_t parcel = 0; parcel < dirt.count; parcel++)
        sk_set_add(dirt.set, parcel);
    sk_dirt_wipe(ground, &dirt, ground->fixed);
    sk_random shared = {sk_random_bits(&run->random)};
    for (int i = 0; i < run->team->count; i++) {
        poses[i] = random_pose(run, &run->team->members[i], shared);
        sk_dirt_wipe(ground, &dirt, pose_of(run, poses, i)->seen);
    }
    state made = {.poses = poses, .dirt = dirt.set, .is.dirty = dirt.count};
    set_others(run, poses, 0);
    weigh(run, 0, poses[0], dirt.set, &made.is);
    return keep(run, made);
}

/* While the best state has guards to spare, it pays more to go on from near it than to go back. */
static const state *take_down(search *run) {
    standing best = run->best->is;
    int32_t index = sk_random_below(&run->random, SHELVES);
    if (best.dirty && run->team->count - best.tied > SPARES && sk_random_below(&run->random, 8))
        index = SK_MIN(shelf_of(run, best) + index % 3, SHELVES - 1);
    sk_heap *shelf = &run->shelves[index];
    if (!shelf->count)
        return NULL;
    sk_heap_item top = sk_heap_pop(shelf);
    shelve(run, top.id, top.key + dive_rank);
    return run->states.items[top.id];
}

static double usual_view(search *run) {
    enum { SAMPLES = 32 };
    double sum = SAMPLES;
    for (int i = 0; i < SAMPLES; i++) {
        const sk_sweeper *member = &run->team->members[i % run->team->count];
        int32_t pose = random_pose(run, member, (sk_random){sk_random_bits(&run->random)});
        const sk_word *seen = sk_terrain_pose(run->ground, member->poses, pose)->seen;
        for (size_t w = 0; w < run->ground->words; w++)
            sum += __builtin_popcountll(seen[w]);
    }
    return sum / SAMPLES;
}

static bool write_legs(sk_legs *found, const search *run) {
    const state *at = run->best;
    *found = (sk_legs){.count = run->team->count, .left = at->is.dirty, .arena = found->arena};
    for (const state *each = at; each->parent; each = each->parent)
        found->count++;
    if (!SK_ARENA_NEW(&found->arena, found->legs, found->count))
        return sk_fail_memory(run->ground->err);
    for (int i = found->count; at->parent; at = at->parent) {
        int32_t *moves;
        if (!SK_ARENA_NEW(&found->arena, moves, at->leg.move_count))
            return sk_fail_memory(run->ground->err);
        found->legs[--i] = at->leg;
        found->legs[i].moves =
            memcpy(moves, at->leg.moves, (size_t)at->leg.move_count * sizeof *moves);
    }
    for (int i = 0; i < run->team->count; i++)
        found->legs[i] = (sk_leg){.member = i, .pose = at->poses[i]};
    return true;
}

bool sk_sweep_search(sk_legs *found, sk_terrain *ground, const sk_sweepers *team, int64_t work,
                     int64_t polish) {
    search run = {.ground = ground,
                  .team = team,
                  .work = work,
                  .polish = polish,
                  .random = sk_random_make(1, 0, "sweep")};
    size_t most_poses = 0;
    for (int i = 0; i < team->count; i++)
        most_poses = SK_MAX(most_poses, team->members[i].poses->poses.count);
    SK_ARENA_NEW(&run.arena, run.known, KNOWN);
    SK_ARENA_NEW(&run.arena, run.ways, MOST_WAYS);
    SK_ARENA_NEW(&run.arena, run.dirts, MOST_WAYS * ground->words);
    SK_ARENA_NEW(&run.arena, run.others, ground->words);
    SK_ARENA_NEW(&run.arena, run.rim, ground->words);
    SK_ARENA_NEW(&run.arena, run.bordering, ground->words);
    SK_ARENA_NEW(&run.arena, run.edge, ground->parcels->count);
    SK_ARENA_NEW(&run.arena, run.visits, most_poses);
    ground->failed |= !sk_arena_ok(&run.arena, ground->err);
    ground->work = 0;
    ground->job++;
    run.view = ground->failed ? 0 : usual_view(&run);
    run.crossing = team->members[0].poses->cone.range / team->members[0].speed;
    for (; !ground->failed && (!run.best || ground->work < run.until); ground->work += 10000) {
        bool afresh = !run.best || sk_random_unit(&run.random) < fresh_start_chance;
        dive(&run, afresh ? gather(&run) : take_down(&run));
    }
    bool ok = !ground->failed && write_legs(found, &run);
    for (int i = 0; i < SHELVES; i++)
        SK_VEC_FREE(&run.shelves[i]);
    SK_VEC_FREE(&run.states);
    SK_VEC_FREE(&run.offers);
    SK_VEC_FREE(&run.queue);
    sk_arena_free(&run.arena);
    return ok;
}

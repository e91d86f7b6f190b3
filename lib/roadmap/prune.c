/* Pruning by the scale axis idea (Giesen et al. 2009), from the leaves only: a leaf goes when its
 * disc, grown, lies inside the grown disc of a point that it can walk straight to. A disc that
 * covers another is larger, and covering is transitive, so in the end a disc that stays covers all
 * that went. */
#include "roadmap/boxtree.h"

/* The best few covering discs are tried; past them a leaf is behind a wall from a hall. */
enum { MOST_TRIES = 8, HALVINGS = 24 };

/* What is left of a branch is not worth an edge below this share of the clearance. */
static const double STUB = 0.05;

typedef struct {
    sk_axis *axis;
    double growth;
    sk_axis_index index;
    bool *removed; /* by edge */
    sk_boxtree discs;
    const sk_axis_node *latest_cover; /* which usually covers the next edge too */
} pruner;

static bool covers(const pruner *prune, const sk_axis_node *cover, sk_point point, double radius) {
    return sk_distance(cover->place.at, point) <= prune->growth * (cover->radius - radius);
}

static bool may_stand_for(const pruner *prune, const sk_axis_node *cover,
                          const sk_axis_node *leaf) {
    return cover->radius > leaf->radius &&
           sk_mesh_clear(prune->axis->mesh, leaf->place, cover->place.at);
}

static const sk_axis_node *find_cover(pruner *prune, const sk_axis_node *leaf) {
    sk_boxtree_start(&prune->discs, leaf->place.at, -prune->growth * leaf->radius);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int32_t id = sk_boxtree_next(&prune->discs);
        if (id == SK_NONE)
            break;
        const sk_axis_node *cover = &prune->axis->nodes.items[id];
        if (may_stand_for(prune, cover, leaf))
            return prune->latest_cover = cover;
    }
    return NULL;
}

/* The share of the edge from the leaf that is covered, which is one stretch, by convexity. */
static double covered_share(const pruner *prune, const sk_axis_node *cover, sk_axis_node leaf,
                            const sk_axis_node *stem) {
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double share = (low + high) / 2;
        if (covers(prune, cover, sk_lerp(leaf.place.at, stem->place.at, share),
                   leaf.radius + share * (stem->radius - leaf.radius)))
            low = share;
        else
            high = share;
    }
    return low;
}

/* Draws the leaf back along its edge as far as it is covered. True if that is all the way. */
static bool retract(pruner *prune, sk_axis_node *leaf, const sk_axis_node *stem) {
    if (covers(prune, stem, leaf->place.at, leaf->radius))
        return true;
    const sk_axis_node *latest = prune->latest_cover;
    if (latest && covers(prune, latest, leaf->place.at, leaf->radius) &&
        covers(prune, latest, stem->place.at, stem->radius) && may_stand_for(prune, latest, leaf))
        return true;
    for (;;) {
        const sk_axis_node *cover = find_cover(prune, leaf);
        if (!cover)
            return false;
        double length = sk_distance(leaf->place.at, stem->place.at);
        double share = covered_share(prune, cover, *leaf, stem);
        if ((1 - share) * length <= STUB * stem->radius)
            return true;
        sk_point point = sk_lerp(leaf->place.at, stem->place.at, share);
        sk_place place = sk_mesh_reach(prune->axis->mesh, stem->place, point);
        if (share * length <= STUB * stem->radius || place.triangle == SK_NONE ||
            sk_same(point, leaf->place.at) || sk_same(point, stem->place.at))
            return false;
        leaf->place = place;
        leaf->radius += share * (stem->radius - leaf->radius);
        leaf->corner = SK_NONE;
    }
}

/* Removes edges from a leaf inward. A region keeps its last edge, so that it has a road map. */
static void prune_branch(pruner *prune, int32_t leaf) {
    sk_axis *axis = prune->axis;
    int32_t *degrees = prune->index.degrees;
    while (degrees[leaf] == 1) {
        int32_t end = prune->index.first[leaf];
        while (prune->removed[end / 2])
            end = prune->index.next[end];
        int32_t stem = sk_axis_end_node(axis, end ^ 1);
        if (degrees[stem] == 1 ||
            !retract(prune, &axis->nodes.items[leaf], &axis->nodes.items[stem]))
            return;
        prune->removed[end / 2] = true;
        degrees[leaf] = 0;
        degrees[stem]--;
        leaf = stem;
    }
}

static bool index_discs(pruner *prune, sk_error *err) {
    for (int32_t i = 0; i < (int32_t)prune->axis->nodes.count; i++) {
        sk_axis_node node = prune->axis->nodes.items[i];
        sk_boxtree_item item = {{node.place.at, node.place.at}, prune->growth * node.radius, i};
        if (prune->index.degrees[i] > 1 && !SK_PUSH(&prune->discs.items, err, item))
            return false;
    }
    return sk_boxtree_build(&prune->discs, err);
}

bool sk_axis_prune(sk_axis *axis, double growth, const bool *pinned, sk_error *err) {
    if (growth <= 1)
        return true;
    sk_arena arena = {0};
    pruner prune = {.axis = axis, .growth = growth};
    SK_ARENA_NEW(&arena, prune.removed, axis->edges.count);
    bool ok = sk_axis_index_build(&prune.index, axis, &arena, err) && index_discs(&prune, err);
    if (ok) {
        for (int32_t i = 0; i < (int32_t)axis->nodes.count; i++) {
            int32_t corner = axis->nodes.items[i].corner;
            if (corner != SK_NONE && !pinned[corner])
                prune_branch(&prune, i);
        }
        size_t kept = 0;
        for (size_t i = 0; i < axis->edges.count; i++)
            if (!prune.removed[i])
                axis->edges.items[kept++] = axis->edges.items[i];
        axis->edges.count = kept;
    }
    sk_boxtree_free(&prune.discs);
    sk_arena_free(&arena);
    return ok;
}

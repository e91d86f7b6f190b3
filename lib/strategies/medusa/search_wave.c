/* --search wave: the graph of coverage points is cut into breadth-first layers. Guards hold two
 * layers, and when all report "done" the rear one leapfrogs. At the last layer the wave turns back.
 *
 * A team that is too small lets go of the front layer, and visits a wide layer's points in turn. */
#include "strategies/medusa/crew.h"

typedef struct {
    sk_crew crew;
    int layer, way; /* the layer being filled, and 1 or -1 */
    bool *sent;     /* by place in that layer: a guard has been sent there */
    bool *fresh;    /* by member: it has been sent into that layer */
    bool *in_front; /* by member: it holds the layer filled before, and must stay */
} state;

/* Appends the layers around `root`, and marks their points in `reached` with `mark`. */
static bool add_layers(const sk_lists *links, int root, int *reached, int mark, sk_lists *layers,
                       sk_error *err) {
    reached[root] = mark;
    size_t next = layers->ids.count;
    bool ok = sk_lists_add(layers, root, err);
    while (ok && next < layers->ids.count) {
        ok = sk_lists_end(layers, err);
        for (size_t end = layers->ids.count; next < end; next++) {
            sk_list others = sk_lists_at(links, layers->ids.items[next]);
            for (int i = 0; ok && i < others.count; i++) {
                ok = reached[others.ids[i]] == mark || sk_lists_add(layers, others.ids[i], err);
                reached[others.ids[i]] = mark;
            }
        }
    }
    return ok;
}

/* Each part of the graph is layered from a point at its rim, which keeps the layers narrow. */
static bool plan_layers(const sk_lists *links, sk_lists *layers, int *needed, sk_error *err) {
    enum { UNSEEN, SCOUTED, LAYERED };
    sk_lists scouted = {0};
    int *reached;
    bool ok = SK_NEW(reached, sk_lists_count(links), err);
    for (int point = 0; ok && point < sk_lists_count(links); point++)
        if (reached[point] == UNSEEN)
            ok = add_layers(links, point, reached, SCOUTED, &scouted, err) &&
                 add_layers(links, scouted.ids.items[scouted.ids.count - 1], reached, LAYERED,
                            layers, err);
    for (int layer = 0, before = 0; ok && layer < sk_lists_count(layers); layer++) {
        int width = sk_lists_at(layers, layer).count;
        *needed = SK_MAX(*needed, before + width);
        before = width;
    }
    free(reached);
    sk_lists_free(&scouted);
    return ok;
}

static bool build(void *posts, const sk_world *world, double key, sk_error *err) {
    (void)key;
    return sk_posts_build(posts, world, plan_layers, err);
}

static bool start(sk_squad *squad, sk_error *err) {
    state *own;
    if (!SK_ARENA_NEW(squad->arena, own, 1))
        return sk_fail_memory(err);
    own->way = 1;
    SK_ARENA_NEW(squad->arena, own->sent, squad->world->features.coverpoints.count);
    SK_ARENA_NEW(squad->arena, own->fresh, squad->size);
    SK_ARENA_NEW(squad->arena, own->in_front, squad->size);
    squad->state = own;
    return sk_crew_start(&own->crew, squad, err);
}

static void fill_layer(state *own) {
    sk_list points = sk_lists_at(&own->crew.posts->plan, own->layer);
    for (int i = 0; i < points.count && own->crew.idle_count > 0; i++) {
        if (own->sent[i])
            continue;
        int member = sk_crew_nearest_idle(&own->crew, points.ids[i], own->in_front);
        if (member == SK_NONE)
            member = sk_crew_nearest_idle(&own->crew, points.ids[i], NULL);
        if (member == SK_NONE)
            continue;
        sk_crew_send_to_point(&own->crew, member, points.ids[i]);
        own->sent[i] = own->fresh[member] = true;
    }
}

static void next_layer(state *own) {
    const sk_lists *layers = &own->crew.posts->plan;
    int last = sk_lists_count(layers) - 1;
    for (int i = 0; i < sk_lists_at(layers, own->layer).count; i++)
        own->sent[i] = false;
    for (int member = 0; member < own->crew.squad->size; member++) {
        own->in_front[member] = own->fresh[member];
        own->fresh[member] = false;
    }
    if (own->layer + own->way < 0 || own->layer + own->way > last)
        own->way = -own->way;
    own->layer = last > 0 ? own->layer + own->way : 0;
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    state *own = squad->state;
    if (!sk_crew_advance(&own->crew))
        return true;
    fill_layer(own);
    /* Layers that nobody can walk to are passed over. */
    int turns_left = 2 * sk_lists_count(&own->crew.posts->plan);
    while (own->crew.idle_count == squad->size && turns_left-- > 0) {
        next_layer(own);
        fill_layer(own);
    }
    return true;
}

const sk_strategy sk_search_wave = {
    .name = "wave",
    .side = SK_GUARDS,
    .summary = "sweep the level in a line, one layer of coverage points leapfrogging another",
    .flags = SK_NEEDS_COVERPOINTS,
    .context = &(const sk_cache){sizeof(sk_posts), build, sk_posts_clear},
    .prepare = sk_posts_prepare,
    .start = start,
    .decide = decide,
};

#include "sight/glance.h"

#include "sight/expand.h"

bool sk_glance_init(sk_glance *glance, const sk_sight *sight, sk_error *err) {
    size_t room = (size_t)sight->mesh->corner_count + 2;
    *glance = (sk_glance){.sight = sight};
    SK_ARENA_NEW(&glance->arena, glance->corners, room);
    SK_ARENA_NEW(&glance->arena, glance->edges, room);
    glance->stack = sk_arena_alloc(&glance->arena, room, sizeof(sk_window));
    return sk_arena_ok(&glance->arena, err);
}

void sk_glance_free(sk_glance *glance) {
    sk_arena_free(&glance->arena);
}

static inline __attribute__((always_inline)) void look(sk_glance *glance, sk_point at,
                                                       int32_t edge_count, sk_glimpse *marks) {
    const sk_mesh *mesh = glance->sight->mesh;
    const sk_portal *portals = glance->sight->portals;
    sk_eye eye = sk_eye_make(mesh, at);
    sk_window *stack = glance->stack;
    int32_t *seen = glance->corners;
    for (int32_t i = 0; i < edge_count; i++) {
        sk_window window = sk_eye_window(&eye, glance->edges[i]);
        int32_t last = window.left.corner;
        if (marks)
            marks[glance->edges[i] / 3] = (sk_glimpse){.seen = true, .holds_eye = true};
        for (sk_window *top = stack;; window = *--top) {
            *seen++ = window.right.corner;
            while (window.way >= 0) {
                if (marks)
                    marks[window.way / 3] =
                        (sk_glimpse){true, false, window.right.corner, window.left.corner};
                top = sk_window_advance(&window, &eye, portals, top);
            }
            if (top == stack)
                break;
        }
        if (last != mesh->edges[glance->edges[i + 1 < edge_count ? i + 1 : 0]].from)
            *seen++ = last;
    }
    glance->count = (int32_t)(seen - glance->corners);
}

void sk_glance_from_place(sk_glance *glance, sk_place eye) {
    look(glance, eye.at, sk_edges_round_place(glance->sight->mesh, eye, glance->edges), NULL);
}

void sk_glance_from_corner(sk_glance *glance, int32_t corner) {
    const sk_mesh *mesh = glance->sight->mesh;
    look(glance, mesh->points[corner], sk_edges_round_corner(mesh, corner, glance->edges), NULL);
}

void sk_glance_marking(sk_glance *glance, sk_place eye, sk_glimpse *marks) {
    look(glance, eye.at, sk_edges_round_place(glance->sight->mesh, eye, glance->edges), marks);
}

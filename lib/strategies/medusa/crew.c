#include "strategies/medusa/crew.h"

#include "base/sort.h"

#include <string.h>

#define GO_TO_POINT "go to point"
#define WALK_CONTOUR "walk contour"
#define SIGHTING "sighting"
#define NOTHING "nothing"
#define DONE "done"

static const sk_point nowhere = {NAN, NAN};

typedef struct sk_crew_member {
    sk_errand errand;
    int point; /* of the errand */
    int first; /* of the contour being walked, or SK_NONE */
} follower;

static int leader(const sk_crew *crew) {
    return crew->squad->members[0];
}

static void report_done(sk_crew *crew, int id) {
    sk_squad_send(crew->squad,
                  (sk_message){id, leader(crew), DONE, NAN, crew->squad->team[id].position});
}

bool sk_crew_start(sk_crew *crew, sk_squad *squad, sk_error *err) {
    *crew = (sk_crew){.squad = squad, .posts = squad->role->shared};
    SK_ARENA_NEW(squad->arena, crew->members, squad->size);
    SK_ARENA_NEW(squad->arena, crew->records, squad->size);
    SK_ARENA_NEW(squad->arena, crew->scores, sk_landmarks_count(&crew->posts->points));
    if (!sk_arena_ok(squad->arena, err))
        return false;
    for (int member = 0; member < squad->size; member++)
        crew->records[member].point = SK_NONE;
    return true;
}

static void set_out(sk_crew *crew, follower *self, int id, int point) {
    self->point = point;
    sk_errand_begin(&self->errand, crew->squad, id, sk_landmark(&crew->posts->points, point),
                    "point", point);
}

static void follow(sk_crew *crew, follower *self, int id) {
    const sk_message *order;
    for (sk_inbox inbox = sk_squad_inbox(crew->squad, id); (order = sk_inbox_next(&inbox));) {
        bool contour = strcmp(order->text, WALK_CONTOUR) == 0;
        if (order->from == leader(crew) && (contour || strcmp(order->text, GO_TO_POINT) == 0)) {
            self->first = contour ? (int)order->number : SK_NONE;
            set_out(crew, self, id, (int)order->number);
        }
    }
    if (!sk_errand_advance(&self->errand, crew->squad, id))
        return;
    const char *outcome = self->errand.sighted ? SIGHTING : NOTHING;
    sk_squad_send(crew->squad, (sk_message){id, leader(crew), outcome, self->point, nowhere});
    int next = crew->posts->next[self->point];
    if (self->first == SK_NONE || next == self->first)
        report_done(crew, id);
    else
        set_out(crew, self, id, next);
}

static bool read_reports(sk_crew *crew) {
    sk_squad *squad = crew->squad;
    int idle_before = crew->idle_count;
    const sk_message *report;
    for (sk_inbox inbox = sk_squad_inbox(squad, leader(crew)); (report = sk_inbox_next(&inbox));) {
        /* Team mates with another strategy may say anything. */
        const int *sender = bsearch(&report->from, squad->members, (size_t)squad->size, sizeof(int),
                                    sk_compare_ints);
        if (!sender)
            continue;
        bool sighting = strcmp(report->text, SIGHTING) == 0;
        if (sighting || strcmp(report->text, NOTHING) == 0) {
            sk_bandit_reward(&crew->bandit, squad->arena, (int)report->number,
                             sighting ? SK_POST_SIGHTING : SK_POST_NOTHING);
        } else if (strcmp(report->text, DONE) == 0) {
            sk_crew_record *record = &crew->records[sender - squad->members];
            record->idle = true;
            record->place = sk_mesh_nearest(squad->world->walk, report->place, SK_NONE);
            crew->idle_count++;
        }
    }
    return crew->idle_count > idle_before;
}

bool sk_crew_advance(sk_crew *crew) {
    for (int member = 0; member < crew->squad->size; member++) {
        if (crew->squad->tick == 0)
            report_done(crew, crew->squad->members[member]);
        follow(crew, &crew->members[member], crew->squad->members[member]);
    }
    return read_reports(crew);
}

static void send_order(sk_crew *crew, int member, const char *order, int point) {
    crew->records[member].idle = false;
    crew->records[member].point = point;
    crew->idle_count--;
    sk_squad_send(crew->squad, (sk_message){leader(crew), crew->squad->members[member], order,
                                            point, sk_landmark(&crew->posts->points, point)});
}

void sk_crew_send_to_point(sk_crew *crew, int member, int point) {
    send_order(crew, member, GO_TO_POINT, point);
}

void sk_crew_send_round_contour(sk_crew *crew, int member, int point) {
    send_order(crew, member, WALK_CONTOUR, point);
}

int sk_crew_nearest_idle(const sk_crew *crew, int point, const bool *barred) {
    const sk_landmarks *points = &crew->posts->points;
    int nearest = SK_NONE;
    double least = INFINITY;
    for (int member = 0; member < crew->squad->size; member++) {
        const sk_crew_record *record = &crew->records[member];
        if (!record->idle || (barred && barred[member]) ||
            !sk_landmark_reachable(points, point, record->place))
            continue;
        double square = sk_distance_squared(record->place.at, sk_landmark(points, point));
        if (square < least) {
            least = square;
            nearest = member;
        }
    }
    return nearest;
}

#include "strategies/common/alarm.h"

void sk_alarm_init(sk_alarm *alarm, sk_squad *squad) {
    sk_chase_init(&alarm->chase, squad);
    alarm->checker = SK_NONE;
}

static void send_checker(sk_alarm *alarm, sk_squad *squad) {
    sk_point last_seen = alarm->chase.quarry[0].position;
    double least = INFINITY;
    for (int i = 0; i < squad->size; i++) {
        int id = squad->members[i];
        double distance = sk_squad_distance(squad, squad->team[id].position, last_seen);
        if (distance < least) {
            least = distance;
            alarm->checker = id;
        }
    }
    if (alarm->checker != SK_NONE &&
        sk_squad_choose(squad, alarm->checker, last_seen, "last seen", SK_NONE))
        sk_squad_bark(squad, alarm->checker, "checking the last known place");
}

sk_chase_state sk_alarm_decide(sk_alarm *alarm, sk_squad *squad) {
    sk_chase_state state = sk_chase_decide(&alarm->chase, squad);
    if (state == SK_CHASE_ON) {
        alarm->checker = SK_NONE;
    } else if (state == SK_CHASE_JUST_LOST) {
        send_checker(alarm, squad);
    } else if (alarm->checker != SK_NONE && squad->team[alarm->checker].order == SK_ORDER_NONE) {
        sk_squad_bark(squad, alarm->checker, "giving up");
        alarm->checker = SK_NONE;
    }
    return state;
}

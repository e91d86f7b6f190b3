/* Messages between team mates. Each receiver's messages are chained, and those to everyone are kept
 * once, so a tick costs in proportion to what is sent and read. */
#include "sim/engine.h"

void sk_mailbag_free(sk_mailbag *bag) {
    SK_VEC_FREE(&bag->messages);
    SK_VEC_FREE(&bag->next);
    sk_arena_free(&bag->texts);
}

void sk_squad_send(sk_squad *squad, sk_message message) {
    sk_episode *episode = squad->episode;
    sk_team *team = &episode->teams[squad->role->side];
    if (message.from < 0 || message.from >= team->count || message.to < SK_EVERYONE ||
        message.to >= team->count) {
        sk_error_set(&episode->failure, SK_FAILED,
                     "%s sent a message from %d to %d in a team of %d", squad->role->strategy->name,
                     message.from, message.to, team->count);
        return;
    }
    message.text = sk_arena_strdup(&team->sent.texts, message.text ? message.text : "");
    if (sk_arena_ok(&team->sent.texts, &episode->failure))
        (void)SK_PUSH(&team->sent.messages, &episode->failure, message);
}

void sk_team_deliver(sk_team *team, sk_error *failure) {
    sk_mailbag old = team->delivered;
    for (size_t i = 0; i < old.messages.count; i++)
        team->first_message[old.messages.items[i].to + 1] = SK_NONE;
    old.messages.count = 0;
    sk_arena_free(&old.texts);
    team->delivered = team->sent;
    team->sent = old;

    sk_mailbag *bag = &team->delivered;
    if (!SK_RESERVE(&bag->next, bag->messages.count, failure))
        return;
    for (size_t i = bag->messages.count; i-- > 0;) {
        int *first = &team->first_message[bag->messages.items[i].to + 1];
        bag->next.items[i] = *first;
        *first = (int)i;
    }
}

sk_inbox sk_squad_inbox(const sk_squad *squad, int id) {
    const sk_team *team = &squad->episode->teams[squad->role->side];
    return (sk_inbox){.messages = team->delivered.messages.items,
                      .next = team->delivered.next.items,
                      .id = id,
                      .direct = team->first_message[id + 1],
                      .broadcast = team->first_message[SK_EVERYONE + 1]};
}

const sk_message *sk_inbox_next(sk_inbox *inbox) {
    while (inbox->broadcast != SK_NONE && inbox->messages[inbox->broadcast].from == inbox->id)
        inbox->broadcast = inbox->next[inbox->broadcast];
    bool direct_first = inbox->broadcast == SK_NONE ||
                        (inbox->direct != SK_NONE && inbox->direct < inbox->broadcast);
    int *chain = direct_first ? &inbox->direct : &inbox->broadcast;
    if (*chain == SK_NONE)
        return NULL;
    const sk_message *message = &inbox->messages[*chain];
    *chain = inbox->next[*chain];
    return message;
}

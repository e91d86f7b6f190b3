#include "cli/outside/protocol.h"

static void add_numbers(sk_text *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sk_text_add_char(out, ' ');
        if (isfinite(numbers[i]))
            sk_text_add_number(out, numbers[i]);
        else
            sk_text_add(out, isnan(numbers[i]) ? "nan" : "inf");
    }
}

#define ADD_NUMBERS(out, ...)                       \
    add_numbers(out, (const double[]){__VA_ARGS__}, \
                sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

#define ADD_LINE(out, words, ...) \
    (sk_text_add(out, words), ADD_NUMBERS(out, __VA_ARGS__), sk_text_add_char(out, '\n'))

/* Free text ends its line, and must not start another. */
static void end_with_text(sk_text *out, const char *text) {
    sk_text_add_char(out, ' ');
    for (; *text; text++)
        sk_text_add_char(out, *text == '\n' || *text == '\r' ? ' ' : *text);
    sk_text_add_char(out, '\n');
}

static void tell_rules(sk_text *out, const sk_brief *brief) {
    sk_text_add(out, "members");
    for (int member = 0; member < brief->size; member++)
        ADD_NUMBERS(out, brief->members[member]);
    sk_text_add_char(out, '\n');
    for (int i = 0; i < sk_setting_count; i++) {
        char value[SK_SETTING_TEXT];
        if (sk_setting_text(&sk_setting_list[i], brief->settings, value)[0] == '\0')
            continue;
        sk_text_printf(out, "setting %s", sk_setting_list[i].name);
        end_with_text(out, value);
    }
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_body *body = &brief->body[side];
        sk_text_add(out, "body ");
        ADD_LINE(out, sk_side_name(side), body->speed, body->turn, body->range, body->fov);
    }
}

static void tell_walls(sk_text *out, const char *words, const sk_mesh *mesh) {
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        sk_point from = mesh->points[corner], to = mesh->points[mesh->corners[corner].next];
        ADD_LINE(out, words, from.x, from.y, to.x, to.y);
    }
}

static void tell_features(sk_text *out, const sk_features *features) {
    for (size_t id = 0; id < features->segments.count; id++) {
        sk_segment segment = features->segments.items[id];
        ADD_LINE(out, "segment", (double)id, segment.a.x, segment.a.y, segment.b.x, segment.b.y);
    }
    for (size_t id = 0; id < features->spots.count; id++)
        ADD_LINE(out, "spot", (double)id, features->spots.items[id].x, features->spots.items[id].y);
    for (size_t id = 0; id < features->coverpoints.count; id++) {
        sk_post post = features->coverpoints.items[id];
        ADD_LINE(out, "point", (double)id, post.at.x, post.at.y, post.contour, post.seq);
    }
    for (size_t i = 0; i < features->covers.count; i++)
        ADD_LINE(out, "covers", features->covers.items[i].point, features->covers.items[i].spot);
}

void sk_tell_level(sk_text *out, const sk_brief *brief, bool choosing) {
    sk_box box = brief->world->sight->bounds;
    sk_text_printf(out, "skulk %s %s %s\n", SK_PROTOCOL_VERSION, choosing ? "choose" : "play",
                   sk_side_name(brief->side));
    tell_rules(out, brief);
    ADD_LINE(out, "bounds", box.min.x, box.min.y, box.max.x, box.max.y);
    tell_walls(out, "wall walk", brief->world->walk);
    tell_walls(out, "wall sight", brief->world->sight);
    tell_features(out, &brief->world->features);
    sk_text_add(out, "ready\n");
}

void sk_tell_episode(sk_text *out, sk_squad *squad) {
    sk_random seeds = sk_random_fork(&squad->random, 0);
    ADD_LINE(out, "episode", (double)squad->episode_number, sk_random_below(&seeds, INT32_MAX));
}

void sk_tell_message(sk_text *out, int receiver, const sk_message *message) {
    sk_text_add(out, "message");
    ADD_NUMBERS(out, receiver, message->from);
    end_with_text(out, message->text);
}

static void tell_agent(sk_text *out, const sk_agent *agent, const sk_outside_member *member) {
    bool busy = agent->order != SK_ORDER_NONE || member->stepping;
    sk_text_add(out, "agent");
    ADD_NUMBERS(out, agent->id, agent->position.x, agent->position.y, sk_heading(agent->facing));
    ADD_LINE(out,
             agent->out ? " out"
             : busy     ? " busy"
                        : " idle",
             agent->seen, (double)member->contacts);
    for (int i = 0; i < agent->sighting_count; i++) {
        const sk_sighting *seen = &agent->sightings[i];
        ADD_LINE(out, "sees", agent->id, seen->id, seen->position.x, seen->position.y,
                 sk_heading(seen->facing));
    }
}

void sk_tell_percepts(sk_conversation *talk) {
    const sk_squad *squad = talk->squad;
    sk_text *out = sk_child_outbox(talk->child);
    ADD_LINE(out, "tick", (double)sk_episode_tick(squad->episode), sk_episode_time(squad->episode));
    for (int member = 0; member < squad->size; member++) {
        tell_agent(out, &squad->team[squad->members[member]], &talk->members[member]);
        talk->members[member].contacts = 0;
    }
    sk_text_add(out, sk_text_string(&talk->mail));
    sk_text_clear(&talk->mail);
}

void sk_tell_choice(sk_text *out, const sk_choice *choice) {
    for (int segment = 0; segment < choice->count; segment++)
        if (choice->value[segment] > 0)
            ADD_LINE(out, "option", segment, choice->value[segment], choice->distance[segment],
                     choice->apart[segment]);
    ADD_LINE(out, "choose", choice->guard, choice->diameter);
}

void sk_tell_end(sk_text *out, sk_measures measures) {
    ADD_LINE(out, "end", measures.end_time, measures.finished, measures.caught, measures.alert_pct);
}

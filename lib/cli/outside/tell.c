#include "cli/outside/protocol.h"

#include "cli/outside/outside.h"

#include <string.h>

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

/* Under --blind: the opponents' strategy, revision, command and files, and the label. */
static bool is_withheld(const char *name, const sk_role *role) {
    sk_outside_settings own;
    sk_settings_fill(role->settings, sk_outside_options, &own);
    const char *theirs = role->side == SK_GUARDS ? "hide" : "search";
    size_t length = strcspn(name, "-");
    return own.blind && (strcmp(name, "label") == 0 ||
                         (length == strlen(theirs) && strncmp(name, theirs, length) == 0));
}

static void tell_rules(sk_text *out, const sk_role *role) {
    sk_text_add(out, "members");
    for (int member = 0; member < role->size; member++)
        ADD_NUMBERS(out, role->members[member]);
    sk_text_add_char(out, '\n');
    sk_setting_list list = sk_settings_list(role->settings->catalog);
    for (const sk_option **each = list.options; *each; each++) {
        char room[SK_SETTING_ROOM];
        const char *value = sk_setting_text(*each, role->settings, room);
        if (!*value || is_withheld((*each)->name, role) ||
            ((*each)->flags & SK_OPTION_LATER && !role->scenario->stealthy &&
             sk_setting_is_default(*each, role->settings)))
            continue;
        sk_text_printf(out, "setting %s", (*each)->name);
        end_with_text(out, value);
    }
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_body *body = &role->body[side];
        sk_text_add(out, "body ");
        ADD_LINE(out, sk_side_name(side), body->speed, body->turn, body->cone.range,
                 body->cone.fov);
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

static void tell_bodies(sk_text *out, const sk_scenario *scenario, sk_side side) {
    for (int id = 0; scenario->bodies[side] && id < scenario->team_size[side]; id++) {
        const sk_body *body = &scenario->bodies[side][id];
        sk_text_printf(out, "own-body %s", sk_side_name(side));
        ADD_NUMBERS(out, id, body->speed, body->run_speed, body->turn, body->cone.range,
                    body->cone.fov, body->hearing, body->pan, body->period);
        end_with_text(out, body->name ? body->name : "");
    }
}

/* Guards are not told the hiders' missions. */
static void tell_stealth(sk_text *out, const sk_role *role) {
    const sk_features *features = &role->world->features;
    const sk_scenery *scenery = &features->scenery;
    tell_bodies(out, role->scenario, SK_GUARDS);
    tell_bodies(out, role->scenario, SK_HIDERS);
    for (size_t id = 0; id < scenery->zones.count; id++) {
        const sk_zone *zone = &scenery->zones.items[id];
        sk_text_add(out, "zone");
        ADD_NUMBERS(out, (double)id, zone->visibility, zone->loudness);
        for (const sk_point *corner = scenery->corners.items + zone->first;
             corner < scenery->corners.items + zone->first + zone->count; corner++)
            ADD_NUMBERS(out, corner->x, corner->y);
        sk_text_add_char(out, '\n');
    }
    for (size_t id = 0; id < scenery->doors.count; id++) {
        const sk_door *door = &scenery->doors.items[id];
        sk_text_add(out, "door");
        ADD_NUMBERS(out, (double)id, door->a.x, door->a.y, door->b.x, door->b.y);
        end_with_text(out, door->key ? door->key : "");
    }
    for (size_t i = 0; role->side == SK_HIDERS && i < features->stops.count; i++) {
        const sk_stop *stop = &features->stops.items[i];
        sk_text_add(out, "mission");
        ADD_NUMBERS(out, stop->hider, stop->at.x, stop->at.y, stop->wait);
        end_with_text(out, stop->key ? stop->key : "");
    }
}

void sk_tell_level(sk_text *out, const sk_role *role, bool choosing) {
    sk_box box = role->world->sight->bounds;
    sk_text_printf(out, "skulk %s %s %s\n", SK_PROTOCOL_VERSION, choosing ? "choose" : "play",
                   sk_side_name(role->side));
    tell_rules(out, role);
    ADD_LINE(out, "bounds", box.min.x, box.min.y, box.max.x, box.max.y);
    tell_walls(out, "wall walk", role->world->walk);
    tell_walls(out, "wall sight", role->world->sight);
    tell_features(out, &role->world->features);
    if (role->scenario->stealthy)
        tell_stealth(out, role);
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

/* A door is told of only to one who can see its middle. */
static void tell_doors_in_view(sk_text *out, const sk_squad *squad, const sk_agent *agent) {
    const sk_barrier *doors = &squad->vision->closed;
    for (int id = 0; id < doors->count && !agent->out; id++) {
        sk_point middle = sk_midpoint(doors->doors[id].a, doors->doors[id].b);
        sk_point before = sk_lerp(middle, agent->position, 1e-6);
        if (sk_sees(squad->vision, &sk_squad_body(squad, agent->id)->cone, sk_agent_eye(agent),
                    agent->facing, before))
            ADD_LINE(out, "sees-door", agent->id, id, !doors->shut[id]);
    }
}

static void tell_stealth_percepts(sk_text *out, const sk_squad *squad, const sk_agent *agent) {
    if (agent->camera)
        ADD_LINE(out, "camera", agent->id, agent->position.x, agent->position.y,
                 sk_heading(agent->facing));
    for (int i = 0; agent->camera && i < agent->sighting_count; i++) {
        const sk_sighting *seen = &agent->sightings[i];
        ADD_LINE(out, "camera-sees", agent->id, seen->id, seen->position.x, seen->position.y,
                 sk_heading(seen->facing));
    }
    if (agent->hears)
        ADD_LINE(out, "hears", agent->id, sk_squad_noise(squad, agent->id).x,
                 sk_squad_noise(squad, agent->id).y);
    if (squad->role->side == SK_HIDERS && squad->world->features.stops.count)
        ADD_LINE(out, "stops-done", agent->id, sk_squad_stops_done(squad, agent->id));
    tell_doors_in_view(out, squad, agent);
}

void sk_tell_percepts(sk_conversation *talk) {
    const sk_squad *squad = talk->squad;
    sk_text *out = sk_child_outbox(talk->child);
    bool stealthy = squad->role->scenario->stealthy;
    ADD_LINE(out, "tick", (double)squad->tick, squad->time);
    for (int member = 0; member < squad->size; member++) {
        tell_agent(out, &squad->team[squad->members[member]], &talk->members[member]);
        talk->members[member].contacts = 0;
        if (stealthy)
            tell_stealth_percepts(out, squad, &squad->team[squad->members[member]]);
    }
    for (int id = 0; stealthy && id < squad->role->team_size; id++)
        if (squad->team[id].camera)
            tell_stealth_percepts(out, squad, &squad->team[id]);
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

void sk_tell_end(sk_text *out, sk_score measures) {
    ADD_LINE(out, "end", measures.end_time, measures.finished, measures.caught, measures.alert_pct);
}

#include "cli/outside/protocol.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/sort.h"

#include <string.h>

#define SPACES " \t"

/* So that a program stuck in a loop cannot fill the memory before its time is up. */
enum { REMARKS_A_TURN = 10000, REMARKS_A_MEMBER = 100 };

/* A line being read. After a fault, reading goes on harmlessly, and the first fault is kept. */
typedef struct {
    sk_conversation *talk;
    char *rest;
    const char *fault;
} parser;

static void fault_unless(parser *line, bool condition, const char *fault) {
    if (!condition && !line->fault)
        line->fault = fault;
}

static const char *take_word(parser *line) {
    char *word = line->rest + strspn(line->rest, SPACES);
    line->rest = word + strcspn(word, SPACES);
    if (*line->rest != '\0')
        *line->rest++ = '\0';
    return word;
}

/* Bytes that are not UTF-8 would spoil the tables that the text goes into. */
static bool is_plain_text(const char *text) {
    sk_text read = {0};
    sk_text_add_utf8(&read, text, strlen(text));
    bool plain = strcmp(sk_text_string(&read), text) == 0;
    sk_text_free(&read);
    for (; *text; text++)
        plain &= ((unsigned char)*text >= ' ' || *text == '\t') && *text != '\x7F';
    return plain;
}

static const char *take_text(parser *line) {
    const char *text = line->rest + strspn(line->rest, SPACES);
    line->rest += strlen(line->rest);
    fault_unless(line, *text != '\0', "the text is missing");
    fault_unless(line, is_plain_text(text), "the text is not plain UTF-8");
    return text;
}

static double take_number(parser *line) {
    double number = 0;
    bool ok = sk_number_parse(take_word(line), &number) && fabs(number) <= SK_COORDINATE_LIMIT;
    fault_unless(line, ok, "a number is missing, malformed or beyond 1e15");
    return ok ? number : 0;
}

static sk_point take_point(parser *line) {
    double x = take_number(line);
    return (sk_point){x, take_number(line)};
}

/* An id below `count`, or -1 for the word `instead` if that is not NULL. */
static int take_id(parser *line, int count, const char *instead, const char *fault) {
    const char *word = take_word(line);
    if (instead && strcmp(word, instead) == 0)
        return -1;
    double id = 0;
    bool ok = sk_number_parse(word, &id) && id >= 0 && id < count && id == floor(id);
    fault_unless(line, ok, fault);
    return ok ? (int)id : 0;
}

/* Returns its place in the squad. */
static int take_member(parser *line) {
    static const char fault[] = "that is not the id of one of its agents";
    const sk_squad *squad = line->talk->squad;
    int id = take_id(line, squad->role->team_size, NULL, fault);
    const int *member =
        bsearch(&id, squad->members, (size_t)squad->size, sizeof id, sk_compare_ints);
    fault_unless(line, member, fault);
    return member ? (int)(member - squad->members) : 0;
}

static bool is_sound(parser *line) {
    fault_unless(line, *take_word(line) == '\0', "there are too many words");
    return !line->fault;
}

static bool answer_question(parser *line, const char *verb) {
    bool distance = strcmp(verb, "distance") == 0;
    if (!distance && strcmp(verb, "sight") != 0)
        return false;
    sk_point from = take_point(line), to = take_point(line);
    if (!is_sound(line))
        return true;
    sk_squad *squad = line->talk->squad;
    sk_text *out = sk_child_outbox(line->talk->child);
    double answer = 0;
    if (distance) {
        answer = sk_squad_distance(squad, from, to);
    } else {
        sk_place eye = sk_mesh_locate(squad->world->sight, from);
        answer = eye.triangle != SK_NONE && sk_mesh_clear(squad->world->sight, eye, to);
    }
    char number[SK_NUMBER_SIZE] = "inf";
    if (isfinite(answer))
        sk_number_format(answer, number);
    sk_text_printf(out, "%s %s\n", verb, number);
    return true;
}

static bool obey_motion(parser *line, const char *verb) {
    bool go = strcmp(verb, "go") == 0, face = strcmp(verb, "face") == 0;
    bool step = strcmp(verb, "step") == 0;
    if (!go && !face && !step && strcmp(verb, "stop") != 0)
        return false;
    sk_squad *squad = line->talk->squad;
    int member = take_member(line), id = squad->members[member];
    sk_point where = {0, 0};
    if (go)
        where = take_point(line);
    else if (face || step)
        where = sk_direction(take_number(line));
    if (!is_sound(line) || squad->team[id].out)
        return true;
    line->talk->members[member].stepping = step;
    line->talk->members[member].direction = where;
    if (go)
        sk_squad_go(squad, id, where);
    else if (face)
        sk_squad_face(squad, id, where);
    else if (step)
        sk_squad_step(squad, id, where);
    else
        sk_squad_stop(squad, id);
    return true;
}

static bool obey_pace(parser *line, const char *verb) {
    bool run = strcmp(verb, "run") == 0;
    if (!run && strcmp(verb, "walk") != 0)
        return false;
    int id = line->talk->squad->members[take_member(line)];
    if (is_sound(line))
        sk_squad_run(line->talk->squad, id, run);
    return true;
}

static bool pass_on_remark(parser *line, const char *verb, int64_t *remarks) {
    bool send = strcmp(verb, "send") == 0;
    if (!send && strcmp(verb, "bark") != 0)
        return false;
    sk_squad *squad = line->talk->squad;
    int id = squad->members[take_member(line)];
    int to = send ? take_id(line, squad->role->team_size, "all",
                            "the receiver is neither a team mate's id nor \"all\"")
                  : 0;
    const char *text = take_text(line);
    fault_unless(line, ++*remarks <= REMARKS_A_TURN + (int64_t)REMARKS_A_MEMBER * squad->size,
                 "that is too many messages and barks for one turn");
    if (!is_sound(line) || squad->team[id].out)
        return true;
    if (send)
        sk_squad_send(squad, (sk_message){id, to < 0 ? SK_EVERYONE : to, text, NAN, {NAN, NAN}});
    else
        sk_squad_bark(squad, id, text);
    return true;
}

/* Reads the first word of the next line that has one. NULL on failure. */
static const char *next_verb(parser *line, sk_error *err) {
    while (!line->fault) {
        line->rest = sk_child_read(line->talk->child, err);
        if (!line->rest)
            return NULL;
        const char *verb = take_word(line);
        if (*verb != '\0')
            return verb;
    }
    sk_error_set(err, SK_FAILED, "sent a bad line: %s", line->fault);
    return NULL;
}

bool sk_hear_ready(sk_conversation *talk, sk_error *err) {
    parser line = {.talk = talk};
    for (const char *verb; (verb = next_verb(&line, err));) {
        if (answer_question(&line, verb))
            continue;
        fault_unless(&line, strcmp(verb, "ready") == 0,
                     "\"ready " SK_PROTOCOL_VERSION "\" was expected (print anything else to "
                     "standard error)");
        fault_unless(&line, strcmp(take_word(&line), SK_PROTOCOL_VERSION) == 0,
                     "this skulk speaks version " SK_PROTOCOL_VERSION " of the protocol");
        if (is_sound(&line))
            return true;
    }
    return false;
}

bool sk_hear_orders(sk_conversation *talk, sk_error *err) {
    parser line = {.talk = talk};
    int64_t remarks = 0;
    for (const char *verb; (verb = next_verb(&line, err));) {
        if (obey_motion(&line, verb) || obey_pace(&line, verb) || answer_question(&line, verb) ||
            pass_on_remark(&line, verb, &remarks))
            continue;
        fault_unless(&line, strcmp(verb, "done") == 0,
                     "go, face, step, stop, send, bark, distance, sight or done was expected "
                     "(print anything else to standard error)");
        if (is_sound(&line))
            return true;
    }
    return false;
}

bool sk_hear_choice(sk_conversation *talk, int count, int *segment, sk_error *err) {
    parser line = {.talk = talk};
    for (const char *verb; (verb = next_verb(&line, err));) {
        if (answer_question(&line, verb))
            continue;
        fault_unless(&line, strcmp(verb, "segment") == 0,
                     "segment, distance or sight was expected (print anything else to standard "
                     "error)");
        *segment = take_id(&line, count, "none", "that is neither a segment's id nor \"none\"");
        if (is_sound(&line))
            return true;
    }
    return false;
}

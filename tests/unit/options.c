#include "cli/arguments.h"
#include "support/check.h"
#include "table/words.h"

typedef struct {
    int guards, rules;
    sk_span sight;
    sk_point at;
    uint64_t seed;
    bool trace;
    const char *label;
} settings;

static const sk_option options[] = {
    {SK_OPTION("guards", INTEGER, settings, guards), "N", "3", "", .range = "[1,)",
     .flags = SK_OPTION_SWEEP},
    {SK_OPTION("rules", CHOICE, settings, rules), "R", "chase", "", .choices = "chase,eliminate"},
    {SK_OPTION("sight", LENGTH, settings, sight), "L", "20%", "", .range = "(0,)",
     .flags = SK_OPTION_SWEEP},
    {SK_OPTION("at", POINT, settings, at), "X,Y"},
    {SK_OPTION("seed", SEED, settings, seed), "N", "1"},
    {SK_OPTION("trace", SWITCH, settings, trace), .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("label", TEXT, settings, label), "TEXT"},
    {0},
};
static const sk_preset presets[] = {{"robot", "--rules eliminate --sight 5"}, {0}};
static const sk_tool tool = {.name = "tool", .options = options, .presets = presets};

static sk_arguments arguments;
static sk_error err;

/* The words have | between them. */
static bool parse(const char *line) {
    sk_arguments_free(&arguments);
    arguments = (sk_arguments){0};
    size_t count;
    const char **words = sk_words_split(&arguments.arena, line, '|', &count);
    CHECK(words);
    return sk_arguments_parse(&arguments, &tool, (int)count, (char **)words, &err);
}

static settings combination(size_t index) {
    settings chosen;
    sk_arguments_apply(&arguments, index, &chosen);
    return chosen;
}

static void lists_make_every_combination_once(void) {
    CHECK_OK(parse("tool|--sight|10%,5,5.0|in.sk|--guards=1,2,4|--|--trace"), err);
    CHECK_EQUAL(sk_arguments_combinations(&arguments), 6);
    for (size_t i = 0; i < 6; i++) {
        settings chosen = combination(i);
        CHECK_EQUAL(chosen.guards, 1 << (i / 2));
        CHECK_EQUAL(sk_span_length(chosen.sight, 30), i % 2 ? 5 : 3);
        CHECK(!chosen.trace && isnan(chosen.at.x) && !chosen.label);
    }
    CHECK_EQUAL(sk_arguments_operand_count(&arguments), 2);
    CHECK_TEXT(sk_arguments_operand(&arguments, 1), "--trace");
}

static void explicit_flags_beat_a_preset_in_any_order(void) {
    const char *lines[] = {"tool|--sight|20%|--preset|robot", "tool|--preset|robot|--sight|20%"};
    for (size_t i = 0; i < SK_COUNT(lines); i++) {
        CHECK_OK(parse(lines[i]), err);
        CHECK(combination(0).rules == 1 && combination(0).sight.percent);
    }
}

static void flags_are_described_in_canonical_form(void) {
    CHECK_OK(parse("tool|--label|it's a|--at|-1.50,2e0|--guards|3.0|--trace|--threads|2"), err);
    sk_text flags = {0}, variant = {0};
    sk_arguments_describe(&arguments, 0, &flags, &variant);
    CHECK_TEXT(flags.data,
               "--guards 3 --rules chase --sight 20% --at -1.5,2 --seed 1 --label 'it'\\''s a'");
    CHECK_TEXT(variant.data, "at=-1.5,2 label=it's%20a");
    sk_text_free(&flags);
    sk_text_free(&variant);
}

static void values_are_taken_up_to_their_limits(void) {
    CHECK_OK(parse("tool|--guards|2147483647|--seed|9007199254740991"), err);
    CHECK(combination(0).guards == 2147483647 && combination(0).seed == 9007199254740991);
    const char *cases[][2] = {
        {"tool|--guards|2147483648", "must be from 1 to 2147483647"},
        {"tool|--guards|2,0", "--guards is 0, but must be at least 1"},
        {"tool|--guards|1.5", "not a whole number"},
        {"tool|--guards|1,,2", "empty item"},
        {"tool|--seed|9007199254740992", "must be from 0 to"},
        {"tool|--sight|0%", "must be above 0"},
        {"tool|--at|1", "not a point"},
        {"tool|--trace=1", "takes no value"},
        {"tool|--gaurds|1", "did you mean --guards?"},
        {"tool|--preset|none", "not one of robot"},
        {"tool|-o", "needs a value"},
    };
    for (size_t i = 0; i < SK_COUNT(cases); i++)
        CHECKF(!parse(cases[i][0]) && err.status == SK_BAD_USAGE &&
                   strstr(err.message, cases[i][1]),
               "%s: %s", cases[i][0], err.message);
}

int main(void) {
    RUN(lists_make_every_combination_once);
    RUN(explicit_flags_beat_a_preset_in_any_order);
    RUN(flags_are_described_in_canonical_form);
    RUN(values_are_taken_up_to_their_limits);
    sk_arguments_free(&arguments);
    return check_finish();
}

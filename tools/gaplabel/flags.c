#include "gaplabel.h"

#include "base/number.h"

#include <string.h>

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static bool parse_styles(settings *chosen, sk_error *err) {
    for (const char *item = chosen->style;; item += strcspn(item, ",") + 1) {
        size_t length = strcspn(item, ",");
        unsigned bits = is_word(item, length, "all") ? (1U << SK_STYLES) - 1 : 0;
        for (sk_style style = 0; style < SK_STYLES; style++)
            bits |= (unsigned)is_word(item, length, sk_style_name(style)) << style;
        if (!bits && !is_word(item, length, "none"))
            return sk_fail_usage(err,
                                 "--style: \"%.*s\" is not simple, waiting, nowait, interesting, "
                                 "expected, all or none",
                                 (int)length, item);
        chosen->styles |= bits;
        if (!item[length])
            return true;
    }
}

static bool parse_eyes(settings *chosen, sk_error *err) {
    const char *text = chosen->eyes;
    size_t length = strcspn(text, ":");
    chosen->eyes_team = is_word(text, length, "guard")   ? "guard"
                        : is_word(text, length, "hider") ? "hider"
                                                         : NULL;
    bool numbered = !text[length] || sk_integer_parse(text + length + 1, &chosen->eyes_agent);
    return (chosen->eyes_team && numbered && chosen->eyes_agent >= 0) ||
           sk_fail_usage(err, "--eyes is \"%s\", not guard or hider, or one such as guard:2", text);
}

bool check_flags(sk_stage *stage, sk_error *err) {
    settings *chosen = stage->settings;
    int given = !isnan(chosen->from.x) + !isnan(chosen->to.x) + !isnan(chosen->dt);
    if (given != 0 && given != 3)
        return sk_fail_usage(err, "one gap needs all of --from, --to and --dt");
    chosen->one_gap = given == 3;
    if (!chosen->one_gap && !isnan(chosen->heading))
        return sk_fail_usage(err, "--heading goes with --from, --to and --dt");
    if (chosen->one_gap && chosen->eyes)
        return sk_fail_usage(err, "give --eyes, or --from, --to and --dt, but not both");
    if (!chosen->eyes && sk_arguments_given(stage->arguments, "of"))
        return sk_fail_usage(err, "--of goes with --eyes");
    if (!sk_arguments_given(stage->arguments, "of"))
        chosen->of = -1;
    chosen->speed_given = sk_arguments_given(stage->arguments, "speed");
    if (chosen->eyes && !sk_arguments_given(stage->arguments, "moves"))
        chosen->moves = SK_MOVES_ANY;
    return parse_styles(chosen, err) && (!chosen->eyes || parse_eyes(chosen, err));
}

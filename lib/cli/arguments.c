#include "cli/arguments.h"

#include "table/words.h"

#include <string.h>

enum { COMBINATION_LIMIT = 1000000 };

#define SHARED(flag, kind) .name = (flag), .type = SK_OPTION_##kind

static const sk_option writer_options[] = {
    {SHARED("output", TEXT), .placeholder = "PATH", .letter = 'o',
     .help = "write the dataset there, whole or not at all: FILE.sk, FILE.db or DIR/"},
    {SHARED("db", TEXT), .placeholder = "FILE",
     .help = "work in this database, which is created if need be, and print no stream"},
    {SHARED("table", TEXT), .placeholder = "NAME", .help = "print that one table as plain CSV"},
    {0},
};

static const sk_option viewer_options[] = {
    {SHARED("output", TEXT), .placeholder = "PATH", .letter = 'o',
     .help = "write there, whole or not at all"},
    {SHARED("db", TEXT), .placeholder = "FILE", .help = "read from this database"},
    {0},
};

static const sk_option common_options[] = {
    {SHARED("map", TEXT), .placeholder = "NAME,...", .flags = SK_OPTION_REPEAT,
     .help = "work only on these maps"},
    {SHARED("threads", INTEGER), .placeholder = "N", .range = "[1,1024]",
     .help = "how many threads, if not one for each core"},
    {SHARED("quiet", SWITCH), .letter = 'q', .help = "print no notes and no progress"},
    {SHARED("help", SWITCH), .letter = 'h', .help = "print this help"},
    {SHARED("version", SWITCH), .help = "print the version"},
    {0},
};

static sk_slot *find_slot(const sk_arguments *arguments, const char *name, size_t length) {
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const char *own = arguments->slots.items[i].option.name;
        if (strncmp(own, name, length) == 0 && own[length] == '\0')
            return &arguments->slots.items[i];
    }
    return NULL;
}

static sk_slot *slot_of(const sk_arguments *arguments, const char *name) {
    return find_slot(arguments, name, strlen(name));
}

static sk_slot *find_letter(const sk_arguments *arguments, char letter) {
    for (size_t i = 0; i < arguments->slots.count; i++)
        if (arguments->slots.items[i].option.letter == letter)
            return &arguments->slots.items[i];
    return NULL;
}

static bool add_slots(sk_arguments *arguments, const sk_option *options, bool shared,
                      sk_error *err) {
    for (const sk_option *option = options; option && option->name; option++) {
        sk_slot *taken = slot_of(arguments, option->name);
        if (taken && !taken->option.letter)
            taken->option.letter = option->letter;
        if (taken)
            taken->option.flags |= SK_OPTION_NO_EFFECT;
        else if (!SK_PUSH(&arguments->slots, err, (sk_slot){.option = *option, .shared = shared}))
            return false;
    }
    return true;
}

static bool add_preset_slot(sk_arguments *arguments, sk_error *err) {
    sk_text names = {0};
    for (const sk_preset *preset = arguments->tool->presets; preset->name; preset++)
        sk_text_printf(&names, "%s%s", names.length ? "," : "", preset->name);
    const sk_option options[] = {
        {SHARED("preset", CHOICE), .placeholder = "NAME",
         .help = "start from a set of flags, which explicit ones beat",
         .choices = sk_arena_strdup(&arguments->arena, sk_text_string(&names))},
        {0},
    };
    bool ok = sk_text_ok(&names, err) && sk_arena_ok(&arguments->arena, err) &&
              add_slots(arguments, options, true, err);
    sk_text_free(&names);
    return ok;
}

static const char *canonical(sk_arguments *arguments, const sk_option *option, const char *value,
                             sk_error *err) {
    sk_text text = {0};
    const char *kept = NULL;
    if (sk_option_read(option, value, &text, err) && sk_text_ok(&text, err))
        kept = sk_arena_strdup(&arguments->arena, sk_text_string(&text));
    sk_text_free(&text);
    return sk_arena_ok(&arguments->arena, err) ? kept : NULL;
}

static bool add_value(sk_arguments *arguments, sk_slot *slot, const char *text, sk_error *err) {
    const char *value = canonical(arguments, &slot->option, text, err);
    if (!value)
        return false;
    for (size_t i = 0; slot->option.flags & SK_OPTION_SWEEP && i < slot->values.count; i++)
        if (strcmp(slot->values.items[i], value) == 0)
            return true;
    return SK_PUSH(&slot->values, err, value);
}

static bool set_slot(sk_arguments *arguments, sk_slot *slot, const char *text, sk_error *err) {
    if (!(slot->option.flags & SK_OPTION_REPEAT))
        slot->values.count = 0;
    slot->given = true;
    if (slot->shared && !*text)
        return sk_fail_usage(err, "--%s is empty", slot->option.name);
    if (!(slot->option.flags & SK_OPTION_SWEEP))
        return add_value(arguments, slot, text, err);
    const char **items = sk_words_split(&arguments->arena, text, ',', NULL);
    if (!sk_arena_ok(&arguments->arena, err))
        return false;
    for (; *items; items++) {
        const char *item = *items + strspn(*items, " ");
        if (!*item && *text)
            return sk_fail_usage(err, "--%s has an empty item in \"%s\"", slot->option.name, text);
        if (!add_value(arguments, slot, item, err))
            return false;
    }
    return true;
}

/* Whether a flag that does not exist looks like a short or misspelt form of `name`. */
static bool resembles(const char *typed, size_t length, const char *name) {
    size_t own = strlen(name), head = 0, tail = 0;
    while (head < length &&
           (typed[head] == name[head] || (typed[head] == '_' && name[head] == '-')))
        head++;
    while (head + tail < length && head + tail < own &&
           typed[length - 1 - tail] == name[own - 1 - tail])
        tail++;
    size_t differing = (length > own ? length : own) - head - tail;
    return length >= 2 && (head == length || differing <= (own > 4 ? 2 : 1));
}

static bool fail_unknown(const sk_arguments *arguments, const char *word, sk_error *err) {
    const char *name = word + strspn(word, "-");
    int length = (int)strcspn(word, "=");
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const char *own = arguments->slots.items[i].option.name;
        if (resembles(name, strcspn(name, "="), own))
            return sk_fail_usage(err, "unknown flag %.*s: did you mean --%s?", length, word, own);
    }
    return sk_fail_usage(err, "unknown flag %.*s: see %s --help", length, word,
                         arguments->tool->name);
}

/* Reads the flag at `*words` and its value, and steps to the last word used. */
static bool read_flag(sk_arguments *arguments, const char *const **words, sk_slot **slot,
                      const char **value, sk_error *err) {
    const char *word = **words;
    if (word[1] == '-') {
        size_t length = strcspn(word + 2, "=");
        *slot = find_slot(arguments, word + 2, length);
        *value = word[2 + length] ? word + 3 + length : NULL;
    } else {
        /* "-offset" is a slip for --offset, not the output "ffset". */
        *slot = word[2] && slot_of(arguments, word + 1) ? NULL : find_letter(arguments, word[1]);
        *value = word[2] ? word + 2 : NULL;
    }
    if (!*slot)
        return fail_unknown(arguments, word, err);
    const sk_option *option = &(*slot)->option;
    if (option->type == SK_OPTION_SWITCH) {
        bool bare = !*value;
        *value = "1";
        return bare || sk_fail_usage(err, "--%s takes no value", option->name);
    }
    if (*value)
        return true;
    *value = *++*words;
    return (*value && strncmp(*value, "--", 2) != 0) ||
           sk_fail_usage(err, "%s needs a value: %s %s", word, word,
                         option->placeholder ? option->placeholder : "VALUE");
}

static bool parse_words(sk_arguments *arguments, const char *const *words, bool is_preset,
                        sk_error *err) {
    for (bool flags = true; *words; words++) {
        sk_slot *slot;
        const char *value;
        if (flags && strcmp(*words, "--") == 0) {
            flags = false;
        } else if (!flags || (*words)[0] != '-' || !(*words)[1]) {
            if (!SK_PUSH(&arguments->operands, err, *words))
                return false;
        } else if (!read_flag(arguments, &words, &slot, &value, err) ||
                   (!(is_preset && slot->given) && !set_slot(arguments, slot, value, err))) {
            return false;
        }
    }
    return true;
}

static bool apply_preset(sk_arguments *arguments, sk_error *err) {
    const char *name = sk_arguments_value(arguments, "preset", 0);
    const sk_preset *preset = arguments->tool->presets;
    if (!name || !preset)
        return true;
    while (preset->name && strcmp(preset->name, name) != 0)
        preset++;
    if (!preset->name)
        return sk_fail_usage(err, "there is no preset \"%s\"", name);
    const char **words = sk_words_split(&arguments->arena, preset->flags, ' ', NULL);
    return sk_arena_ok(&arguments->arena, err) && parse_words(arguments, words, true, err);
}

static bool finish_slots(sk_arguments *arguments, sk_error *err) {
    arguments->combinations = 1;
    for (size_t i = arguments->slots.count; i-- > 0;) {
        sk_slot *slot = &arguments->slots.items[i];
        if (slot->option.fallback) {
            slot->fallback = canonical(arguments, &slot->option, slot->option.fallback, err);
            if (!slot->fallback || (!slot->given && !SK_PUSH(&slot->values, err, slot->fallback)))
                return false;
        }
        slot->stride = arguments->combinations;
        if (slot->option.flags & SK_OPTION_SWEEP && slot->values.count > 1)
            arguments->combinations *= slot->values.count;
        if (arguments->combinations > COMBINATION_LIMIT)
            return sk_fail_usage(err, "the lists make more than %d combinations: sweep fewer",
                                 COMBINATION_LIMIT);
    }
    return true;
}

/* Help and the version are given whatever else is wrong with the command line. */
static void find_request(sk_arguments *arguments, char **words) {
    for (; *words && strcmp(*words, "--") != 0 && !arguments->request; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            arguments->request = SK_ASK_HELP;
        else if (strcmp(*words, "--help=table") == 0)
            arguments->request = SK_ASK_HELP_TABLE;
        else if (strcmp(*words, "--version") == 0)
            arguments->request = SK_ASK_VERSION;
    }
}

bool sk_arguments_parse(sk_arguments *arguments, const sk_tool *tool, int argc, char **argv,
                        sk_error *err) {
    arguments->tool = tool;
    const sk_option *by_kind = tool->kind == SK_TOOL_VIEWER ? viewer_options : writer_options;
    if (!add_slots(arguments, tool->settings, false, err))
        return false;
    for (size_t i = 0; i < arguments->slots.count; i++)
        arguments->slots.items[i].setting = true;
    if (!add_slots(arguments, tool->options, false, err) ||
        (tool->presets && !add_preset_slot(arguments, err)) ||
        !add_slots(arguments, by_kind, true, err) ||
        !add_slots(arguments, common_options, true, err))
        return false;
    char **words = argv + (argc > 0);
    find_request(arguments, words);
    return arguments->request || (parse_words(arguments, (const char *const *)words, false, err) &&
                                  apply_preset(arguments, err) && finish_slots(arguments, err));
}

void sk_arguments_free(sk_arguments *arguments) {
    for (size_t i = 0; i < arguments->slots.count; i++)
        SK_VEC_FREE(&arguments->slots.items[i].values);
    SK_VEC_FREE(&arguments->slots);
    SK_VEC_FREE(&arguments->operands);
    sk_arena_free(&arguments->arena);
}

size_t sk_arguments_operand_count(const sk_arguments *arguments) {
    return arguments->operands.count;
}

const char *sk_arguments_operand(const sk_arguments *arguments, size_t index) {
    return arguments->operands.items[index];
}

bool sk_arguments_given(const sk_arguments *arguments, const char *option) {
    const sk_slot *slot = slot_of(arguments, option);
    return slot && slot->given;
}

size_t sk_arguments_count(const sk_arguments *arguments, const char *option) {
    const sk_slot *slot = slot_of(arguments, option);
    return slot ? slot->values.count : 0;
}

const char *sk_arguments_value(const sk_arguments *arguments, const char *option, size_t index) {
    const sk_slot *slot = slot_of(arguments, option);
    return slot && index < slot->values.count ? slot->values.items[index] : NULL;
}

size_t sk_arguments_combinations(const sk_arguments *arguments) {
    return arguments->combinations;
}

static const char *value_in(const sk_slot *slot, size_t combination) {
    size_t count = slot->values.count;
    if (count == 0)
        return NULL;
    bool swept = slot->option.flags & SK_OPTION_SWEEP;
    return slot->values.items[swept ? combination / slot->stride % count : count - 1];
}

void sk_arguments_apply(const sk_arguments *arguments, size_t combination, void *settings) {
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const sk_slot *slot = &arguments->slots.items[i];
        if (!slot->shared && !slot->setting)
            sk_option_store(&slot->option, value_in(slot, combination), settings);
    }
}

const char *sk_arguments_setting(const sk_arguments *arguments, size_t combination,
                                 const char *option) {
    const sk_slot *slot = slot_of(arguments, option);
    return slot ? value_in(slot, combination) : NULL;
}

void sk_arguments_describe(const sk_arguments *arguments, size_t combination, sk_text *flags,
                           sk_text *variant) {
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const sk_slot *slot = &arguments->slots.items[i];
        if (slot->shared || slot->option.flags & SK_OPTION_NO_EFFECT || !slot->values.count)
            continue;
        sk_option option = slot->option;
        option.fallback = slot->fallback;
        for (size_t j = 0; option.flags & SK_OPTION_REPEAT && j + 1 < slot->values.count; j++)
            sk_option_describe(&option, slot->values.items[j], flags, variant);
        sk_option_describe(&option, value_in(slot, combination), flags, variant);
    }
}

#include "cli/arguments.h"

#include <string.h>

enum { HELP_COLUMN = 26, PAGE_WIDTH = 100 };

/* Ends the line, which has reached `column`. */
static void print_wrapped(FILE *file, int column, const char *text) {
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " ");
        if (first ? column > HELP_COLUMN - 2 : column + 1 + length > PAGE_WIDTH) {
            fputc('\n', file);
            column = 0;
        }
        int gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        column += fprintf(file, "%*s%.*s", gap, "", length, text);
        text += length + strspn(text + length, " ");
    }
    fputc('\n', file);
}

static void add_note(sk_text *help, bool *any, const char *label, const char *note) {
    if (!note || !*note)
        return;
    sk_text_printf(help, "%s%s%s", *any ? "; " : " (", label, note);
    *any = true;
}

static void print_option(const sk_option *option, FILE *file) {
    int column = fprintf(file, "  ");
    if (option->letter)
        column += fprintf(file, "-%c, ", option->letter);
    column += fprintf(file, "--%s", option->name);
    if (option->placeholder)
        column += fprintf(file, " %s%s", option->placeholder,
                          option->flags & SK_OPTION_SWEEP ? ",..." : "");
    sk_text help = {0}, limits = {0};
    bool any = false;
    sk_text_add(&help, option->help ? option->help : "");
    sk_option_add_choices(option, ", ", &limits);
    sk_option_add_range(option, &limits);
    add_note(&help, &any, "", limits.data);
    add_note(&help, &any, "default ", option->fallback);
    sk_text_add(&help, any ? ")" : "");
    print_wrapped(file, column, sk_text_string(&help));
    sk_text_free(&help);
    sk_text_free(&limits);
}

static void print_options(const sk_arguments *arguments, bool shared, const char *title,
                          FILE *file) {
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const sk_slot *slot = &arguments->slots.items[i];
        if ((slot->shared && strcmp(slot->option.name, "preset") != 0) != shared)
            continue;
        fputs(title, file);
        title = "";
        print_option(&slot->option, file);
    }
}

void sk_help_print(const sk_arguments *arguments, FILE *file) {
    const sk_tool *tool = arguments->tool;
    bool has_inputs = tool->kind != SK_TOOL_SOURCE;
    const char *operands = tool->operands ? tool->operands
                           : has_inputs   ? "[FILE...] [TABLE=FILE.csv...]"
                                          : "";
    fprintf(file, "Usage: %s [OPTION...]%s%s\n", tool->name, *operands ? " " : "", operands);
    fprintf(file, "%s - %s\n", tool->name, tool->summary);
    if (has_inputs)
        fputs("\nEach FILE is a stream, a directory of CSV files or a database; - (the default) is "
              "standard input.\nThey merge. TABLE=FILE.csv uses a plain CSV file as that table.\n",
              file);
    print_options(arguments, false, "\nOptions:\n", file);
    for (const sk_preset *preset = tool->presets; preset && preset->name; preset++) {
        fputs(preset == tool->presets ? "\nPresets:\n" : "", file);
        print_wrapped(file, fprintf(file, "  %s", preset->name), preset->flags);
    }
    print_options(arguments, true, "\nShared options:\n", file);
    if (tool->details && *tool->details)
        fprintf(file, "\n%s%s", tool->details,
                tool->details[strlen(tool->details) - 1] == '\n' ? "" : "\n");
}

void sk_help_print_table(const sk_arguments *arguments, FILE *file) {
    for (size_t i = 0; i < arguments->slots.count; i++) {
        const sk_option *option = &arguments->slots.items[i].option;
        sk_text choices = {0}, range = {0};
        sk_option_add_choices(option, ",", &choices);
        sk_option_add_range(option, &range);
        const char *placeholder = option->placeholder ? option->placeholder : "VALUE";
        fprintf(file, "%s\t%s\t%s%s\t%s\t%s\t%s%s%s\n", option->name,
                (const char[]){option->letter, '\0'},
                option->type == SK_OPTION_SWITCH ? "" : placeholder,
                option->flags & SK_OPTION_SWEEP ? ",..." : "", sk_text_string(&choices),
                option->fallback ? option->fallback : "", option->help ? option->help : "",
                range.length ? "; " : "", sk_text_string(&range));
        sk_text_free(&choices);
        sk_text_free(&range);
    }
}

#include "import/notes.h"

#include "base/report.h"

#include <ctype.h>
#include <string.h>

void sk_command_add(sk_text *command, const char *word) {
    bool plain = *word;
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_-+=.,:/@%", *at);
    sk_text_add(command, command->length ? " " : "");
    sk_text_add(command, plain ? "" : "'");
    for (; *word; word++)
        sk_text_printf(command, *word == '\'' ? "'\\'%c" : "%c", *word);
    sk_text_add(command, plain ? "" : "'");
}

void sk_offer_words(sk_text *notes, const char *command, const char *const *words) {
    enum { LONGEST_COMMAND = 200 };
    sk_text_add(notes, "   ");
    if (command)
        sk_text_printf(notes, " %s", strlen(command) <= LONGEST_COMMAND ? command : "...");
    for (; *words; words++)
        sk_command_add(notes, *words);
    sk_text_add_char(notes, '\n');
}

bool sk_fail_lines(sk_error *err, sk_text *lines) {
    enum { ROOM_FOR_PREFIXES = 150 };
    const char *text = sk_text_string(lines);
    size_t room = sizeof err->message - ROOM_FOR_PREFIXES;
    const char *end = memrchr(text, '\n', strnlen(text, room));
    if (sk_text_ok(lines, err))
        sk_fail(err, "%.*s", (int)(end ? (size_t)(end - text) : room), text);
    sk_text_free(lines);
    return false;
}

void sk_tell_lines(void (*tell)(const char *format, ...), const char *subject,
                   const sk_text *lines) {
    for (const char *line = sk_text_string(lines), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        while (end[1] == ' ' && strchr(end + 1, '\n'))
            end = strchr(end + 1, '\n');
        bool warning = strncmp(line, SK_WARNING, strlen(SK_WARNING)) == 0;
        line += warning ? strlen(SK_WARNING) : 0;
        (warning ? sk_warn : tell)("%s: %.*s", subject, (int)(end - line), line);
    }
}

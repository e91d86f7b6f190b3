#include "import/notes.h"

#include <string.h>

void sk_tell_lines(void (*tell)(const char *format, ...), const char *subject,
                   const sk_text *lines) {
    for (const char *line = sk_text_string(lines), *end; (end = strchr(line, '\n')); line = end + 1)
        tell("%s: %.*s", subject, (int)(end - line), line);
}

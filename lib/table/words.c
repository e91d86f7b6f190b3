#include "table/words.h"

#include <string.h>

enum { MENTION_LIMIT = 300 };

int sk_words_find(const char *list, char separator, const char *word) {
    size_t length = strlen(word);
    for (int place = 0;; place++) {
        const char *end = strchrnul(list, separator);
        if ((size_t)(end - list) == length && memcmp(list, word, length) == 0)
            return place;
        if (!*end)
            return -1;
        list = end + 1;
    }
}

const char **sk_words_split(sk_arena *arena, const char *list, char separator, size_t *count) {
    size_t most = 1;
    for (const char *at = list; *at; at++)
        most += *at == separator;
    const char **words;
    char *rest = sk_arena_strdup(arena, list);
    SK_ARENA_NEW(arena, words, most + 1);
    if (!rest || !words)
        return NULL;
    size_t found = 0;
    while (rest) {
        const char *word = strsep(&rest, (char[]){separator, '\0'});
        if (*word || separator != ' ')
            words[found++] = word;
    }
    if (count)
        *count = found;
    return words;
}

void sk_words_mention(sk_text *list, const char *word) {
    if (list->length < MENTION_LIMIT)
        sk_text_printf(list, "%s%.80s", list->length ? ", " : "", word);
    else if (!sk_ends_with(list->data, ", ..."))
        sk_text_add(list, ", ...");
}

bool sk_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t tail = strlen(ending);
    return length >= tail && strcasecmp(text + length - tail, ending) == 0;
}

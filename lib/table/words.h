/* Short lists kept as text: "x1 y1 x2 y2", "walk,sight". */
#ifndef SK_TABLE_WORDS_H
#define SK_TABLE_WORDS_H

#include "base/memory.h"
#include "base/text.h"

/* The word's place in the list, or -1. */
int sk_words_find(const char *list, char separator, const char *word);

/* Copies of the list's words, in an array that ends with NULL; NULL if the arena fails. Empty words
 * are kept, unless the separator is a space. `count` may be NULL. */
const char **sk_words_split(sk_arena *arena, const char *list, char separator, size_t *count);

/* Appends to a list for a message, "a, b, c", which ends in "..." once it is long. */
void sk_words_mention(sk_text *list, const char *word);

/* Whether the text ends so, in either letter case. */
bool sk_ends_with(const char *text, const char *ending);

#endif

/* What the engine uses of GNU's C library and the others lack. mk/engine.mk puts this before every
 * file that it builds for WebAssembly or Windows. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Loading a level keeps all its rows in memory, so no temporary file is ever opened. */
#define SK_SPOOL_MEMORY SIZE_MAX
#define mkostemp(path, flags) (-1)

#ifdef _WIN32
#define stpcpy(to, from) (strcpy(to, from) + strlen(from))
#define strchrnul(text, letter) ((char *)(text) + strcspn(text, (char[]){letter, '\0'}))

static inline char *strsep(char **rest, const char *separators) {
    char *word = *rest, *end = word ? strpbrk(word, separators) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return word;
}
#endif

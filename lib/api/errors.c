/* The engine's messages are written for a shell. A game has settings and no flags, tools or files,
 * so "--rays 2" becomes "rays=2", and advice about the others is cut. */
#include "api/api.h"

#include "strategies/list.h"

#include <stdio.h>
#include <string.h>

static bool starts_with_any(const char *text, const char *const *starts) {
    for (; *starts; starts++)
        if (strncmp(text, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

/* Whether what follows a flag is its value, and not the rest of the sentence. */
static bool is_value(const char *flag, const char *rest) {
    static const char *const named[] = {"--search ", "--hide ", "--rules ", "--motion ", NULL};
    static const char *const verbs[] = {" is ", " has ", " joins ", " must ", NULL};
    return rest[0] == ' ' && ((rest[1] >= '0' && rest[1] <= '9') ||
                              (starts_with_any(flag, named) && !starts_with_any(rest, verbs)));
}

static void cut_last_clause(char *message, char *end, const char *instead) {
    static const char *const breaks[] = {": ", ". ", "; ", ", or ", NULL};
    char *at = end;
    while (at > message && !starts_with_any(at, breaks))
        at--;
    at = at > message ? at : end;
    snprintf(at, sizeof(skulk_error) - (size_t)(at - message), "%s", instead);
}

static void reword(const char *from, char *message) {
    char *out = message;
    for (const char *at = from; (*out = *at) != '\0';) {
        if (strncmp(at, "=FILE", 5) == 0) {
            cut_last_clause(message, out, ": add them to the level");
            return;
        }
        size_t length = strspn(at, "-abcdefghijklmnopqrstuvwxyz");
        if (strncmp(at, "--", 2) != 0 || length == 2 || (at > from && at[-1] != ' ')) {
            out++, at++;
            continue;
        }
        memcpy(out, at + 2, length - 2);
        out[length - 2] = '\0';
        if (!sk_setting_find(&sk_built_in, out)) {
            cut_last_clause(message, out, "");
            return;
        }
        for (; *out; out++)
            *out = (char)(*out == '-' ? '_' : *out);
        if (is_value(at, at + length)) {
            *out++ = '=';
            at++;
        }
        at += length;
    }
}

bool sk_api_report(bool ok, const sk_error *err, skulk_error *error) {
    _Static_assert(sizeof error->message == sizeof err->message, "rewording never lengthens");
    if (!ok && error)
        reword(err->message, error->message);
    return ok;
}

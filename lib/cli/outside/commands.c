/* The commands of outside agents, as settings of a run. */
#include "cli/outside/outside.h"

#include "base/hash.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *const strategy_flags[SK_SIDES] = {"--search", "--hide"};

const sk_option sk_outside_options[] = {
    {SK_OPTION("search-command", TEXT, sk_outside_settings, command[SK_GUARDS]), "CMD", NULL,
     "external: the shell command that plays the guards"},
    {SK_OPTION("search-files", TEXT, sk_outside_settings, files[SK_GUARDS]),
     .flags = SK_OPTION_WORKED_OUT},
    {SK_OPTION("hide-command", TEXT, sk_outside_settings, command[SK_HIDERS]), "CMD", NULL,
     "external: the shell command that plays the hiders"},
    {SK_OPTION("hide-files", TEXT, sk_outside_settings, files[SK_HIDERS]),
     .flags = SK_OPTION_WORKED_OUT},
    {SK_SETTING("ask-every", INTEGER, sk_outside_settings, ask_every), "N", "1",
     "external: ticks between its turns", "[1,1e9]"},
    {SK_LATER_SETTING("blind", YES_NO, sk_outside_settings, blind), "yes|no", "no",
     "external: do not tell it which strategy it plays against"},
    {0},
};

static const char *command_of(const sk_settings *settings, sk_side side) {
    sk_outside_settings own;
    sk_settings_fill(settings, sk_outside_options, &own);
    return own.command[side];
}

static bool plays_outside(const sk_settings *settings, sk_side side) {
    for (const char *name = side == SK_GUARDS ? settings->search : settings->hide; *name;) {
        size_t length = strcspn(name, "+");
        for (const sk_strategy *const *own = sk_with_outside.strategies; *own; own++)
            if (strlen((*own)->name) == length && strncmp((*own)->name, name, length) == 0)
                return true;
        name += length + (name[length] == '+');
    }
    return false;
}

/* A word that names no regular file is passed over. */
static bool hash_file(const char *path, uint64_t *hash, sk_error *err) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    FILE *file = fopen(path, "rbe");
    char block[1 << 14];
    for (size_t count = sizeof block; file && count == sizeof block;) {
        count = fread(block, 1, sizeof block, file);
        *hash = sk_hash_bytes(*hash, block, count);
    }
    bool ok = (file && !ferror(file)) || sk_fail(err, "%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return ok;
}

/* Appends the variable at `at`, just after a dollar sign, and returns its end. */
static const char *expand_variable(const char *at, sk_text *word) {
    bool braced = *at == '{';
    at += braced;
    size_t length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    char name[1024];
    snprintf(name, sizeof name, "%.*s", (int)length, at);
    const char *value = getenv(name);
    sk_text_add(word, value ? value : "");
    return at + length + (braced && at[length] == '}');
}

/* Reads one word as the shell would, with its quotes, variables and ~, and returns its end. */
static const char *read_word(const char *at, sk_text *word) {
    if (at[0] == '~' && at[1] == '/') {
        expand_variable("HOME", word);
        at++;
    }
    for (char quote = 0; *at && (quote || !strchr(" \t\n;|&<>()", *at));) {
        char next = *at++;
        if (quote ? next == quote : next == '\'' || next == '"')
            quote = quote ? 0 : next;
        else if (next == '$' && quote != '\'')
            at = expand_variable(at, word);
        else if (next == '\\' && *at && (!quote || (quote == '"' && strchr("\"\\$", *at))))
            sk_text_add_char(word, *at++);
        else
            sk_text_add_char(word, next);
    }
    return at;
}

/* Files count as words, or after the = of one. What the command writes with > does not. */
static bool hash_command_files(const char *command, uint64_t *hash, sk_error *err) {
    sk_text word = {0};
    bool ok = true, written = false;
    for (const char *at = command; ok && *at;) {
        sk_text_clear(&word);
        const char *end = read_word(at, &word);
        if (end == at) {
            written |= *at++ == '>';
            continue;
        }
        const char *equals = strchr(sk_text_string(&word), '=');
        ok = sk_text_ok(&word, err) && (written || (hash_file(sk_text_string(&word), hash, err) &&
                                                    (!equals || hash_file(equals + 1, hash, err))));
        written = false;
        at = end;
    }
    sk_text_free(&word);
    return ok;
}

static bool settle_side(sk_settings *settings, sk_side side, sk_error *err) {
    const sk_option *own = &sk_outside_options[2 * side];
    const char *command = command_of(settings, side);
    if (!plays_outside(settings, side))
        return !command || sk_settings_set(settings, own[0].name, "", err);
    if (!command)
        return sk_fail_usage(err, "%s external needs the program to run: give %s-command CMD",
                             strategy_flags[side], strategy_flags[side]);
    uint64_t hash = 0;
    if (!hash_command_files(command, &hash, err))
        return sk_fail_in(err, "%s-command", strategy_flags[side]);
    char files[SK_HASH_SIZE];
    sk_hash_format(hash, files);
    return hash == 0 || sk_settings_set(settings, own[1].name, files, err);
}

static bool check_used(const sk_settings *sweep, size_t count, sk_side side, sk_error *err) {
    for (size_t i = 0; i < count; i++)
        if (plays_outside(&sweep[i], side) || !command_of(&sweep[i], side))
            return true;
    return sk_fail_usage(err, "%s-command would never be run: add %s external",
                         strategy_flags[side], strategy_flags[side]);
}

bool sk_outside_settle(sk_settings *sweep, size_t count, sk_error *err) {
    if (!check_used(sweep, count, SK_GUARDS, err) || !check_used(sweep, count, SK_HIDERS, err))
        return false;
    for (sk_settings *run = sweep; run < sweep + count; run++)
        if (!settle_side(run, SK_GUARDS, err) || !settle_side(run, SK_HIDERS, err))
            return false;
    return true;
}

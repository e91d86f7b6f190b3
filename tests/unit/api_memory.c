/* skulk.h when memory runs out. mk/engine.mk sends the library's allocations through this file.
 * With any argument it also tries every strategy, which is slow. */
#include "skulk.h"

#include "sim/strategy.h"
#include "strategies/list.h"
#include "support/check.h"
#include "support/vault.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static long made, held, first_fault;
static bool forking, doomed;
static skulk_error error;

/* A child goes on without this allocation, and its status says whether it came to a good end. */
static bool fails(void) {
    made++;
    if (!forking || first_fault)
        return false;
    pid_t child = fork();
    if (child == 0) {
        forking = false;
        return doomed = true;
    }
    int status = 1;
    if (waitpid(child, &status, 0) != child || status != 0)
        first_fault = made;
    return false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
void __real_free(void *old), __wrap_free(void *old);

#define UNLESS_DOOMED(is_new, call) (fails() ? NULL : (held += (is_new), call))

void *__wrap_malloc(size_t size) {
    return UNLESS_DOOMED(1, __real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return UNLESS_DOOMED(1, __real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size) {
    return UNLESS_DOOMED(!old, __real_realloc(old, size));
}

char *__wrap_strdup(const char *text) {
    return UNLESS_DOOMED(1, __real_strdup(text));
}

void __wrap_free(void *old) {
    held -= old != NULL;
    __real_free(old);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* A job leaves its result here, and is false if a call failed. */
static char result[4096];
typedef bool job(const char *settings);

static void fail_each_allocation(job *run, const char *settings) {
    char wanted[sizeof result];
    memset(result, 0, sizeof result);
    CHECKF(run(settings), "%s: %s", settings, error.message);
    memcpy(wanted, result, sizeof result);
    fflush(stdout);
    long before = held;
    made = first_fault = 0;
    *error.message = '\0';
    forking = true;
    bool ok = run(settings);
    forking = false;
    const char *fault = held != before ? "a leak"
                        : ok
                            ? (memcmp(wanted, result, sizeof result) == 0 ? NULL : "another result")
                        : strstr(error.message, "out of memory") ? NULL
                                                                 : error.message;
    if (doomed)
        _exit(fault && fprintf(stderr, "# %s\n", fault));
    CHECKF(made > 100 && !fault && !first_fault, "%s, without allocation %ld", settings,
           first_fault);
}

static bool play_a_heist(const char *settings) {
    skulk_level *level = vault_new(&error);
    skulk_game *game = level ? skulk_game_new(level, settings, &error) : NULL;
    skulk_ring cone;
    bool ok = game;
    for (int frame = 0; ok && frame < 4; frame++) {
        skulk_game_place(game, SKULK_HIDERS, 0, (skulk_point){10 + frame, 8}, 0);
        skulk_game_send(game, SKULK_HIDERS, 0, (skulk_point){1, 1});
        skulk_game_make_noise(game, (skulk_point){9, 5}, 2);
        ok = skulk_game_advance(game, 1, &error) &&
             skulk_game_cone(game, SKULK_GUARDS, 0, &cone, &error);
    }
    ok = ok &&
         skulk_game_restore(game, result, skulk_game_save(game, result, sizeof result), &error);
    skulk_game_free(game);
    skulk_level_free(level);
    return ok;
}

static skulk_level *make_room(void) {
    static const skulk_point room[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}},
                             post[] = {{2, 2}, {4, 2}, {3, 4}};
    skulk_level *level = skulk_level_new(&error);
    bool ok = level && skulk_level_add_ring(level, SKULK_BOTH_LAYERS, room, 4, false, &error) &&
              skulk_level_add_ring(level, SKULK_BOTH_LAYERS, post, 3, true, &error) &&
              skulk_level_add_start(level, SKULK_HIDERS, 0, (skulk_point){5, 1}, 0, &error) &&
              skulk_level_add_goal(level, 0, (skulk_point){5, 3}, &error);
    for (int i = 0; ok && i < 8; i++)
        ok = skulk_level_add_waypoint(level, &(skulk_waypoint){i / 2, {1, 1 + i % 2 * 4}, 0, NAN},
                                      &error);
    if (!ok)
        skulk_level_free(level);
    return ok ? level : NULL;
}

static bool play_in_a_room(const char *settings) {
    skulk_level *level = make_room();
    skulk_game *game = level ? skulk_game_new(level, settings, &error) : NULL;
    bool ok =
        game && skulk_game_advance(game, 9, &error) && skulk_game_save(game, result, sizeof result);
    skulk_game_free(game);
    skulk_level_free(level);
    return ok;
}

static float observed[4 * 200], rewards[4 * 4];
static bool ended[2][4];

static bool step_batch(skulk_batch *batch, int steps) {
    skulk_batch_results results = {observed, rewards, ended[0], ended[1], NULL};
    int64_t actions[4 * 4];
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < 4 * 4; i++)
            actions[i] = (step / 3 + 5 * i) % 17;
        if (!skulk_batch_step(batch, actions, &results, &error))
            return false;
    }
    return true;
}

static bool play_a_batch(const char *settings) {
    skulk_batch_options options = {2, 1, 16, 5, .hiders = true};
    skulk_level *level = make_room();
    skulk_batch *batch = level ? skulk_batch_new(&level, 1, settings, &options, &error) : NULL;
    bool ok = batch && skulk_batch_reset(batch, 1, 0, observed, &error) && step_batch(batch, 15);
    memcpy(result, observed, sizeof observed);
    skulk_batch_free(batch);
    skulk_level_free(level);
    return ok;
}

static void each_allocation_may_fail_in_a_heist_and_a_batch(void) {
    fail_each_allocation(play_a_heist, "search=watchful hide=still tick=0.1");
    fail_each_allocation(play_a_batch, "duration=1");
}

static void each_allocation_may_fail_under_every_strategy(void) {
    const sk_strategy *each;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        for (int i = 0; (each = sk_strategy_at(&sk_built_in, side, i)); i++) {
            char settings[128];
            snprintf(settings, sizeof settings,
                     "guards=%d duration=2 tick=0.1 sight=3 exposure=2 search=scripted hide=stroll "
                     "%s=%s",
                     side == SK_GUARDS ? 4 : 1, side == SK_GUARDS ? "search" : "hide", each->name);
            fail_each_allocation(play_in_a_room, settings);
        }
}

/* The first steps grow the buffers of paths, which for an opponent with ever new goals, such as
 * stroll, takes far longer. These steps span many new episodes. */
static void a_batch_steps_without_allocating(void) {
    static const char *const games[] = {"", "rules=eliminate hide=still search=wander",
                                        "search=scripted hearing=2"};
    skulk_level *level = make_room();
    for (int i = 0; i < 3 * 3; i++) {
        char settings[128];
        snprintf(settings, sizeof settings, "duration=2 %s", games[i / 3]);
        skulk_batch_options options = {4, 1, 16, 5, .guards = i % 3 != 0, .hiders = i % 3 != 1};
        skulk_batch *batch = skulk_batch_new(&level, 1, settings, &options, &error);
        CHECK_OK(batch && skulk_batch_reset(batch, 1, 0, observed, &error) &&
                     step_batch(batch, 400),
                 error);
        made = 0;
        CHECK_OK(step_batch(batch, 200), error);
        CHECKF(made == 0, "%s, case %d: %ld allocations", settings, i, made);
        skulk_batch_free(batch);
    }
    skulk_level_free(level);
}

int main(int count, char **arguments) {
    (void)arguments;
    RUN(each_allocation_may_fail_in_a_heist_and_a_batch);
    if (count > 1)
        RUN(each_allocation_may_fail_under_every_strategy);
    RUN(a_batch_steps_without_allocating);
    return check_finish();
}

/* Errors. A function that can fail takes an sk_error last, returns false or NULL, and leaves a
 * message there that names the cause and, where there is one, the remedy. */
#ifndef SK_BASE_ERROR_H
#define SK_BASE_ERROR_H

#include <stdbool.h>

#define SK_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* The values are the tools' exit statuses. */
typedef enum { SK_OK = 0, SK_FAILED = 1, SK_BAD_USAGE = 2 } sk_status;

typedef struct sk_error {
    sk_status status;
    char message[1024]; /* no program name and no final newline */
} sk_error;

void sk_error_set(sk_error *err, sk_status status, const char *format, ...) SK_PRINTF(3, 4);

/* Puts "CONTEXT: " before the message, as an error travels up. */
void sk_error_prefix(sk_error *err, const char *format, ...) SK_PRINTF(2, 3);

static inline bool sk_false(void) {
    return false;
}

/* These are false, for `return sk_fail(err, "...")`; as macros, so that analysers can tell. */
#define sk_fail(err, ...) (sk_error_set(err, SK_FAILED, __VA_ARGS__), sk_false())
#define sk_fail_usage(err, ...) (sk_error_set(err, SK_BAD_USAGE, __VA_ARGS__), sk_false())
#define sk_fail_in(err, ...) (sk_error_prefix(err, __VA_ARGS__), sk_false())
#define sk_fail_memory(err) sk_fail(err, "out of memory")

#endif

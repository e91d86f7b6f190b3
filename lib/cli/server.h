/* A server of one page and its requests, for one person on this machine.
 *
 * It listens on loopback only. Any site that the person visits can still make their browser call
 * it, so a request must name this server as its Host, come from no other Origin, and have the
 * random token as the first part of its path. Nothing is read from disk. */
#ifndef SK_CLI_SERVER_H
#define SK_CLI_SERVER_H

#include "base/text.h"

#include <jansson.h>

typedef struct {
    int port; /* 0 for any that is free */
    const sk_text *page;
    /* Answers a POST of the object `request` to `action`, with JSON. */
    bool (*answer)(void *context, const char *action, json_t *request, sk_text *reply,
                   sk_error *err);
    void (*idle)(void *context); /* called a few times a second */
    void *context;
} sk_site;

/* Prints the page's address, and serves it on this thread until SIGINT, SIGTERM or SIGHUP. */
bool sk_site_serve(const sk_site *served, sk_error *err);

#endif

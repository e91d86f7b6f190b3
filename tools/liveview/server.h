/* A server of one page and its requests, for one person on this machine.
 *
 * It listens on loopback only. Any site that the person visits can still make their browser call
 * it, so a request must name this server as its Host, come from no other Origin, and have the
 * random token as the first part of its path. Nothing is read from disk. */
#ifndef LIVEVIEW_SERVER_H
#define LIVEVIEW_SERVER_H

#include "base/text.h"

#include <jansson.h>

enum { REQUEST_LIMIT = 256 * 1024 };

/* Answers a POST of the object `request` to `action`, with JSON. */
typedef bool request_handler(void *context, const char *action, json_t *request, sk_text *reply,
                             sk_error *err);

typedef struct {
    int port; /* 0 for any that is free */
    const sk_text *page;
    request_handler *handle;
    void *context;
} site;

/* Prints the page's address, and serves it on this thread until SIGINT or SIGTERM. */
bool serve(const site *served, sk_error *err);

#endif

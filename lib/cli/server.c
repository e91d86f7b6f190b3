#include "cli/server.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "table/json.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum { REQUEST_LIMIT = 256 * 1024 };
enum { TOKEN_BYTES = 16, TOKEN_LENGTH = 2 * TOKEN_BYTES, MOST_CONNECTIONS = 32, IDLE_SECONDS = 30 };

typedef struct {
    const sk_site *served;
    char token[TOKEN_LENGTH + 1];
    int port;
} server;

static volatile sig_atomic_t stopping;

static void stop(int signal_number) {
    (void)signal_number;
    stopping = 1;
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "X-Frame-Options", "DENY");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

/* ---- Who may ask ---- */

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_own_host(const server *self, const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < SK_COUNT(names); i++) {
        char own[32];
        snprintf(own, sizeof own, "%s:%d", names[i], self->port);
        if (strcasecmp(host, own) == 0 || (self->port == 80 && strcasecmp(host, names[i]) == 0))
            return true;
    }
    return false;
}

/* It takes as long whichever digit is wrong. */
static bool has_token(const server *self, const char *path) {
    if (strlen(path) < TOKEN_LENGTH + 2)
        return false;
    unsigned difference = (unsigned)(path[0] ^ '/') | (unsigned)(path[TOKEN_LENGTH + 1] ^ '/');
    for (int i = 0; i < TOKEN_LENGTH; i++)
        difference |= (unsigned)(path[i + 1] ^ self->token[i]);
    return difference == 0;
}

typedef struct {
    unsigned status; /* 0 if the request may go on */
    const char *reason;
} refusal;

static refusal judge(const server *self, struct MHD_Connection *connection, const char *path,
                     const char *method) {
    const char *host = header(connection, "Host"), *origin = header(connection, "Origin");
    if (!is_own_host(self, host))
        return (refusal){MHD_HTTP_FORBIDDEN, "The Host is not this server.\n"};
    if (origin && (strncmp(origin, "http://", 7) != 0 || strcasecmp(origin + 7, host) != 0))
        return (refusal){MHD_HTTP_FORBIDDEN, "The Origin is not this server.\n"};
    if (!has_token(self, path))
        return (refusal){MHD_HTTP_FORBIDDEN, "Open the whole address that liveview printed.\n"};
    bool for_page = !path[TOKEN_LENGTH + 2];
    if (strcmp(method, for_page ? "GET" : "POST") != 0)
        return (refusal){MHD_HTTP_NOT_FOUND, "There is nothing here.\n"};
    const char *declared = header(connection, "Content-Length");
    int64_t length = 0;
    if (header(connection, "Transfer-Encoding"))
        return (refusal){MHD_HTTP_LENGTH_REQUIRED, "A request must state its length.\n"};
    if (declared && (!sk_integer_parse(declared, &length) || length > REQUEST_LIMIT))
        return (refusal){MHD_HTTP_CONTENT_TOO_LARGE, "A request may have at most 256 KiB.\n"};
    return (refusal){0};
}

/* ---- Answering ---- */

/* What the person got wrong is part of the conversation, so it has status 200 and an `error`. */
static enum MHD_Result answer(const server *self, struct MHD_Connection *connection,
                              const char *action, const sk_text *body) {
    json_t *request = json_loadb(sk_text_string(body), body->length, 0, NULL);
    if (!json_is_object(request)) {
        json_decref(request);
        return respond(connection, MHD_HTTP_BAD_REQUEST, "text/plain",
                       "A request must be a JSON object.\n");
    }
    sk_text reply = {0};
    sk_error err;
    if (!self->served->answer(self->served->context, action, request, &reply, &err) ||
        !sk_text_ok(&reply, &err)) {
        sk_text_free(&reply);
        sk_json_open(&reply, NULL, '{');
        sk_json_put_text(&reply, "error", err.message);
        sk_json_close(&reply, '}');
    }
    enum MHD_Result result =
        respond(connection, MHD_HTTP_OK, "application/json", sk_text_string(&reply));
    sk_text_free(&reply);
    json_decref(request);
    return result;
}

/* It is called once with the headers, then for each part of the body, and then once more. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *part, size_t *part_size, void **state) {
    const server *self = context;
    sk_text *body = *state;
    (void)version;
    if (!body) {
        refusal refused = judge(self, connection, path, method);
        if (refused.status)
            return respond(connection, refused.status, "text/plain", refused.reason);
        *state = calloc(1, sizeof *body);
        return *state ? MHD_YES : MHD_NO;
    }
    if (*part_size > 0) {
        sk_text_add_bytes(body, part, *part_size);
        *part_size = 0;
        return body->failed ? MHD_NO : MHD_YES;
    }
    const char *action = path + TOKEN_LENGTH + 2;
    if (*action)
        return answer(self, connection, action, body);
    return respond(connection, MHD_HTTP_OK, "text/html; charset=utf-8",
                   sk_text_string(self->served->page));
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why) {
    (void)context;
    (void)connection;
    (void)why;
    if (*state)
        sk_text_free(*state);
    free(*state);
    *state = NULL;
}

/* ---- Listening ---- */

static bool draw_token(server *self, sk_error *err) {
    unsigned char bytes[TOKEN_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0)
        return sk_fail(err, "cannot draw a random token: %s", strerror(errno));
    for (size_t i = 0; i < TOKEN_BYTES; i++)
        snprintf(&self->token[2 * i], 3, "%02x", bytes[i]);
    return true;
}

/* Returns the socket, or -1. */
static int listen_on_loopback(server *self, sk_error *err) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)self->served->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), yes = 1;
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, MOST_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        self->port = ntohs(address.sin_port);
        return listener;
    }
    sk_error_set(err, SK_FAILED, "cannot listen on port %d: %s; give another --port, or none",
                 self->served->port, strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

bool sk_site_serve(const sk_site *served, sk_error *err) {
    server self = {.served = served};
    int listener = draw_token(&self, err) ? listen_on_loopback(&self, err) : -1;
    if (listener < 0)
        return false;
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, on_request, &self, MHD_OPTION_LISTEN_SOCKET,
                         listener, MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        return sk_fail(err, "cannot start the web server");
    struct sigaction action = {.sa_handler = stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A closed terminal stops it too, unless nohup has said otherwise. */
    if (signal(SIGHUP, stop) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    printf("http://127.0.0.1:%d/%s/\n", self.port, self.token);
    bool ok = fflush(stdout) == 0 || sk_fail(err, "cannot print the address: %s", strerror(errno));
    sk_note("open that address in a browser; Ctrl-C stops");
    while (ok && !stopping) {
        ok = MHD_run_wait(daemon, 250) == MHD_YES || stopping ||
             sk_fail(err, "the web server failed");
        served->idle(served->context);
    }
    MHD_stop_daemon(daemon);
    return ok;
}

#include "draw/replay.h"

#include "draw/axis.h"
#include "draw/pack.h"
#include "draw/page.h"

/* Packed bytes of data that, as base64 and with the scripts, make a page of just under 2 MB; and
 * what the belief gets however large the rest is. */
#define DATA_BUDGET 1.42e6
#define LEAST_BELIEF_BUDGET 1.5e5

static const char *const team_names[] = {"guard", "hider"};

static void add_walls(sk_text *out, const sk_shape *sight, double step) {
    sk_json_open(out, "walls", '{');
    sk_pack_points(out, sight->points.items, sight->points.count, step);
    sk_json_open(out, "counts", '[');
    for (size_t i = 0; i < sight->rings.count; i++)
        sk_json_put_number(out, NULL, sight->rings.items[i].count);
    sk_json_close(out, ']');
    sk_json_close(out, '}');
}

static void add_poses(sk_text *out, const sk_playback *playback) {
    static const char *const keys[] = {"frame", "x", "y", "heading", "seen"};
    double steps[] = {1, playback->tolerance, playback->tolerance, SK_HEADING_TOLERANCE, 1};
    sk_json_open(out, "poses", '{');
    for (size_t field = 0; field < SK_COUNT(keys); field++) {
        sk_pack_column column = sk_pack_column_start(out, keys[field], steps[field]);
        for (size_t i = 0; i < playback->tracks.count; i++) {
            const sk_traced_agent *track = &playback->tracks.items[i];
            for (size_t k = 0; k < track->poses.count; k++) {
                const sk_traced_pose *pose = &track->poses.items[k];
                double fields[] = {pose->frame, pose->at.x, pose->at.y, pose->heading, pose->seen};
                sk_pack_column_add(&column, fields[field]);
            }
        }
        sk_pack_column_end(&column);
    }
    sk_json_close(out, '}');
}

static void add_tracks(sk_text *out, const sk_playback *playback) {
    sk_pack_field(out, "times", playback->times.items, playback->times.count, sizeof(double), 0,
                  SK_PACK_TIME_STEP);
    sk_json_open(out, "tracks", '[');
    for (size_t i = 0; i < playback->tracks.count; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        sk_json_open(out, NULL, '{');
        sk_json_put_text(out, "team", team_names[track->team]);
        sk_json_put_number(out, "id", (double)track->id);
        sk_json_put_number(out, "count", (double)track->poses.count);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
    add_poses(out, playback);
    sk_json_open(out, "sight", '{');
    for (int team = 0; team < SK_TEAM_COUNT; team++) {
        sk_json_open(out, team_names[team], '{');
        sk_json_put_number(out, "range", playback->sight[team].range);
        sk_json_put_number(out, "fov", sk_clamp(playback->sight[team].fov, 0.01, 360));
        sk_json_put_number(out, "rays", playback->sight[team].rays);
        sk_json_close(out, '}');
    }
    sk_json_close(out, '}');
}

static void add_remarks(sk_text *out, const sk_playback *playback) {
    double per = round(SK_MAX(1 / playback->tolerance, 1));
    sk_json_put_number(out, "remarkSeconds", SK_REMARK_SECONDS);
    sk_json_open(out, "remarks", '[');
    for (size_t i = 0; i < playback->remarks.count; i++) {
        const sk_remark *remark = &playback->remarks.items[i];
        sk_json_open(out, NULL, '{');
        sk_json_put_number(out, "t", round(remark->time * 1e6) / 1e6);
        sk_json_put_text(out, "kind", sk_remark_name(remark->kind));
        sk_json_put_text(out, "team", team_names[remark->team]);
        sk_json_put_number(out, "agent", (double)remark->agent);
        sk_json_put_number(out, "target", (double)remark->target);
        if (!isnan(remark->at.x) && remark->kind <= SK_REMARK_ELIMINATED) {
            sk_json_put_number(out, "x", round(remark->at.x * per) / per);
            sk_json_put_number(out, "y", round(remark->at.y * per) / per);
        }
        sk_json_put_text(out, "text", remark->text);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
}

/* The belief as frames of changes: four columns that grow together. */
enum { TIMES, COUNTS, SEGMENTS, CHANGES, COLUMNS };

typedef struct {
    sk_text columns[COLUMNS];
    sk_pack_column segments;
    int *shown, *latest; /* each segment's value in hundredths: as written, and as it is now */
} belief_frames;

static void add_frame(belief_frames *frames, size_t segment_count, double time) {
    size_t count = 0;
    for (size_t i = 0; i < segment_count; i++) {
        if (frames->latest[i] == frames->shown[i])
            continue;
        sk_pack_column_add(&frames->segments, (double)i);
        sk_json_put_number(&frames->columns[CHANGES], NULL, frames->latest[i] - frames->shown[i]);
        frames->shown[i] = frames->latest[i];
        count++;
    }
    if (count > 0) {
        sk_json_put_number(&frames->columns[TIMES], NULL, time);
        sk_json_put_number(&frames->columns[COUNTS], NULL, (double)count);
    }
}

/* Frames are at least `interval` seconds apart; a change between two waits for the second. */
static void fill_frames(belief_frames *frames, const sk_playback *playback, double interval) {
    const sk_belief_change *changes = playback->beliefs.items;
    double due = -INFINITY;
    sk_json_open(&frames->columns[TIMES], "times", '[');
    sk_json_open(&frames->columns[COUNTS], "counts", '[');
    sk_json_open(&frames->columns[CHANGES], "changes", '[');
    frames->segments = sk_pack_column_start(&frames->columns[SEGMENTS], "segments", 1);
    for (size_t next = 0; next < playback->beliefs.count;) {
        double time = SK_MAX(changes[next].time, due);
        for (; next < playback->beliefs.count && changes[next].time <= time; next++)
            frames->latest[changes[next].segment] = (int)lroundf(100 * changes[next].value);
        add_frame(frames, playback->segments.count / 2, time);
        due = time + interval;
    }
    sk_pack_column_end(&frames->segments);
    sk_json_close(&frames->columns[TIMES], ']');
    sk_json_close(&frames->columns[COUNTS], ']');
    sk_json_close(&frames->columns[CHANGES], ']');
}

static bool write_belief(sk_text *out, const sk_playback *playback, double interval,
                         sk_error *err) {
    belief_frames frames = {0};
    bool ok = SK_NEW(frames.shown, playback->segments.count / 2, err) &&
              SK_NEW(frames.latest, playback->segments.count / 2, err);
    if (ok)
        fill_frames(&frames, playback, interval);
    sk_json_open(out, NULL, '{');
    for (int i = 0; i < COLUMNS; i++) {
        ok = ok && sk_text_ok(&frames.columns[i], err);
        sk_json_put_key(out, NULL);
        sk_text_add(out, sk_text_string(&frames.columns[i]));
        sk_text_free(&frames.columns[i]);
    }
    sk_json_close(out, '}');
    free(frames.shown);
    free(frames.latest);
    return ok;
}

static bool add_belief(sk_text *json, const sk_playback *playback, sk_error *err) {
    sk_text belief = {0};
    size_t rest, size;
    if (!sk_page_packed_size(json, &rest, err))
        return false;
    double budget = SK_MAX(DATA_BUDGET - (double)rest, LEAST_BELIEF_BUDGET), interval = 0;
    double duration = sk_playback_end(playback) - playback->times.items[0];
    /* Beliefs seldom pack tighter than this, so a huge one is not even tried whole. */
    double least_size = 0.4 * (double)playback->beliefs.count;
    size = least_size > budget ? (size_t)least_size : 0;
    bool ok;
    do {
        if (size > 0)
            interval = SK_MAX(interval, 0.2) * SK_MAX(2 * (double)size / budget - 1, 1.5);
        sk_text_clear(&belief);
        ok = write_belief(&belief, playback, interval, err) &&
             sk_page_packed_size(&belief, &size, err);
    } while (ok && (double)size > budget && interval < duration);
    sk_json_put_key(json, "belief");
    sk_text_add(json, sk_text_string(&belief));
    sk_text_free(&belief);
    return ok;
}

bool sk_replay_page(const sk_scene *scene, const sk_moment *moment, const char *const *hidden,
                    sk_text *out, sk_error *err) {
    const sk_playback *playback = moment->playback;
    sk_text json = {0};
    sk_json_open(&json, NULL, '{');
    sk_pack_scene(&json, "scene", scene);
    add_walls(&json, moment->sight, playback->tolerance);
    sk_json_put_number(&json, "time",
                       isnan(moment->time) ? playback->times.items[0] : moment->time);
    sk_json_open(&json, "hidden", '[');
    for (size_t i = 0; hidden[i]; i++)
        sk_json_put_text(&json, NULL, hidden[i]);
    sk_json_close(&json, ']');
    sk_json_open(&json, "playback", '{');
    add_tracks(&json, playback);
    add_remarks(&json, playback);
    sk_json_open(&json, "segments", '{');
    sk_pack_points(&json, playback->segments.items, playback->segments.count,
                   10 * playback->tolerance);
    sk_json_close(&json, '}');
    bool ok = add_belief(&json, playback, err);
    sk_json_close(&json, '}');
    sk_json_close(&json, '}');
    sk_page page = {.title = scene->title,
                    .body = sk_web_file("replay.html"),
                    .scripts = "data.js view.js scene.js walls.js agents.js controls.js "
                               "playback.js replay.js",
                    .data = &json};
    ok = ok && sk_page_write(&page, out, err);
    sk_text_free(&json);
    return ok;
}

bool sk_gaps_page(const sk_volume *volumes, const sk_scene *scenes, size_t count, sk_point angles,
                  sk_text *out, sk_error *err) {
    sk_text json = {0};
    sk_json_open(&json, NULL, '{');
    SK_JSON_PUT_NUMBERS(&json, "angles", angles.x, angles.y);
    sk_json_open(&json, "gaps", '[');
    for (size_t i = 0; i < count; i++) {
        sk_json_open(&json, NULL, '{');
        sk_pack_scene(&json, "scene", &scenes[i]);
        sk_pack_volume(&json, "volume", &volumes[i]);
        sk_json_close(&json, '}');
    }
    sk_json_close(&json, ']');
    sk_json_close(&json, '}');
    sk_page page = {.title = scenes[0].title,
                    .body = sk_web_file("gaps.html"),
                    .scripts = "data.js view.js scene.js controls.js volume.js gaps.js",
                    .data = &json};
    bool ok = sk_page_write(&page, out, err);
    sk_text_free(&json);
    return ok;
}

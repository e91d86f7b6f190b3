#include "draw/replay.h"

#include "draw/axis.h"
#include "draw/pack.h"
#include "draw/page.h"

/* Packed bytes of data that, as base64 and with the scripts, make a page of just under 2 MB; and
 * what the overlays get however large the rest is. */
#define DATA_BUDGET 1.42e6
#define LEAST_OVERLAY_BUDGET 1.5e5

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

static void add_sight(sk_text *out, const char *key, sk_eyesight sight) {
    sk_json_open(out, key, '{');
    sk_json_put_number(out, "range", sight.range);
    sk_json_put_number(out, "fov", sk_clamp(sight.fov, 0.01, 360));
    sk_json_put_number(out, "rays", sight.rays);
    sk_json_close(out, '}');
}

/* A track has a sight of its own only if that is not its team's first's. */
static void add_tracks(sk_text *out, const sk_playback *playback) {
    sk_eyesight usual[SK_TEAM_COUNT] = {{0}};
    for (size_t i = playback->tracks.count; i-- > 0;)
        usual[playback->tracks.items[i].team] = playback->tracks.items[i].sight;
    sk_pack_field(out, "times", playback->times.items, playback->times.count, sizeof(double), 0,
                  SK_PACK_TIME_STEP);
    sk_json_open(out, "tracks", '[');
    for (size_t i = 0; i < playback->tracks.count; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        sk_json_open(out, NULL, '{');
        sk_json_put_text(out, "team", team_names[track->team]);
        sk_json_put_number(out, "id", (double)track->id);
        sk_json_put_number(out, "count", (double)track->poses.count);
        if (track->name)
            sk_json_put_text(out, "name", track->name);
        if (track->camera)
            sk_json_put_bool(out, "camera", true);
        if (track->sight.range != usual[track->team].range ||
            track->sight.fov != usual[track->team].fov)
            add_sight(out, "sight", track->sight);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
    add_poses(out, playback);
    sk_json_open(out, "sight", '{');
    for (int team = 0; team < SK_TEAM_COUNT; team++)
        add_sight(out, team_names[team], usual[team]);
    sk_json_close(out, '}');
}

static void add_scenery(sk_text *out, const sk_playback *playback) {
    const sk_scenery *scenery = playback->scenery;
    sk_json_put_number(out, "close", playback->close);
    sk_json_open(out, "zones", '[');
    for (size_t i = 0; i < scenery->zones.count; i++) {
        const sk_zone *zone = &scenery->zones.items[i];
        sk_json_open(out, NULL, '{');
        sk_json_put_number(out, "visibility", zone->visibility);
        SK_JSON_PUT_NUMBERS(out, "box", zone->box.min.x, zone->box.min.y, zone->box.max.x,
                            zone->box.max.y);
        sk_pack_points(out, &scenery->corners.items[zone->first], (size_t)zone->count,
                       playback->tolerance);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
    sk_json_open(out, "doors", '[');
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        sk_json_open(out, NULL, '{');
        SK_JSON_PUT_NUMBERS(out, "line", door->a.x, door->a.y, door->b.x, door->b.y);
        sk_json_put_bool(out, "locked", door->key);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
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
        if (!isnan(remark->at.x) && remark->kind < SK_REMARK_STATE) {
            sk_json_put_number(out, "x", round(remark->at.x * per) / per);
            sk_json_put_number(out, "y", round(remark->at.y * per) / per);
        }
        sk_json_put_text(out, "text", remark->text);
        sk_json_close(out, '}');
    }
    sk_json_close(out, ']');
}

/* An overlay as frames of changes: four columns that grow together. */
enum { TIMES, COUNTS, ITEMS, CHANGES, COLUMNS };

typedef struct {
    sk_text columns[COLUMNS];
    sk_pack_column items;
    int *shown, *latest; /* each item's value in hundredths: as written, and as it is now */
} overlay_frames;

static void add_frame(overlay_frames *frames, size_t item_count, double time) {
    size_t count = 0;
    for (size_t i = 0; i < item_count; i++) {
        if (frames->latest[i] == frames->shown[i])
            continue;
        sk_pack_column_add(&frames->items, (double)i);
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
static void fill_frames(overlay_frames *frames, const sk_traced_overlay *overlay, double interval) {
    const sk_value_change *changes = overlay->changes.items;
    double due = -INFINITY;
    sk_json_open(&frames->columns[TIMES], "times", '[');
    sk_json_open(&frames->columns[COUNTS], "counts", '[');
    sk_json_open(&frames->columns[CHANGES], "changes", '[');
    frames->items = sk_pack_column_start(&frames->columns[ITEMS], "items", 1);
    for (size_t next = 0; next < overlay->changes.count;) {
        double time = SK_MAX(changes[next].time, due);
        for (; next < overlay->changes.count && changes[next].time <= time; next++)
            frames->latest[changes[next].item] = (int)lroundf(100 * changes[next].value);
        add_frame(frames, overlay->count, time);
        due = time + interval;
    }
    sk_pack_column_end(&frames->items);
    sk_json_close(&frames->columns[TIMES], ']');
    sk_json_close(&frames->columns[COUNTS], ']');
    sk_json_close(&frames->columns[CHANGES], ']');
}

static bool write_overlay(sk_text *out, const sk_traced_overlay *overlay, double step,
                          double interval, sk_error *err) {
    static const char *const shapes[] = SK_OVERLAY_SHAPES;
    overlay_frames frames = {0};
    bool ok =
        SK_NEW(frames.shown, overlay->count, err) && SK_NEW(frames.latest, overlay->count, err);
    if (ok)
        fill_frames(&frames, overlay, sk_overlay_has_places(overlay->on) ? interval : 0);
    sk_json_open(out, NULL, '{');
    sk_json_put_text(out, "name", overlay->name);
    sk_json_put_text(out, "on", shapes[overlay->on]);
    sk_json_put_number(out, "count", (double)overlay->count);
    sk_json_put_number(out, "side", overlay->side);
    sk_pack_points(out, overlay->points.items, overlay->points.count, step);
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

static bool add_overlays(sk_text *json, const sk_playback *playback, sk_error *err) {
    sk_text all = {0};
    size_t rest, size = 0;
    if (!sk_page_packed_size(json, &rest, err))
        return false;
    double budget = SK_MAX(DATA_BUDGET - (double)rest, LEAST_OVERLAY_BUDGET), interval = 0;
    double duration = sk_playback_end(playback) - playback->times.items[0];
    /* Changes seldom pack tighter than this, so a huge overlay is not even tried whole. */
    for (size_t i = 0; i < playback->overlays.count; i++)
        size += playback->overlays.items[i].changes.count * 2 / 5;
    size = (double)size > budget ? size : 0;
    bool ok = true;
    do {
        if (size > 0)
            interval = SK_MAX(interval, 0.2) * SK_MAX(2 * (double)size / budget - 1, 1.5);
        sk_text_clear(&all);
        for (size_t i = 0; ok && i < playback->overlays.count; i++)
            ok = write_overlay(&all, &playback->overlays.items[i], 10 * playback->tolerance,
                               interval, err);
        ok = ok && sk_page_packed_size(&all, &size, err);
    } while (ok && (double)size > budget && interval < duration);
    sk_json_open(json, "overlays", '[');
    sk_text_add(json, sk_text_string(&all));
    sk_json_close(json, ']');
    sk_text_free(&all);
    return ok;
}

bool sk_replay_page(const sk_scene *scene, const sk_moment *moment, const char *const *hidden,
                    const char *note, sk_text *out, sk_error *err) {
    const sk_playback *playback = moment->playback;
    sk_text json = {0};
    sk_json_open(&json, NULL, '{');
    sk_json_put_text(&json, "note", note);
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
    add_scenery(&json, playback);
    bool ok = add_overlays(&json, playback, err);
    sk_json_close(&json, '}');
    sk_json_close(&json, '}');
    sk_page page = {.title = scene->title,
                    .body = sk_web_file("replay.html"),
                    .scripts = "data.js keys.js view.js scene.js walls.js agents.js controls.js "
                               "zones.js minds.js playback.js replay.js",
                    .data = &json};
    ok = ok && sk_page_write(&page, out, err);
    sk_text_free(&json);
    return ok;
}

bool sk_gaps_page(const sk_volume *volumes, const sk_scene *scenes, size_t count, sk_point angles,
                  const char *note, sk_text *out, sk_error *err) {
    sk_text json = {0};
    sk_json_open(&json, NULL, '{');
    sk_json_put_text(&json, "note", note);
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
    sk_page page = {
        .title = scenes[0].title,
        .body = sk_web_file("gaps.html"),
        .scripts = "data.js keys.js view.js scene.js controls.js volume.js gap-views.js gaps.js",
        .data = &json};
    bool ok = sk_page_write(&page, out, err);
    sk_text_free(&json);
    return ok;
}

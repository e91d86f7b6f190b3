/* Private: the pages that move: an episode's replay, and path gaps in 3D. Each appends a whole HTML
 * file. Its `note` says what it leaves out. */
#ifndef SK_DRAW_REPLAY_H
#define SK_DRAW_REPLAY_H

#include "draw/moment.h"
#include "draw/volume.h"

/* `scene` holds what stands still, and the replay opens at the moment's time, if it has one.
 * `hidden` lists the layers that start switched off, and ends with NULL. Where the file would pass
 * 2 MB, overlays are sampled less often; tracks are never thinned. */
bool sk_replay_page(const sk_scene *scene, const sk_moment *moment, const char *const *hidden,
                    const char *note, sk_text *out, sk_error *err);

/* Each volume goes with the scene of the same index. `angles` are as for sk_volumes_draw. */
bool sk_gaps_page(const sk_volume *volumes, const sk_scene *scenes, size_t count, sk_point angles,
                  const char *note, sk_text *out, sk_error *err);

#endif

/* Private: one scene's layers, drawn into a box of a picture. */
#ifndef SK_DRAW_PANEL_H
#define SK_DRAW_PANEL_H

#include "draw/scene.h"

/* The middle of the scene's view lands in the middle of the box, at `zoom` pixels a map unit. */
void sk_panel_draw(sk_picture *picture, const sk_scene *scene, sk_box box, double zoom);

#endif

/* Private to sight: cutting a view down to a cone and a range. */
#ifndef SK_SIGHT_LIMITS_H
#define SK_SIGHT_LIMITS_H

#include "sight/expand.h"

typedef SK_VEC(sk_window) sk_view_windows;

/* Keeps the parts of the windows that are in a cone narrower than 360 degrees, in order from its
 * right side. */
bool sk_windows_limit(sk_view_windows *windows, const sk_eye *eye, sk_view view, sk_error *err);

/* Makes the isovist the part of an outline, star-shaped about the eye, that is within range. */
bool sk_outline_limit(sk_isovist *isovist, const sk_outline *whole, sk_point eye, double range,
                      sk_error *err);

#endif

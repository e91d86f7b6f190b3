/* The strategies and measures that come with skulk. */
#ifndef SK_STRATEGIES_LIST_H
#define SK_STRATEGIES_LIST_H

#include "sim/settings.h"

extern const sk_catalog sk_built_in;

#endif

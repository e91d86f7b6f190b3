/* A stage's episodes as a study, for summaries and charts. */
#ifndef SK_CLI_STUDY_H
#define SK_CLI_STUDY_H

#include "cli/stage.h"
#include "stats/study.h"

/* As sk_study_build, on the maps that the stage works on. Having no episodes is an error. */
bool sk_stage_study(sk_stage *stage, const sk_study_options *options, sk_study *study,
                    sk_error *err);

#endif

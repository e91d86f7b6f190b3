#include "cli/stage.h"

static bool begin(sk_stage *stage, sk_error *err) {
    (void)err;
    stage->adds_input = !stage->table && !stage->output;
    return true;
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "tablecat", .summary = "merge and convert datasets", .begin = begin};
    return sk_tool_main(&tool, NULL, argc, argv);
}

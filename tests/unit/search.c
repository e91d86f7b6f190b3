/* Small scenes that pin the rules of the search, with answers worked out by hand.
 *
 * All are in a corridor 64 long, whose segment i runs from x = 2i to 2i + 2. So L is 2 and D is 62.
 */
#include "strategies/common/least.h"
#include "support/check.h"
#include "support/scene.h"

enum { SEGMENTS = 32 };

static float belief[SEGMENTS];

static test_scene corridor(void) {
    test_scene scene = scene_room(64, 4);
    scene_add_road(&scene, (sk_point){0, 2}, (sk_point){64, 2});
    return scene;
}

static void read_belief(const test_scene *scene) {
    CHECK(sk_episode_read_overlay(scene->episode, "belief", belief));
}

/* Guard 0 stands at x = 20 and sees a hider run past x = 21.5 toward +x; then it is gone. The next
 * step is the search's first, at 0.02 s, and its seed is segment 11. */
static test_scene escape(const char *changes, const sk_point *second_guard, double heading) {
    test_scene scene = corridor();
    scene_add_agent(&scene, SK_GUARDS, (sk_point){20, 2}, 0);
    if (second_guard)
        scene_add_agent(&scene, SK_GUARDS, *second_guard, heading);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){21.5, 2}, 0);
    scene_start(&scene, changes, NULL);
    CHECK(scene_agent(&scene, SK_HIDERS, 0)->seen);
    CHECK(sk_episode_place(scene.episode, SK_HIDERS, 0, (sk_point){0, 0}, 0));
    return scene;
}

static void hold_guards(test_scene *scene) {
    for (int id = 0; sk_episode_take_over(scene->episode, SK_GUARDS, id); id++)
        continue;
}

static void the_seed_is_the_nearest_segment_ahead(void) {
    test_scene scene = escape("hide=still sight=1.6 regrow=0", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 1);
    CHECK(!sk_episode_read_overlay(scene.episode, "belief", belief)); /* it rests in the chase */
    scene_step(&scene, 1);
    read_belief(&scene);
    for (int i = 0; i < SEGMENTS; i++) /* 10 is nearer, but behind */
        CHECK_EQUAL(belief[i], i == 11);
    scene_free(&scene);
}

static void the_wave_runs_at_the_hiders_speed_and_decays(void) {
    test_scene scene = escape("hide=still sight=1.6 regrow=0", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 1);
    for (int tick = 0; tick < 300; tick++) {
        scene_step(&scene, 1);
        read_belief(&scene);
        for (int hops = 0; 11 + hops < SEGMENTS; hops++) {
            double lead = tick * 0.02 - hops * 2.0 / 6; /* exact times do not round up hop by hop */
            if (fabs(lead) > 1e-9)
                CHECK_NEAR(belief[11 + hops], lead > 0 ? pow(1 - 1.5 * 2 / 62, hops) : 0, 1e-6);
        }
    }
    scene_free(&scene);
}

static void the_wave_does_not_pass_a_watching_guard(void) {
    /* The second guard looks across the corridor at all of segment 15, and at no other. */
    test_scene scene = escape("hide=still sight=2.5 regrow=0", &(sk_point){31, 0.5}, 90);
    hold_guards(&scene);
    scene_step(&scene, 500);
    read_belief(&scene);
    CHECK_NEAR(belief[14], pow(1 - 1.5 * 2 / 62, 3), 1e-6);
    for (int i = 15; i < SEGMENTS; i++)
        CHECK_EQUAL(belief[i], 0);
    scene_free(&scene);
}

static void regrowth_spreads_one_segment_a_tick(void) {
    test_scene scene = escape("hide=still sight=1.6", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 1 + 3);
    read_belief(&scene);
    CHECK_EQUAL(belief[11], 1);
    for (int hops = 1; hops <= 5; hops++)
        CHECK_NEAR(belief[11 + hops], fmax(4 - hops, 0) * 0.004 * 0.02, 1e-9);
    scene_free(&scene);
}

static void one_step_of_diffusion(void) {
    test_scene scene = escape("search=diffuse hide=still sight=1.6", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 2);
    read_belief(&scene);
    for (int i = 0; i < SEGMENTS; i++) /* 0.9 and 0.1 * 1/2, divided by 0.9 */
        CHECK_NEAR(belief[i], i == 11 ? 1 : abs(i - 11) == 1 ? 0.05 / 0.9 : 0, 1e-7);
    scene_free(&scene);

    scene = escape("search=diffuse hide=still sight=1.6 tick=0.04", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 2);
    read_belief(&scene);
    CHECK_NEAR(belief[12], 0.19 / 2 / 0.81, 1e-7);
    scene_free(&scene);
}

static void a_belief_all_seen_refills(void) {
    test_scene scene = escape("search=diffuse hide=still sight=4", NULL, 0);
    hold_guards(&scene);
    scene_step(&scene, 2);
    read_belief(&scene);
    for (int i = 0; i < SEGMENTS; i++)
        CHECK_EQUAL(belief[i], i != 10 && i != 11);
    scene_free(&scene);
}

/* With no hider the belief starts at 1 everywhere. Guards at x = 22 and 27 see only what they
 * touch, which is segment 13. */
static void choose_in_corridor(const char *changes, double first_goal, double second_goal) {
    test_scene scene = corridor();
    scene_add_agent(&scene, SK_GUARDS, (sk_point){22, 2}, 0);
    scene_add_agent(&scene, SK_GUARDS, (sk_point){27, 2}, 0);
    scene_start(&scene, changes, NULL);
    scene_step(&scene, 1);
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 0)->goal.x, first_goal);
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 1)->goal.x, second_goal);
    scene_free(&scene);
}

static void the_choice_by_equation_2(void) {
    /* The first has only distance to go by, and 21 ties with 23. The second gains 1 and pays 0.8
     * for each step away from 21. */
    choose_in_corridor("sight=0", 21, 63);
    choose_in_corridor("sight=0 w-apart=0.7", 21, 29);
    choose_in_corridor("sight=0 w-apart=0", 21, 25);
    choose_in_corridor("sight=0 w-dist=-1 w-apart=0", 63, 63);
    /* The first now keeps away from 27, and the second from 22. */
    choose_in_corridor("sight=0 apart=guards", 1, 63);
}

static void routes_keep_apart_from_the_whole_way(void) {
    /* Guard 0 heads from 23 for 63. Guard 1 is made to seek company, and so joins the route at its
     * start; the segment there is seen, so it takes the one before. */
    test_scene scene = corridor();
    scene_add_agent(&scene, SK_GUARDS, (sk_point){23, 2}, 0);
    scene_add_agent(&scene, SK_GUARDS, (sk_point){3, 2}, 0);
    scene_start(&scene, "sight=0 apart=routes w-apart=-1", NULL);
    CHECK(sk_squad_go(sk_episode_take_over(scene.episode, SK_GUARDS, 0), 0, (sk_point){63, 2}));
    scene_step(&scene, 1);
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 1)->goal.x, 21);
    scene_free(&scene);
}

static void the_nearest_guard_checks_the_last_known_place(void) {
    test_scene scene = escape("hide=still sight=1.6", &(sk_point){40, 2}, 0);
    scene_step(&scene, 2);
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 0)->goal.x, 21.5);
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 1)->goal.x, 23); /* the only one above 0.1 */
    scene_free(&scene);
}

static void a_missed_look_leaves_its_share_once_a_glance(void) {
    test_scene scene = corridor();
    scene_add_agent(&scene, SK_GUARDS, (sk_point){31, 0.5}, 90);
    scene_start(&scene, "sight=2.5 miss=0.5 regrow=0", NULL);
    hold_guards(&scene);
    for (int glances = 1; glances <= 3; glances++) {
        scene_step(&scene, 25);
        read_belief(&scene);
        CHECK_EQUAL(belief[15], pow(0.5, glances));
    }
    scene_free(&scene);
}

static void the_least_of_changing_rows_is_that_of_a_plain_loop(void) {
    enum { MOST = 13, COLUMNS = 16 };
    sk_random random = sk_random_make(1, 0, "rows");
    for (int members = 1; members <= MOST; members++) {
        double rows[MOST][COLUMNS];
        bool given[MOST] = {false};
        sk_arena arena = {0};
        sk_least least;
        sk_least_init(&least, members, COLUMNS, &arena);
        for (int change = 0; change < 300; change++) {
            int member = sk_random_below(&random, members);
            sk_least_set(&least, member, NULL);
            for (int column = 0; column < COLUMNS; column++)
                rows[member][column] = sk_random_unit(&random);
            given[member] = sk_random_below(&random, 3);
            sk_least_set(&least, member, given[member] ? rows[member] : NULL);
            if (sk_random_below(&random, 2))
                continue;
            const double *row = sk_least_row(&least);
            for (int column = 0; column < COLUMNS; column++) {
                double plain = 1;
                for (int i = 0; i < members; i++)
                    plain = given[i] ? fmin(plain, rows[i][column]) : plain;
                CHECK_EQUAL(row ? row[column] : 1, plain);
            }
        }
        sk_arena_free(&arena);
    }
}

int main(void) {
    RUN(the_seed_is_the_nearest_segment_ahead);
    RUN(the_wave_runs_at_the_hiders_speed_and_decays);
    RUN(the_wave_does_not_pass_a_watching_guard);
    RUN(regrowth_spreads_one_segment_a_tick);
    RUN(one_step_of_diffusion);
    RUN(a_belief_all_seen_refills);
    RUN(the_choice_by_equation_2);
    RUN(routes_keep_apart_from_the_whole_way);
    RUN(the_nearest_guard_checks_the_last_known_place);
    RUN(a_missed_look_leaves_its_share_once_a_glance);
    RUN(the_least_of_changing_rows_is_that_of_a_plain_loop);
    return check_finish();
}

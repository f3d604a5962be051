// Variants, states and shared tokens.
#include <string.h>

#include "rig.h"

static arbory_tree fighter(void) {
    MUST(arbory_load_export(the.crowd, path_of("squad")));
    return tree_named(the.crowd, "fighter");
}

static size_t running_count(arbory_agent agent, arbory_tree tree) {
    arbory_list running;
    MUST(arbory_running_nodes(the.crowd, agent, tree, &running));
    return running.count;
}

static void a_variant_has_constants_that_can_be_overridden(void) {
    arbory_tree base = fighter();
    arbory_agent brute = spawn(tree_named(the.crowd, "brute"), NULL);
    arbory_tree variant;
    MUST(arbory_tree_variant(the.crowd, brute, base, &variant));
    CHECK(variant.id == 12);
    MUST(arbory_tree_variant(the.crowd, spawn(base, NULL), base, &variant));
    CHECK(variant.id == 0);

    arbory_key swing = key_named(the.crowd, "swing", ARBORY_TYPE_FLOAT);
    arbory_value slow = arbory_float_value(5);
    MUST(arbory_set(the.crowd, brute, swing, &slow));
    CHECK(value_of(brute, "swing", ARBORY_TYPE_FLOAT).as.real == 5);
    MUST(arbory_clear_override(the.crowd, brute, swing));
    CHECK(value_of(brute, "swing", ARBORY_TYPE_FLOAT).as.real == 2);
    REFUSED(arbory_clear_override(the.crowd, the.agent, swing), NOT_FOUND, "`swing`");
}

static void fighters_change_state_and_take_turns(void) {
    enum { WAITING = 3, SWINGING = 4 };
    arbory_tree base = fighter();
    arbory_agent first = spawn(base, NULL);
    arbory_agent second = spawn(base, NULL);
    const char *state;
    MUST(arbory_tree_state(the.crowd, first, base, &state));
    CHECK(state == NULL);
    MUST(arbory_broadcast(the.crowd, "horn", NULL));
    MUST(arbory_tick(the.crowd, 1));
    MUST(arbory_tick(the.crowd, 1));
    MUST(arbory_tree_state(the.crowd, second, base, &state));
    CHECK(state != NULL && strcmp(state, "fight") == 0);
    CHECK(running_count(first, base) == SWINGING && running_count(second, base) == WAITING);
    MUST(arbory_tick(the.crowd, 1));
    MUST(arbory_tick(the.crowd, 1));
    CHECK(running_count(second, base) == SWINGING);
}

void test_squad(void) {
    run(a_variant_has_constants_that_can_be_overridden);
    run(fighters_change_state_and_take_turns);
}

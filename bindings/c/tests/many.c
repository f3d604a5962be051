// Nodes that are called for many agents at once, and keys that are read and written in bulk.
#include "rig.h"

enum { AGENTS = 300 };

typedef struct {
    body body;
    arbory_entity target;
    int64_t result;
} member;

static member members[AGENTS];
static arbory_agent agents[AGENTS];
static size_t probe_calls;
static const arbory_calls *kept;

static void spawn_members(arbory_tree tree) {
    MUST(arbory_despawn(the.crowd, the.agent));
    for (size_t i = 0; i < AGENTS; i++) {
        members[i] = (member){.target = i};
        agents[i] = spawn(tree, &members[i].body);
    }
}

static void every_third_is_not_ready(const arbory_calls *calls) {
    for (size_t i = 0; i < calls->count; i++) {
        const member *own = calls->contexts[i];
        calls->results[i] = own->target % 3 ? ARBORY_SUCCESS : ARBORY_FAILURE;
    }
}

// Succeeds on its second tick, and gives its target plus its ticks.
static void probe(const arbory_calls *calls) {
    probe_state *states = calls->states;
    arbory_value values[ARBORY_MAX_CALLS];
    probe_calls++;
    kept = calls;
    MUST(arbory_calls_get(calls, TARGET, ARBORY_TYPE_ENTITY, values));
    for (size_t i = 0; i < calls->count; i++) {
        const member *own = calls->contexts[i];
        CHECK(values[i].as.entity == own->target && states[i].target == own->target);
        CHECK(calls->agents[i].id == agents[own->target].id && calls->dts[i] == 0.25F);
        values[i] = arbory_int_value((int64_t)own->target + ++states[i].ticks);
        calls->results[i] = states[i].ticks == 2 ? ARBORY_SUCCESS : ARBORY_RUNNING;
        if (own->body.gives == ARBORY_FAILURE) {
            MUST(arbory_calls_fail(calls, i, "it slipped"));
        }
    }
    MUST(arbory_calls_set(calls, RESULT, values));
}

static void echo(const arbory_calls *calls) {
    const arbory_type *types = calls->data;
    arbory_value values[ARBORY_MAX_CALLS];
    for (size_t slot = 0; slot < ECHOED; slot++) {
        MUST(arbory_calls_get(calls, slot, types[slot], values));
        MUST(arbory_calls_set(calls, ECHOED + slot, values));
    }
    for (size_t i = 0; i < calls->count; i++) {
        calls->results[i] = ARBORY_SUCCESS;
    }
}

static void set_targets(void) {
    arbory_key target = key_named(the.crowd, "target", ARBORY_TYPE_ENTITY);
    MUST(arbory_set_many(the.crowd, agents, AGENTS, target, &members[0].target, sizeof(member)));
}

static void each_agent_has_its_own_state_inputs_and_result(void) {
    spawn_members(the.probe);
    set_targets();
    MUST(arbory_tick(the.crowd, 0.25));
    CHECK(probe_calls == 2);
    members[7].body.gives = ARBORY_FAILURE;
    REFUSED(arbory_tick(the.crowd, 0.25), NODE, "`Probe` failed in agent #7: it slipped");
    arbory_key result = key_named(the.crowd, "result", ARBORY_TYPE_INT);
    MUST(arbory_get_many(the.crowd, agents, AGENTS, result, &members[0].result, sizeof(member)));
    for (size_t i = 0; i < AGENTS; i++) {
        CHECK(members[i].result == (i % 3 ? (int64_t)i + 2 : 0));
        LOGGED(&members[i].body, i == 7 ? "enter failed" : i % 3 ? "enter succeeded" : "");
    }
    REFUSED(arbory_calls_fail(kept, 0, NULL), STALE, "the call is over");
}

static void strings_and_bools_go_through_in_bulk(void) {
    static const char *const words[] = {"雪", "", "sun"};
    static arbory_string texts[AGENTS];
    static bool flags[AGENTS];
    spawn_members(the.echo);
    for (size_t i = 0; i < AGENTS; i++) {
        texts[i] = (arbory_string){words[i % 3], strlen(words[i % 3])};
        flags[i] = i % 2;
    }
    arbory_key text = key_named(the.crowd, "text", ARBORY_TYPE_STRING);
    arbory_key flag = key_named(the.crowd, "flag", ARBORY_TYPE_BOOL);
    MUST(arbory_set_many(the.crowd, agents, AGENTS, text, texts, sizeof texts[0]));
    MUST(arbory_set_many(the.crowd, agents, AGENTS, flag, flags, sizeof flags[0]));
    MUST(arbory_tick(the.crowd, 0.25));
    text = key_named(the.crowd, "text_out", ARBORY_TYPE_STRING);
    flag = key_named(the.crowd, "flag_out", ARBORY_TYPE_BOOL);
    MUST(arbory_get_many(the.crowd, agents, AGENTS, flag, flags, sizeof flags[0]));
    memset(texts, 0, sizeof texts);
    MUST(arbory_get_many(the.crowd, agents, AGENTS, text, texts, sizeof texts[0]));
    for (size_t i = 0; i < AGENTS; i++) {
        CHECK(strcmp(texts[i].text, words[i % 3]) == 0 && flags[i] == (i % 2 && i % 3));
    }
    REFUSED(arbory_set_many(the.crowd, agents, AGENTS, text, texts, 4), INVALID, "stride");
    REFUSED(arbory_get_many(the.crowd, agents, AGENTS, flag, NULL, 1), NULL, "`values`");
    REFUSED(arbory_get_many(the.crowd, &the.agent, 1, flag, flags, 1), STALE, "agent");
}

static void a_node_of_the_first_release_has_no_many(void) {
    arbory_node node = {.name = "Old", .sort = ARBORY_INSTANT, .many = echo};
    size_t old_size = offsetof(arbory_node, many);
    REFUSED(arbory_add_node_sized(the.crowd, &node, old_size, 0), INVALID, "must have `execute`");
    MUST(arbory_add_node(the.crowd, &node));
}

void test_many(void) {
    echo_many = echo;
    ready_many = every_third_is_not_ready;
    probe_many = probe;
    run(each_agent_has_its_own_state_inputs_and_result);
    run(strings_and_bools_go_through_in_bulk);
    run(a_node_of_the_first_release_has_no_many);
    echo_many = ready_many = probe_many = NULL;
}

// The crowd's log.
#include "rig.h"

typedef struct {
    int count;
    char last[512];
} diary;

static void write_down(const char *message, void *data) {
    diary *into = data;
    into->count++;
    (void)snprintf(into->last, sizeof into->last, "%s", message);
}

static void a_message_comes_once_and_fails_no_call(void) {
    diary heard = {0};
    MUST(arbory_set_log(the.crowd, write_down, &heard));
    MUST(arbory_send(the.crowd, the.agent, "alram", NULL));
    CHECK(heard.count == 1 && strstr(heard.last, "did you mean `alarm`"));
    MUST(arbory_send(the.crowd, the.agent, "alram", NULL));
    MUST(arbory_tick(the.crowd, 1));
    CHECK(heard.count == 1);

    // test.sh looks for this one.
    MUST(arbory_set_log(the.crowd, NULL, NULL));
    MUST(arbory_send(the.crowd, the.agent, "said_to_stderr", NULL));
    CHECK(heard.count == 1);
    REFUSED(arbory_set_log((arbory_crowd){0}, write_down, NULL), NULL, "crowd");
}

static void a_full_queue_and_a_lack_of_entities_are_only_logged(void) {
    diary heard = {0};
    MUST(arbory_set_log(the.crowd, write_down, &heard));
    arbory_agent listener = spawn(the.listener, NULL);
    arbory_value where = arbory_vec2_value((arbory_vec2){1, 0});
    for (int sent = 0; sent < 100; sent++) {
        MUST(arbory_send(the.crowd, listener, "alarm", &where));
    }
    MUST(arbory_tick(the.crowd, 0.25));
    CHECK(heard.count == 1 && strstr(heard.last, "the oldest were dropped"));

    MUST(arbory_despawn(the.crowd, listener));
    MUST(arbory_load_export(the.crowd, path_of("remade")));
    spawn(tree_named(the.crowd, "listener"), NULL);
    MUST(arbory_tick(the.crowd, 0.25));
    CHECK(heard.count == 2 && strstr(heard.last, "arbory_set_self"));
}

static void start_twice(const arbory_call *call) {
    MUST(arbory_call_change(call, ARBORY_START, the.probe, (arbory_tree){0}));
}

static void a_refused_change_is_logged_and_fails_the_tick(void) {
    diary heard = {0};
    MUST(arbory_set_log(the.crowd, write_down, &heard));
    the.body.in_execute = start_twice;
    REFUSED(arbory_tick(the.crowd, 1), NODE, "already runs");
    CHECK(heard.count == 1 && strstr(heard.last, "already runs"));
}

static arbory_crowd other;

static void meddle(const char *message, void *data) {
    REFUSED(arbory_tick(the.crowd, 1), BUSY, "in use");
    REFUSED(arbory_set_log(the.crowd, NULL, NULL), BUSY, "in use");
    REFUSED(arbory_destroy(the.crowd), BUSY, "in use");
    MUST(arbory_broadcast(other, "from_a_callback", NULL));
    write_down(message, data);
}

static void a_callback_may_use_only_other_crowds(void) {
    diary heard = {0};
    diary heard_by_other = {0};
    other = crowd_with_nodes();
    MUST(arbory_load_export(other, path_of("tests")));
    MUST(arbory_set_log(other, write_down, &heard_by_other));
    MUST(arbory_set_log(the.crowd, meddle, &heard));
    the.body.in_execute = start_twice;
    REFUSED(arbory_tick(the.crowd, 1), NODE, "already runs");
    CHECK(heard.count == 1 && strstr(heard.last, "already runs"));
    CHECK(heard_by_other.count == 1 && strstr(heard_by_other.last, "from_a_callback"));
    MUST(arbory_destroy(other));
}

void test_log(void) {
    run(a_message_comes_once_and_fails_no_call);
    run(a_full_queue_and_a_lack_of_entities_are_only_logged);
    run(a_refused_change_is_logged_and_fails_the_tick);
    run(a_callback_may_use_only_other_crowds);
}

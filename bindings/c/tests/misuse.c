// Each mistake gives its code and a message, and leaves the crowd working.
#include <math.h>
#include <pthread.h>

#include "rig.h"

static arbory_key result_key(void) { return key_named(the.crowd, "result", ARBORY_TYPE_INT); }

static void nulls(void) {
    arbory_crowd crowd = the.crowd;
    arbory_agent agent = the.agent;
    arbory_value value = arbory_int_value(1);
    arbory_type type;
    arbory_key key;
    size_t count;
    REFUSED(arbory_tick((arbory_crowd){0}, 1), NULL, "`crowd` is null");
    REFUSED(arbory_destroy((arbory_crowd){0}), NULL, "`crowd`");
    REFUSED(arbory_despawn(crowd, (arbory_agent){0}), NULL, "`agent`");
    REFUSED(arbory_join(crowd, agent, (arbory_group){0}), NULL, "`group`");
    REFUSED(arbory_get(crowd, agent, (arbory_key){0}, &value), NULL, "`key`");
    REFUSED(arbory_spawn(crowd, &(arbory_tree){0}, 1, NULL, &agent), NULL, "`tree`");

    REFUSED(arbory_create(0, NULL), NULL, "`crowd`");
    REFUSED(arbory_add_node(crowd, NULL), NULL, "`node`");
    REFUSED(arbory_add_node(crowd, &(arbory_node){0}), NULL, "`name`");
    REFUSED(arbory_add_enum(crowd, "E", NULL, 1, &type), NULL, "`members`");
    REFUSED(arbory_add_enum(crowd, "E", &(const char *){NULL}, 1, &type), NULL, "`member`");
    REFUSED(arbory_write_declarations(crowd, NULL), NULL, "`path`");
    REFUSED(arbory_load_export(crowd, NULL), NULL, "`folder`");
    REFUSED(arbory_load_export_files(crowd, NULL, 1), NULL, "`files`");
    REFUSED(arbory_load_export_files(crowd, &(arbory_file){"a", NULL, 1}, 1), NULL, "`data`");
    REFUSED(arbory_find_tree(crowd, "probe", NULL), NULL, "`tree`");
    REFUSED(arbory_find_key(crowd, NULL, ARBORY_TYPE_INT, &key), NULL, "`name`");
    REFUSED(arbory_spawn(crowd, NULL, 1, NULL, &agent), NULL, "`trees`");
    REFUSED(arbory_spawn(crowd, &the.probe, 1, NULL, NULL), NULL, "`agent`");
    REFUSED(arbory_list_agents(crowd, NULL, &count), NULL, "`agents`");
    REFUSED(arbory_tree_status(crowd, agent, the.probe, NULL), NULL, "`status`");
    REFUSED(arbory_running_nodes(crowd, agent, the.probe, NULL), NULL, "`labels`");
    REFUSED(arbory_get(crowd, agent, result_key(), NULL), NULL, "`value`");
    REFUSED(arbory_set(crowd, agent, result_key(), NULL), NULL, "`value`");
    REFUSED(arbory_send(crowd, agent, NULL, NULL), NULL, "`event`");
    REFUSED(arbory_spawn_group(crowd, NULL), NULL, "`group`");
    REFUSED(arbory_save(crowd, NULL), NULL, "`save`");
    REFUSED(arbory_load(crowd, NULL, 1, NULL, NULL), NULL, "`save`");
    REFUSED(arbory_state_hash(crowd, NULL), NULL, "`hash`");
    REFUSED(arbory_is_paused(crowd, NULL), NULL, "`paused`");
    REFUSED(arbory_call_get(NULL, 0, ARBORY_TYPE_INT, &value), NULL, "`call`");

    const arbory_agent *agents;
    MUST(arbory_list_agents(crowd, &agents, &count));
    CHECK(count == 1);
}

static const arbory_call *kept;

static void keep_the_call(const arbory_call *call) { kept = call; }

static void stale_handles(void) {
    arbory_crowd gone = crowd_with_nodes();
    MUST(arbory_load_export(gone, path_of("tests")));
    arbory_key foreign = key_named(gone, "result", ARBORY_TYPE_INT);
    MUST(arbory_destroy(gone));
    arbory_crowd heir = crowd_with_nodes();
    CHECK(heir.id % ARBORY_MAX_CROWDS == gone.id % ARBORY_MAX_CROWDS);
    REFUSED(arbory_tick(gone, 1), STALE, "destroyed");
    REFUSED(arbory_destroy(gone), STALE, "destroyed");
    REFUSED(arbory_tick((arbory_crowd){UINT64_MAX}, 1), STALE, "never made");
    MUST(arbory_destroy(heir));
    key_named(the.crowd, "target", ARBORY_TYPE_ENTITY);
    REFUSED(arbory_set_int(the.crowd, the.agent, foreign, 1), STALE, "another crowd");

    arbory_agent dead = spawn(the.listener, NULL);
    MUST(arbory_despawn(the.crowd, dead));
    CHECK((uint32_t)spawn(the.listener, NULL).id == (uint32_t)dead.id);
    REFUSED(arbory_despawn(the.crowd, dead), STALE, "despawned");
    REFUSED(arbory_tick_agent(the.crowd, dead, NULL), STALE, "despawned");
    REFUSED(arbory_set_int(the.crowd, dead, result_key(), 1), STALE, "despawned");
    REFUSED(arbory_set_context(the.crowd, (arbory_agent){UINT64_MAX}, NULL), STALE, "despawned");

    arbory_group disbanded;
    arbory_group next;
    MUST(arbory_spawn_group(the.crowd, &disbanded));
    MUST(arbory_despawn_group(the.crowd, disbanded));
    MUST(arbory_spawn_group(the.crowd, &next));
    REFUSED(arbory_join(the.crowd, the.agent, disbanded), STALE, "group");

    the.body.in_execute = keep_the_call;
    MUST(arbory_tick(the.crowd, 1));
    REFUSED(arbory_call_set_int(kept, RESULT, 1), STALE, "the call is over");
    CHECK(arbory_call_get_entity(kept, TARGET) == 0);
}

static void wrong_types(void) {
    static const char *const reordered[] = {"very_angry", "calm"};
    arbory_crowd crowd = the.crowd;
    arbory_agent echo = spawn(the.echo, NULL);
    arbory_key key;
    arbory_type other_mood;
    MUST(arbory_add_enum(crowd, "Mood", reordered, 2, &other_mood));
    REFUSED(arbory_find_key(crowd, "result", ARBORY_TYPE_FLOAT, &key), WRONG_TYPE,
            "int, not float");
    REFUSED(arbory_find_key(crowd, "mood", other_mood, &key), WRONG_TYPE,
            "Mood calm very_angry, not");
    REFUSED(arbory_find_key(crowd, "result", 77, &key), INVALID, "not a type");
    REFUSED(arbory_set_float(crowd, the.agent, result_key(), 1), WRONG_TYPE,
            "`result` has type int");

    arbory_key mood = key_named(crowd, "mood", the.mood);
    arbory_value value = arbory_member_value(other_mood, 0);
    REFUSED(arbory_set(crowd, echo, mood, &value), WRONG_TYPE, "not enum Mood very_angry calm");
    value = arbory_member_value(the.mood, 2);
    REFUSED(arbory_set(crowd, echo, mood, &value), INVALID, "no member 2");
    value = arbory_string_value("clam");
    REFUSED(arbory_set(crowd, echo, mood, &value), NOT_FOUND, "`clam` is not a member");
    REFUSED(arbory_send(crowd, echo, "alarm", &value), WRONG_TYPE, "vec2, not string");

    arbory_key words = key_named(crowd, "words", ARBORY_TYPE_LIST + ARBORY_TYPE_STRING);
    arbory_value list = arbory_list_value(ARBORY_TYPE_STRING, &list, 1);
    REFUSED(arbory_set(crowd, echo, words, &list), WRONG_TYPE, "cannot hold list of string");
    list.as.list.count = SIZE_MAX;
    REFUSED(arbory_set(crowd, echo, words, &list), INVALID, "cannot have");
    value = arbory_string_value("\xff");
    REFUSED(arbory_set(crowd, echo, words, &value), INVALID, "not UTF-8");
}

static void wrong_names_times_and_files(void) {
    arbory_crowd crowd = the.crowd;
    arbory_tree tree = {99};
    arbory_agent agent;
    arbory_key key;
    arbory_bytes save;
    arbory_value value;
    REFUSED(arbory_spawn(crowd, &tree, 1, NULL, &agent), NOT_FOUND, "no tree `99`");
    REFUSED(arbory_find_tree(crowd, "prob", &tree), NOT_FOUND, "`prob`");
    REFUSED(arbory_find_key(crowd, "reslut", ARBORY_TYPE_INT, &key), NOT_FOUND, "`reslut`");
    REFUSED(arbory_get_global(crowd, result_key(), &value), NOT_FOUND, "global scope");
    REFUSED(arbory_restore(crowd, 1), NOT_FOUND, "no snapshot 1");
    REFUSED(arbory_change(crowd, the.agent, 0, tree, tree), INVALID, "kind of change");
    REFUSED(arbory_change(crowd, the.agent, ARBORY_START, the.probe, tree), NOT_ALLOWED, "already");
    REFUSED(arbory_set_tick_every(crowd, the.agent, 0), INVALID, "tick rate");
    REFUSED(arbory_tick(crowd, -1), INVALID, "-1 seconds");
    REFUSED(arbory_begin_frame(crowd, (double)NAN), INVALID, "NaN seconds");
    REFUSED(arbory_tick_agent(crowd, the.agent, NULL), NOT_ALLOWED, "no frame");
    MUST(arbory_begin_frame(crowd, 1));
    REFUSED(arbory_save(crowd, &save), NOT_ALLOWED, "a frame is under way");
    MUST(arbory_end_frame(crowd));
    MUST(arbory_save(crowd, &save));
    REFUSED(arbory_load(crowd, save.data, save.size - 1, NULL, NULL), BAD_DATA, "damaged");
    REFUSED(arbory_load_export(crowd, path_of("nowhere")), IO, "nowhere");
    REFUSED(arbory_write_declarations(crowd, path_of("nowhere/nodes.bt.kdl")), IO, "nowhere");
    MUST(arbory_tick(crowd, 1));

    MUST(arbory_create(0, &crowd));
    REFUSED(arbory_load_export(crowd, path_of("tests")), MISMATCH, "add the node before loading");
    MUST(arbory_destroy(crowd));
}

static arbory_status succeed(const arbory_call *call) {
    return call ? ARBORY_SUCCESS : ARBORY_FAILURE;
}

static void bad_nodes(void) {
    const arbory_node good = {.name = "New", .sort = ARBORY_ACTION, .execute = succeed};
    arbory_parameter parameters[] = {{.name = "a", .type = ARBORY_TYPE_INT},
                                     {.name = "a", .type = ARBORY_TYPE_INT}};
    size_t offset = 1;
    arbory_node node;
#define BAD(change, error, words) \
    (node = good, change,         \
     refused(arbory_add_node(the.crowd, &node), ARBORY_ERROR_##error, words, __FILE__, __LINE__))
#define WITH(count) (node.parameters = parameters, node.parameter_count = (count))
    BAD(node.name = "Probe", INVALID, "already");
    BAD(node.name = "", INVALID, "empty");
    BAD(node.sort = 0, INVALID, "unknown sort");
    BAD(node.execute = NULL, INVALID, "must have `execute`");
    BAD(node.sort = ARBORY_CONDITION, INVALID, "must have `check`");
    BAD(node.kinds = "ai spell", INVALID, "`spell`");
    BAD(node.state_size = ARBORY_MAX_STATE + 1, INVALID, "bytes of state");
    BAD((node.state_size = 8, node.entity_offsets = &offset, node.entity_count = 1), INVALID,
        "beyond");
    BAD(node.parameter_count = 1, NULL, "`parameters`");
    BAD(WITH(2), INVALID, "twice");
    BAD((WITH(1), parameters[0].default_value = arbory_bool_value(true)), WRONG_TYPE, "default");
    BAD((WITH(1), parameters[0].flags = 8), INVALID, "flag");
    BAD((WITH(1), parameters[0].name = "when"), INVALID, "reserved");
    BAD((WITH(1), parameters[0].type = ARBORY_TYPE_LIST + ARBORY_TYPE_LIST), INVALID,
        "unknown type");

    // As a game would that was built with a later header.
    struct {
        arbory_node node;
        void *added;
    } later = {good, &offset};
    size_t size = sizeof(arbory_parameter);
    REFUSED(arbory_add_node_sized(the.crowd, &later.node, 8, size), INVALID, "too few");
    REFUSED(arbory_add_node_sized(the.crowd, &later.node, sizeof later, size), UNSUPPORTED,
            "later");
    later.added = NULL;
    MUST(arbory_add_node_sized(the.crowd, &later.node, sizeof later, size));
}

static int refusals;

static void use_the_crowd(const arbory_call *call) {
    arbory_agent agent;
    arbory_bytes save;
    REFUSED(arbory_tick(the.crowd, 1), BUSY, "only through its call");
    REFUSED(arbory_tick_agent(the.crowd, call->agent, NULL), BUSY, "in use");
    REFUSED(arbory_spawn(the.crowd, &the.probe, 1, NULL, &agent), BUSY, "in use");
    REFUSED(arbory_despawn(the.crowd, call->agent), BUSY, "in use");
    REFUSED(arbory_load_export(the.crowd, path_of("edited")), BUSY, "in use");
    REFUSED(arbory_save(the.crowd, &save), BUSY, "in use");
    REFUSED(arbory_destroy(the.crowd), BUSY, "in use");
    refusals++;
}

static void calls_from_callbacks(void) {
    the.body.in_check = the.body.in_enter = the.body.in_execute = the.body.in_exit = use_the_crowd;
    MUST(arbory_tick(the.crowd, 1));
    MUST(arbory_despawn(the.crowd, the.agent));
    LOGGED(&the.body, "enter execute aborted");
    CHECK(refusals == 4);
}

static void *intrude(void *call) {
    REFUSED(arbory_tick(the.crowd, 1), BUSY, "two threads");
    REFUSED(arbory_call_set_int(*(const arbory_call **)call, RESULT, 1), STALE, "another thread");
    return NULL;
}

static void wait_for_an_intruder(const arbory_call *call) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, intrude, &call) == 0 && pthread_join(thread, NULL) == 0);
}

static void calls_from_another_thread(void) {
    the.body.in_execute = wait_for_an_intruder;
    MUST(arbory_tick(the.crowd, 1));
    LOGGED(&the.body, "enter execute");
}

static void write_in_a_check(const arbory_call *call) {
    float number;
    REFUSED(arbory_call_send(call, ARBORY_TO_SELF, 0, "alarm", NULL), NOT_ALLOWED, "only read");
    REFUSED(arbory_call_random(call, &number), NOT_ALLOWED, "only read");
    REFUSED(arbory_call_set_int(call, 0, 1), NOT_ALLOWED, "only read");
}

static void misuse_parameters(const arbory_call *call) {
    arbory_value value = arbory_int_value(1);
    REFUSED(arbory_call_send(call, ARBORY_TO_GROUP, 0, "alarm", &value), WRONG_TYPE, "`alarm`");
    REFUSED(arbory_call_get(call, TARGET, ARBORY_TYPE_INT, &value), WRONG_TYPE, "entity, not int");
    REFUSED(arbory_call_get(call, RESULT, ARBORY_TYPE_INT, &value), INVALID, "no input in slot 1");
    REFUSED(arbory_call_get(call, TARGET, ARBORY_TYPE_ENTITY, NULL), NULL, "`value`");
    REFUSED(arbory_call_set_int(call, 2, 1), INVALID, "no output in slot 2");
    REFUSED(arbory_call_set_bool(call, RESULT, true), WRONG_TYPE, "int, not bool");
}

static void give_up(const arbory_call *call) { MUST(arbory_call_fail(call, "no path")); }

static void start_again(const arbory_call *call) {
    MUST(arbory_call_change(call, ARBORY_START, the.probe, the.probe));
}

static void a_failing_node_fails_alone(void) {
    body bystander = {0};
    spawn(the.probe, &bystander);
    const struct {
        body does;
        const char *message, *log;
    } cases[] = {
        {{.in_check = write_in_a_check}, "`Ready` failed in agent #0: a check", ""},
        {{.in_enter = give_up}, "`Probe` failed in agent #0: no path", "enter failed"},
        {{.in_execute = misuse_parameters}, "`alarm` carries", "enter execute failed"},
        {{.gives = 42}, "must give success", "enter execute failed"},
        {{.gives = ARBORY_FAILURE, .in_exit = give_up}, "no path", "enter execute failed"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        the.body = cases[i].does;
        REFUSED(arbory_tick(the.crowd, 1), NODE, cases[i].message);
        LOGGED(&the.body, cases[i].log);
        CHECK(status_of(the.agent, the.probe) == ARBORY_FAILURE &&
              bystander.seen.ticks == (int)i + 1);
    }
    the.body = (body){.in_execute = start_again};
    REFUSED(arbory_tick(the.crowd, 1), NODE, "already runs");
    the.body.in_execute = NULL;
    MUST(arbory_tick(the.crowd, 1));
}

// With this many, the crowd is ticked by leaf.
static void many_failures_make_a_short_message(void) {
    static body bodies[100];
    for (size_t i = 0; i < COUNT(bodies); i++) {
        bodies[i].in_enter = i % 2 ? give_up : NULL;
        spawn(the.probe, &bodies[i]);
    }
    REFUSED(arbory_tick(the.crowd, 1), NODE, "no path\nand 40 more");
    for (size_t i = 0; i < COUNT(bodies); i++) {
        LOGGED(&bodies[i], i % 2 ? "enter failed" : "enter execute");
    }
}

void test_misuse(void) {
    run(nulls);
    run(stale_handles);
    run(wrong_types);
    run(wrong_names_times_and_files);
    run(bad_nodes);
    run(calls_from_callbacks);
    run(calls_from_another_thread);
    run(a_failing_node_fails_alone);
    run(many_failures_make_a_short_message);
}

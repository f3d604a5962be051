// Each function, used rightly.
#include "rig.h"

static const arbory_tree no_tree = {0};

static void tick(void) { MUST(arbory_tick(the.crowd, 0.25)); }

static void declarations_are_written(void) {
    MUST(arbory_write_declarations(the.crowd, path_of("declared.bt.kdl")));
    CHECK(arbory_version()[0] != 0);
}

static void every_type_goes_through_keys_and_parameters(void) {
    const arbory_value words[] = {arbory_string_value("one"), arbory_string_value("")};
    const arbory_value given[ECHOED] = {
        arbory_bool_value(true),
        arbory_int_value(INT64_MIN),
        arbory_int_value(3),
        arbory_vec2_value((arbory_vec2){4, 5}),
        arbory_vec3_value((arbory_vec3){6, 7, 8}),
        arbory_entity_value(0),
        arbory_string_value("naïve 雪"),
        arbory_tree_value(the.probe),
        arbory_string_value("very_angry"),
        arbory_list_value(ARBORY_TYPE_STRING, words, COUNT(words)),
    };
    arbory_agent agent = spawn(the.echo, NULL);
    CHECK(value_of(agent, "who", ARBORY_TYPE_ENTITY).as.entity == ARBORY_NO_ENTITY);
    CHECK(value_of(agent, "job", ARBORY_TYPE_TREE).as.tree.id == 0);
    for (size_t i = 0; i < ECHOED; i++) {
        arbory_key key = key_named(the.crowd, echoed_names[i], the.echoed_types[i]);
        MUST(arbory_set(the.crowd, agent, key, &given[i]));
    }
    tick();
    tick();
    CHECK(value_of(agent, "flag_out", ARBORY_TYPE_BOOL).as.boolean);
    CHECK(value_of(agent, "count_out", ARBORY_TYPE_INT).as.integer == INT64_MIN);
    CHECK(value_of(agent, "spot_out", ARBORY_TYPE_VEC2).as.vec2.y == 5);
    CHECK(value_of(agent, "place_out", ARBORY_TYPE_VEC3).as.vec3.z == 8);
    CHECK(value_of(agent, "who_out", ARBORY_TYPE_ENTITY).as.entity == 0);
    CHECK(value_of(agent, "job_out", ARBORY_TYPE_TREE).as.tree.id == the.probe.id);
    CHECK(value_of(agent, "mood_out", the.mood).as.member == 1);
    const char *text = value_of(agent, "text_out", ARBORY_TYPE_STRING).as.string.text;
    CHECK(value_of(agent, "amount_out", ARBORY_TYPE_FLOAT).as.real == 3);
    CHECK(strcmp(text, "naïve 雪") == 0);
    arbory_list list = value_of(agent, "words_out", ARBORY_TYPE_LIST + ARBORY_TYPE_STRING).as.list;
    CHECK(list.count == 2 && strcmp(list.items[0].as.string.text, "one") == 0);
    CHECK(list.items[1].type == ARBORY_TYPE_STRING && list.items[1].as.string.text[0] == 0);
}

static void each_enter_gets_one_exit(void) {
    CHECK(status_of(the.agent, the.probe) == ARBORY_NO_STATUS);
    tick();
    the.body.gives = ARBORY_SUCCESS;
    arbory_status status;
    MUST(arbory_begin_frame(the.crowd, 0.25));
    MUST(arbory_tick_agent(the.crowd, the.agent, &status));
    MUST(arbory_end_frame(the.crowd));
    CHECK(status == ARBORY_SUCCESS && the.body.seen.ticks == 2);
    LOGGED(&the.body, "enter execute execute succeeded");

    the.body.gives = ARBORY_RUNNING;
    tick();
    MUST(arbory_change(the.crowd, the.agent, ARBORY_RESET, the.probe, no_tree));
    tick();
    MUST(arbory_despawn(the.crowd, the.agent));
    LOGGED(&the.body, "enter execute aborted enter execute aborted");
}

static arbory_run runs[2];
static float draws[2];

static void use_the_call(const arbory_call *call) {
    uint64_t clock;
    uint32_t index = (uint32_t)call->agent.id;
    MUST(arbory_call_clock(call, &clock));
    CHECK(clock == 250000000 && call->dt == 0.25F);
    MUST(arbory_call_run(call, &runs[index]));
    MUST(arbory_call_random(call, &draws[index]));
    MUST(arbory_call_set_int(call, RESULT, 40 + index));
    MUST(arbory_call_change(call, ARBORY_SWAP, the.probe, the.listener));
}

static void a_node_has_a_clock_dice_outputs_and_requests(void) {
    body other = {.in_execute = use_the_call};
    the.body.in_execute = use_the_call;
    arbory_agent second = spawn(the.probe, &other);
    tick();
    CHECK(runs[0].id[0] != runs[1].id[0] && draws[0] != draws[1] && draws[0] < 1);
    CHECK(value_of(second, "result", ARBORY_TYPE_INT).as.integer == 41);
    LOGGED(&other, "enter execute aborted");
    tick();
    CHECK(status_of(second, the.listener) == ARBORY_FAILURE);
}

static void alarm_entity_7(const arbory_call *call) {
    arbory_value where = arbory_vec2_value((arbory_vec2){4, 0});
    MUST(arbory_call_send(call, ARBORY_TO_ENTITY, 7, "alarm", &where));
}

static float heard_by(arbory_agent agent) {
    return value_of(agent, "heard", ARBORY_TYPE_VEC2).as.vec2.x;
}

static void events_reach_their_audience(void) {
    arbory_agent member = spawn(the.listener, NULL);
    arbory_agent loner = spawn(the.listener, NULL);
    arbory_group squad;
    MUST(arbory_spawn_group(the.crowd, &squad));
    MUST(arbory_join(the.crowd, member, squad));
    arbory_value where = arbory_vec2_value((arbory_vec2){1, 0});
    MUST(arbory_broadcast(the.crowd, "alarm", &where));
    tick();
    CHECK(heard_by(member) == 1 && heard_by(loner) == 1);

    where.as.vec2.x = 2;
    MUST(arbory_send_to_group(the.crowd, squad, "alarm", &where));
    where.as.vec2.x = 3;
    MUST(arbory_send(the.crowd, loner, "alarm", &where));
    MUST(arbory_send(the.crowd, loner, "unheard_of", NULL));
    MUST(arbory_set_self(the.crowd, loner, 7));
    the.body.in_execute = alarm_entity_7;
    tick();
    CHECK(heard_by(member) == 2 && heard_by(loner) == 3);
    tick();
    arbory_entity self;
    MUST(arbory_get_self(the.crowd, loner, &self));
    CHECK(heard_by(member) == 2 && heard_by(loner) == 4 && self == 7);
}

static void groups_and_the_crowd_have_keys(void) {
    arbory_key score = key_named(the.crowd, "score", ARBORY_TYPE_INT);
    arbory_key leader = key_named(the.crowd, "leader", ARBORY_TYPE_ENTITY);
    arbory_value points = arbory_int_value(12);
    arbory_value chief = arbory_entity_value(5);
    arbory_value read;
    arbory_group squad;
    arbory_group usual;
    MUST(arbory_spawn_group(the.crowd, &squad));
    MUST(arbory_get_group(the.crowd, the.agent, &usual));
    CHECK(usual.id == ARBORY_DEFAULT_GROUP_ID);
    MUST(arbory_set_global(the.crowd, score, &points));
    MUST(arbory_set_group_key(the.crowd, squad, leader, &chief));
    MUST(arbory_get_global(the.crowd, score, &read));
    CHECK(read.as.integer == 12);
    MUST(arbory_get_group_key(the.crowd, squad, leader, &read));
    CHECK(read.as.entity == 5);
    MUST(arbory_get_group_key(the.crowd, usual, leader, &read));
    CHECK(read.as.entity == ARBORY_NO_ENTITY);
}

static void ticks_can_be_rationed(void) {
    body other = {0};
    spawn(the.probe, &other);
    MUST(arbory_set_budget(the.crowd, 1));
    tick();
    CHECK(the.body.seen.ticks + other.seen.ticks == 1);
    tick();
    MUST(arbory_set_budget(the.crowd, 0));
    MUST(arbory_set_tick_every(the.crowd, the.agent, 2));
    for (int frame = 0; frame < 4; frame++) {
        tick();
    }
    CHECK(the.body.seen.ticks == 3 && other.seen.ticks == 5);
}

static void tick_by_hand(arbory_agent second, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        MUST(arbory_begin_frame(the.crowd, 0.25));
        MUST(arbory_tick_agent(the.crowd, the.agent, NULL));
        MUST(arbory_tick_agent(the.crowd, second, NULL));
        MUST(arbory_end_frame(the.crowd));
    }
}

static void ticks_by_hand_can_be_rationed(void) {
    body other = {0};
    arbory_agent second = spawn(the.probe, &other);
    MUST(arbory_set_budget(the.crowd, 1));
    tick_by_hand(second, 2);
    CHECK(the.body.seen.ticks == 1 && other.seen.ticks == 1);
    MUST(arbory_set_budget(the.crowd, 0));
    MUST(arbory_set_tick_every(the.crowd, the.agent, 2));
    tick_by_hand(second, 4);
    CHECK(the.body.seen.ticks == 3 && other.seen.ticks == 5);
}

static arbory_entity add(arbory_entity saved, void *amount) { return saved + *(uint64_t *)amount; }

static void a_save_resumes_in_another_crowd(void) {
    MUST(arbory_set_entity(the.crowd, the.agent, key_named(the.crowd, "target", ARBORY_TYPE_ENTITY),
                           5));
    MUST(arbory_despawn(the.crowd, spawn(the.listener, NULL)));
    tick();
    arbory_bytes save;
    MUST(arbory_save(the.crowd, &save));

    arbory_crowd later = crowd_with_nodes();
    uint64_t hundred = 100;
    MUST(arbory_load_export(later, path_of("tests")));
    MUST(arbory_load(later, save.data, save.size, add, &hundred));
    REFUSED(arbory_tick(later, 0.25), NOT_ALLOWED, "arbory_set_context");
    REFUSED(arbory_despawn(later, the.agent), NOT_ALLOWED, "arbory_set_context");
    const arbory_agent *agents;
    size_t count;
    MUST(arbory_list_agents(later, &agents, &count));
    CHECK(count == 1 && agents[0].id == the.agent.id);
    body loaded = {0};
    MUST(arbory_set_context(later, agents[0], &loaded));
    MUST(arbory_tick(later, 0.25));
    LOGGED(&loaded, "execute");
    CHECK(loaded.seen.ticks == 2 && loaded.seen.target == 105);

    arbory_agent copy;
    MUST(arbory_save_agent(later, the.agent, &save));
    MUST(arbory_load_agent(the.crowd, save.data, save.size, NULL, NULL, &loaded, &copy));
    MUST(arbory_destroy(later));
    tick();
    CHECK(copy.id != the.agent.id && loaded.seen.ticks == 3 && loaded.seen.target == 105);
}

static void a_snapshot_rolls_back(void) {
    body other = {0};
    arbory_agent doomed = spawn(the.probe, &other);
    uint64_t hashes[3];
    tick();
    MUST(arbory_snapshot(the.crowd, 3));
    MUST(arbory_state_hash(the.crowd, &hashes[0]));
    MUST(arbory_despawn(the.crowd, doomed));
    arbory_agent unborn = spawn(the.listener, NULL);
    tick();
    MUST(arbory_state_hash(the.crowd, &hashes[1]));
    MUST(arbory_restore(the.crowd, 3));
    MUST(arbory_state_hash(the.crowd, &hashes[2]));
    CHECK(hashes[0] != hashes[1] && hashes[0] == hashes[2]);
    REFUSED(arbory_despawn(the.crowd, unborn), STALE, "despawned");
    REFUSED(arbory_tick(the.crowd, 0.25), NOT_ALLOWED, "agent #1");
    MUST(arbory_set_context(the.crowd, doomed, &other));
    tick();
    CHECK(the.body.seen.ticks == 2 && other.seen.ticks == 2);
}

static arbory_file read_file(const char *path, char *buffer, size_t room) {
    FILE *file = fopen(path_of(path), "rb");
    CHECK(file != NULL);
    size_t size = fread(buffer, 1, room, file);
    CHECK(size < room && fclose(file) == 0);
    return (arbory_file){strchr(path, '/') + 1, buffer, size};
}

static void an_export_in_memory_reloads_a_running_agent(void) {
    char manifest[256];
    char blob[1024];
    arbory_file files[] = {read_file("edited/manifest.txt", manifest, sizeof manifest),
                           read_file("edited/2.blob", blob, sizeof blob)};
    arbory_key target = key_named(the.crowd, "target", ARBORY_TYPE_ENTITY);
    arbory_key result = key_named(the.crowd, "result", ARBORY_TYPE_INT);
    MUST(arbory_set_entity(the.crowd, the.agent, target, 5));
    tick();
    REFUSED(arbory_load_export_files(the.crowd, files, 1), BAD_DATA, "lacks 2.blob");
    REFUSED(arbory_load_export_files(the.crowd, files + 1, 1), BAD_DATA, "lacks manifest.txt");
    files[1].size--;
    REFUSED(arbory_load_export_files(the.crowd, files, 2), BAD_DATA, "2.blob");
    files[1].size++;
    MUST(arbory_load_export_files(the.crowd, files, 2));
    tick();
    LOGGED(&the.body, "enter execute aborted");

    arbory_list running;
    arbory_value value;
    MUST(arbory_running_nodes(the.crowd, the.agent, the.probe, &running));
    CHECK(running.count == 1 && strcmp(running.items[0].as.string.text, "Nap") == 0);
    MUST(arbory_get(the.crowd, the.agent, target, &value));
    CHECK(value.as.entity == 5);
    REFUSED(arbory_get(the.crowd, the.agent, result, &value), WRONG_TYPE, "float, not int");
}

static void loading_adds_and_reloading_also_removes(void) {
    arbory_tree found;
    MUST(arbory_load_export(the.crowd, path_of("remade")));
    CHECK(tree_named(the.crowd, "listener").id == 9);
    MUST(arbory_find_tree(the.crowd, "echo", &found));

    REFUSED(arbory_reload_export(the.crowd, NULL), NULL, "folder");
    MUST(arbory_reload_export(the.crowd, path_of("edited")));
    REFUSED(arbory_find_tree(the.crowd, "echo", &found), NOT_FOUND, "echo");
    CHECK(tree_named(the.crowd, "listener").id == 9);
    tick();
    CHECK(status_of(the.agent, the.probe) == ARBORY_RUNNING);
}

// A build that was stopped can leave the id 2 spelt as 02.
static void a_reload_from_memory_takes_the_names_of_blobs_as_text(void) {
    char manifest[256] = {0};
    char blob[1024];
    arbory_file files[] = {read_file("edited/manifest.txt", manifest, sizeof manifest - 1),
                           read_file("edited/2.blob", blob, sizeof blob)};
    char *id = manifest + strcspn(manifest, "\n") + 1;
    memmove(id + 1, id, strlen(id));
    *id = '0';
    files[0].size++;
    REFUSED(arbory_reload_export_files(the.crowd, files, 2), BAD_DATA, "lacks 02.blob");
    files[1].name = "02.blob";
    MUST(arbory_reload_export_files(the.crowd, files, 2));
    arbory_tree found;
    REFUSED(arbory_find_tree(the.crowd, "echo", &found), NOT_FOUND, "echo");
}

static bool never(const arbory_call *call) { return call == NULL; }

static void earlier_names_are_declared(void) {
    static const char *const gaits[] = {"walk", "sprint"};
    static const char *const was[] = {NULL, "run fast_run"};
    static const char *const twice[] = {"run", "run"};
    static const char *const later[] = {"stroll", NULL};
    arbory_crowd crowd;
    arbory_type again;
    arbory_parameter gait = {.name = "gait"};
    MUST(arbory_create(0, &crowd));
    REFUSED(arbory_add_renamed_enum(crowd, "Gait", gaits, twice, 2, &again), INVALID, "twice");
    MUST(arbory_add_renamed_enum(crowd, "Gait", gaits, was, 2, &gait.type));
    REFUSED(arbory_add_renamed_enum(crowd, "Gait", gaits, later, 2, &again), INVALID, "first time");
    MUST(arbory_add_enum(crowd, "Gait", gaits, 2, &again));
    CHECK(again == gait.type);

    arbory_node node = {.name = "IsStill", .sort = ARBORY_CONDITION, .check = never};
    REFUSED(arbory_add_renamed_node(crowd, &node, "IsStill"), INVALID, "its own name");
    MUST(arbory_add_renamed_node(crowd, &node, "Stands"));
    node.name = "IsMoving";
    node.parameters = &gait;
    node.parameter_count = 1;
    MUST(arbory_add_renamed_node(crowd, &node, "Moves Walks"));
    MUST(arbory_write_declarations(crowd, path_of("renamed.bt.kdl")));
    MUST(arbory_destroy(crowd));
}

// As in a packed struct, or on the stack of a 32-bit platform.
static void pointers_need_not_be_aligned(void) {
    _Alignas(8) char room[1 + sizeof(arbory_value)];
    void *odd = room + 1;
    arbory_agent agent;
    arbory_key key = key_named(the.crowd, "result", ARBORY_TYPE_INT);
    arbory_value value = arbory_int_value(7);
    memcpy(odd, &the.probe, sizeof the.probe);
    MUST(arbory_spawn(the.crowd, odd, 1, NULL, odd));
    memcpy(&agent, odd, sizeof agent);
    memcpy(odd, &value, sizeof value);
    MUST(arbory_set(the.crowd, agent, key, odd));
    MUST(arbory_send(the.crowd, agent, "unheard_of", odd));
    memset(room, 0, sizeof room);
    MUST(arbory_get(the.crowd, agent, key, odd));
    memcpy(&value, odd, sizeof value);
    CHECK(value.as.integer == 7);
}

static arbory_crowd inner;

static void tick_the_inner_crowd(const arbory_call *call) {
    MUST(arbory_tick(inner, 1));
    MUST(arbory_call_set_int(call, RESULT, 1));
}

static void a_node_may_tick_another_crowd(void) {
    body other = {0};
    arbory_agent agent;
    inner = crowd_with_nodes();
    MUST(arbory_load_export(inner, path_of("tests")));
    MUST(arbory_spawn(inner, &the.probe, 1, &other, &agent));
    the.body.in_execute = tick_the_inner_crowd;
    tick();
    LOGGED(&other, "enter execute");
    CHECK(value_of(the.agent, "result", ARBORY_TYPE_INT).as.integer == 1);
    MUST(arbory_destroy(inner));
}

static void the_debugger_records(void) {
    bool paused = true;
    REFUSED(arbory_debug_name(the.crowd, the.agent, "Ann"), NOT_ALLOWED, "start the debugger");
    MUST(arbory_debug_start(the.crowd));
    MUST(arbory_debug_name(the.crowd, the.agent, "Ann"));
    MUST(arbory_debug_select(the.crowd, the.agent));
    REFUSED(arbory_debug_record(the.crowd, path_of("nowhere/recorded.arbrec")), IO, "nowhere");
    MUST(arbory_debug_record(the.crowd, path_of("recorded.arbrec")));
    tick();
    tick();
    MUST(arbory_is_paused(the.crowd, &paused));
    MUST(arbory_debug_record(the.crowd, NULL));
    CHECK(!paused);
    LOGGED(&the.body, "enter execute execute");
}

void test_features(void) {
    run(declarations_are_written);
    run(every_type_goes_through_keys_and_parameters);
    run(each_enter_gets_one_exit);
    run(a_node_has_a_clock_dice_outputs_and_requests);
    run(events_reach_their_audience);
    run(groups_and_the_crowd_have_keys);
    run(ticks_can_be_rationed);
    run(ticks_by_hand_can_be_rationed);
    run(a_save_resumes_in_another_crowd);
    run(a_snapshot_rolls_back);
    run(an_export_in_memory_reloads_a_running_agent);
    run(loading_adds_and_reloading_also_removes);
    run(a_reload_from_memory_takes_the_names_of_blobs_as_text);
    run(earlier_names_are_declared);
    run(pointers_need_not_be_aligned);
    run(a_node_may_tick_another_crowd);
    run(the_debugger_records);
}

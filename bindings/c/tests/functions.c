// The game's functions, and lists of members and of trees.
#include "rig.h"

static bool health(const arbory_call *call) {
    const arbory_value *value = call->context;
    return arbory_call_give(call, value) == ARBORY_OK;
}

// Gives its input backward.
static bool feelings(const arbory_call *call) {
    arbory_value like;
    MUST(arbory_call_get(call, 0, ARBORY_TYPE_LIST + the.mood, &like));
    const arbory_value ends[] = {like.as.list.items[like.as.list.count - 1], like.as.list.items[0]};
    arbory_value result = arbory_list_value(the.mood, ends, COUNT(ends));
    MUST(arbory_call_give(call, &result));
    return true;
}

static arbory_agent spawn_feeler(arbory_value *its_health) {
    const arbory_parameter like = {.name = "like", .type = ARBORY_TYPE_LIST + the.mood};
    const arbory_node nodes[] = {
        {.name = "Health", .sort = ARBORY_FUNCTION, .gives = ARBORY_TYPE_FLOAT, .check = health},
        {.name = "Feelings",
         .sort = ARBORY_FUNCTION,
         .gives = like.type,
         .parameters = &like,
         .parameter_count = 1,
         .check = feelings},
    };
    for (size_t i = 0; i < COUNT(nodes); i++) {
        MUST(arbory_add_node(the.crowd, &nodes[i]));
    }
    MUST(arbory_load_export(the.crowd, path_of("functions")));
    arbory_tree feeler = tree_named(the.crowd, "feeler");
    arbory_agent agent;
    MUST(arbory_spawn(the.crowd, &feeler, 1, its_health, &agent));
    return agent;
}

static void functions_give_values_and_lists(void) {
    arbory_value its_health = arbory_int_value(30);
    arbory_agent agent = spawn_feeler(&its_health);
    MUST(arbory_tick(the.crowd, 1));
    CHECK(value_of(agent, "half", ARBORY_TYPE_FLOAT).as.real == 15);
    arbory_list moods = value_of(agent, "moods", ARBORY_TYPE_LIST + the.mood).as.list;
    CHECK(moods.count == 2 && moods.items[0].type == the.mood);
    CHECK(moods.items[0].as.member == 0 && moods.items[1].as.member == 1);
    arbory_list jobs = value_of(agent, "jobs", ARBORY_TYPE_LIST + ARBORY_TYPE_TREE).as.list;
    CHECK(jobs.count == 1 && jobs.items[0].as.tree.id == 9);

    arbory_key key = key_named(the.crowd, "moods", ARBORY_TYPE_LIST + the.mood);
    arbory_value stranger = arbory_member_value(the.mood, 2);
    arbory_value list = arbory_list_value(the.mood, &stranger, 1);
    REFUSED(arbory_set(the.crowd, agent, key, &list), INVALID, "no member 2");
}

static void a_result_of_another_type_fails_the_tick_and_is_zero(void) {
    arbory_value its_health = arbory_float_value(8);
    arbory_agent agent = spawn_feeler(&its_health);
    MUST(arbory_tick(the.crowd, 1));
    its_health = arbory_bool_value(true);
    REFUSED(arbory_tick(the.crowd, 1), NODE, "`Health` gives float, not bool");
    CHECK(value_of(agent, "half", ARBORY_TYPE_FLOAT).as.real == 0);
}

static void give_from_an_action(const arbory_call *call) {
    arbory_value one = arbory_int_value(1);
    REFUSED(arbory_call_give(call, &one), INVALID, "not a function");
}

static void only_a_function_has_a_result(void) {
    arbory_node node = {.name = "Odd", .sort = ARBORY_FUNCTION, .check = health};
    REFUSED(arbory_add_node(the.crowd, &node), INVALID, "a known type in `gives`");
    node.gives = ARBORY_TYPE_INT;
    node.sort = ARBORY_CONDITION;
    REFUSED(arbory_add_node(the.crowd, &node), INVALID, "for a function");
    node.sort = ARBORY_FUNCTION;
    node.check = NULL;
    REFUSED(arbory_add_node(the.crowd, &node), INVALID, "must have `check`");
    the.body.in_execute = give_from_an_action;
    REFUSED(arbory_tick(the.crowd, 1), NODE, "not a function");
}

void test_functions(void) {
    run(functions_give_values_and_lists);
    run(a_result_of_another_type_fails_the_tick_and_is_zero);
    run(only_a_function_has_a_result);
}

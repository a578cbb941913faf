/* The interpreter gives what the specification says, and refuses whatever it leaves open. */
#include "unit.h"

#include <string.h>

#include "hunt/interpreter.h"

enum { GROUP = 4, ITEMS = 8 };

static Tree *tree;
static Node *out;

static CType in_space(Space space, Type element, unsigned length)
{
    return (CType){element, 1, .length = length, .space = space};
}

static Node *block(Node *first, Node *second)
{
    return new_parent(tree, (Node){NODE_BLOCK}, first, second, NULL);
}

/* kernel void k(global int *out), in two groups. */
static void begin(void)
{
    tree = allocate(sizeof *tree);
    tree->geometry = (Geometry){RANGE(ITEMS), RANGE(GROUP)};
    out = new_declaration(tree, "out", pointer_to(in_space(SPACE_GLOBAL, TYPE_INT, 0)), NULL);
    out->buffer_length = ITEMS;
    Node fields = {NODE_FUNCTION, .name = tree->name_count++, .stem = "k"};
    Node *kernel = new_parent(tree, fields, out, block(NULL, NULL), NULL);
    tree->program = new_parent(tree, (Node){NODE_PROGRAM}, kernel, NULL, NULL);
}

static Node *add(Node *statement)
{
    add_child(tree, body_of(kernel_in(tree)), statement);
    return statement;
}

static Node *number(int value)
{
    return new_int(tree, value);
}

static Node *of_type(Type type, int value)
{
    return new_small_number(tree, scalar_type(type), value);
}

static Node *cast(Type type, Node *operand)
{
    return new_cast(tree, CAST_PLAIN, scalar_type(type), operand);
}

static Node *id(Query query)
{
    return cast(TYPE_INT, new_query(tree, query, 0));
}

static Node *binary(Node *left, Operator op, Node *right)
{
    return new_binary(tree, op, left, right);
}

static Node *element(const Node *array, Node *index)
{
    return new_parent(tree, (Node){NODE_INDEX}, new_use(tree, array), index, NULL);
}

static Node *assign(Node *object, Node *value)
{
    return new_assignment(tree, OP_NONE, object, value);
}

static void give(Node *value)
{
    add(assign(element(out, id(QUERY_GLOBAL_ID)), value));
}

static Node *barrier(unsigned fences)
{
    return new_node(tree, (Node){NODE_BARRIER, fences});
}

static Node *when(Node *condition, Node *statement)
{
    return new_parent(tree, (Node){NODE_IF}, condition, block(statement, NULL), block(NULL, NULL));
}

static Node *always_true(void)
{
    return new_use(tree, add(new_declaration(tree, "v", scalar_type(TYPE_INT), number(1))));
}

static Node *atomic(Atomic op, Node *operand)
{
    return new_parent(tree, (Node){NODE_ATOMIC, op}, new_use(tree, out), operand, NULL);
}

static Node *built_in(const char *name, Node *first, Node *second, Node *third)
{
    unsigned index = 0;
    while (!equal(hunted_functions[index].name, name))
        index++;
    return new_parent(tree, (Node){NODE_BUILT_IN, index}, first, second, third);
}

/* Each item writes its own element, and reads that of the item opposite. */
static void exchange(unsigned fences)
{
    Node *shared =
        add(new_declaration(tree, "shared", in_space(SPACE_LOCAL, TYPE_INT, GROUP), NULL));
    add(assign(element(shared, id(QUERY_LOCAL_ID)), id(QUERY_GLOBAL_ID)));
    if (fences)
        add(barrier(fences));
    give(element(shared, binary(number(GROUP - 1), OP_SUBTRACT, id(QUERY_LOCAL_ID))));
}

/* These two end a kernel, and begin the next. */
static void assert_gives(const int *expected, size_t count)
{
    Interpretation run = interpret(tree, NULL);
    if (run.flaw.kind)
        fail_msg("refused, since %s", run.flaw.reason);
    for (size_t i = 0; i < count; i++)
        assert_int_equal((int)data_element(&run.parameters[0].after, i), expected[i]);
    arena_free(&run.arena);
    free_tree(tree);
    begin();
}

static void assert_refused(const char *reason)
{
    Interpretation run = interpret(tree, NULL);
    if (!run.flaw.kind || !strstr(run.flaw.reason, reason))
        fail_msg("wanted '%s', and got '%s'", reason, run.flaw.kind ? run.flaw.reason : "nothing");
    arena_free(&run.arena);
    free_tree(tree);
    begin();
}

static void assert_value(Node *expression, int expected)
{
    give(expression);
    assert_gives(&expected, 1);
}

static void assert_open(Node *expression, const char *reason)
{
    give(expression);
    assert_refused(reason);
}

TEST(arithmetic_is_that_of_opencl_c)
{
    assert_value(binary(number(-7), OP_DIVIDE, number(2)), -3);
    assert_value(binary(number(-7), OP_REMAINDER, number(2)), -1);
    assert_value(binary(number(1), OP_SHIFT_LEFT, number(33)), 2);
    assert_value(binary(number(-8), OP_SHIFT_RIGHT, number(1)), -4);
    assert_value(binary(number(-1), OP_LESS, of_type(TYPE_UINT, 1)), 0);
    assert_value(binary(of_type(TYPE_UCHAR, 200), OP_ADD, of_type(TYPE_UCHAR, 100)), 300);
    assert_value(cast(TYPE_UCHAR, number(-1)), 255);
    assert_value(new_cast(tree, CAST_SATURATES, scalar_type(TYPE_CHAR), number(1000)), 127);
    assert_value(built_in("add_sat", number(INT32_MAX), number(1), NULL), INT32_MAX);
    assert_value(built_in("rhadd", number(-3), number(0), NULL), -1);
    assert_value(built_in("mul_hi", number(INT32_MIN), number(6), NULL), -3);
    assert_value(built_in("rotate", number(INT32_MIN), number(1), NULL), 1);
    assert_value(built_in("clz", of_type(TYPE_USHORT, 1), NULL, NULL), 15);
}

TEST(undefined_arithmetic_is_refused)
{
    assert_open(binary(number(INT32_MAX), OP_ADD, id(QUERY_LOCAL_ID)), "overflow");
    assert_open(binary(number(1), OP_DIVIDE, id(QUERY_LOCAL_ID)), "division by zero");
    assert_open(binary(number(INT32_MIN), OP_REMAINDER, number(-1)), "overflow");
    assert_open(binary(number(-1), OP_SHIFT_LEFT, number(1)), "negative");
    assert_open(cast(TYPE_CHAR, number(200)), "out of range");
    assert_open(cast(TYPE_UINT, of_type(TYPE_FLOAT, -2)), "out of range");
    assert_open(built_in("mul24", number(1 << 24), number(1), NULL), "24 bits");
    assert_open(built_in("clamp", number(0), number(2), number(1)), "clamp");
    Node *large = of_type(TYPE_FLOAT, 4097);
    assert_open(binary(large, OP_MULTIPLY, copy_node(tree, large)), "exact");
}

TEST(a_barrier_orders_only_its_own_space)
{
    exchange(LOCAL_FENCE);
    assert_gives((int[]){3, 2, 1, 0, 7, 6, 5, 4}, ITEMS);
    exchange(0);
    assert_refused("race");
    exchange(GLOBAL_FENCE);
    assert_refused("race");
}

TEST(nothing_orders_two_groups)
{
    add(when(binary(id(QUERY_GLOBAL_ID), OP_EQUAL, number(0)),
             assign(element(out, number(0)), number(1))));
    add(barrier(GLOBAL_FENCE));
    add(new_declaration(tree, "v", scalar_type(TYPE_INT), element(out, number(0))));
    assert_refused("race");
}

TEST(atomic_functions_must_not_depend_on_their_order)
{
    add(atomic(ATOMIC_OR, id(QUERY_GLOBAL_ID)));
    add(atomic(ATOMIC_OR, number(32)));
    assert_gives((int[]){39}, 1);
    add(atomic(ATOMIC_XOR, number(1)));
    add(atomic(ATOMIC_MAX, number(3)));
    assert_refused("race");
}

TEST(all_items_of_a_group_reach_a_barrier_or_none)
{
    add(when(id(QUERY_GROUP_ID), barrier(LOCAL_FENCE)));
    assert_value(number(5), 5);
    add(when(id(QUERY_LOCAL_ID), barrier(LOCAL_FENCE)));
    assert_refused("together");
    add(when(id(QUERY_LOCAL_ID), new_node(tree, (Node){NODE_RETURN})));
    add(barrier(LOCAL_FENCE));
    assert_refused("together");
    Node *leaving = when(id(QUERY_LOCAL_ID), new_node(tree, (Node){NODE_BREAK}));
    add(new_parent(tree, (Node){NODE_WHILE}, always_true(), block(barrier(LOCAL_FENCE), leaving),
                   NULL));
    assert_refused("together");
}

TEST(bad_accesses_are_refused)
{
    Node *variable =
        add(new_declaration(tree, "shared", in_space(SPACE_LOCAL, TYPE_INT, GROUP), NULL));
    add(when(binary(id(QUERY_GROUP_ID), OP_EQUAL, number(0)),
             assign(element(variable, id(QUERY_LOCAL_ID)), number(1))));
    assert_open(element(variable, id(QUERY_LOCAL_ID)), "uninitialised");
    add(assign(element(out, binary(id(QUERY_GLOBAL_ID), OP_ADD, number(1))), number(1)));
    assert_refused("out of bounds");
    add(assign(element(out, binary(id(QUERY_GLOBAL_ID), OP_SUBTRACT, number(1))), number(1)));
    assert_refused("out of bounds");
}

TEST(what_would_not_end_or_compile_is_refused)
{
    add(new_parent(tree, (Node){NODE_WHILE}, always_true(), block(NULL, NULL), NULL));
    assert_refused("too long");
    add(new_node(tree, (Node){NODE_BREAK}));
    assert_refused("nothing to jump out of");
    add(new_declaration(tree, "v", scalar_type(TYPE_INT), NULL));
    assert_refused("no first value");
    Node *inner = new_declaration(tree, "v", scalar_type(TYPE_INT), number(1));
    add(when(number(1), inner));
    assert_open(new_use(tree, inner), "not declared");
    assert_open(new_small_number(tree, number_type(TYPE_INT, 2), 1), "do not fit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_opencl_c),
        cmocka_unit_test(undefined_arithmetic_is_refused),
        cmocka_unit_test(a_barrier_orders_only_its_own_space),
        cmocka_unit_test(nothing_orders_two_groups),
        cmocka_unit_test(atomic_functions_must_not_depend_on_their_order),
        cmocka_unit_test(all_items_of_a_group_reach_a_barrier_or_none),
        cmocka_unit_test(bad_accesses_are_refused),
        cmocka_unit_test(what_would_not_end_or_compile_is_refused),
    };
    begin();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free_tree(tree);
    return failures;
}

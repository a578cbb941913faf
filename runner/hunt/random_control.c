/* Branches, loops and jumps. */
#include "hunt/generating.h"

enum { LONGEST_SWITCH = 4 };

static Node *new_block(Tree *tree, Node *first)
{
    return new_parent(tree, (Node){NODE_BLOCK}, first, NULL, NULL);
}

/* Fills a nested block. `inner` is the scope for it. */
static void fill_block(Generator *generator, Scope inner, Node *block, unsigned most_statements)
{
    Scope outer = generator->scope;
    inner.block = block;
    inner.depth++;
    generator->scope = inner;
    add_random_statements(generator, 1 + roll(generator->random, most_statements));
    generator->scope = outer;
}

static Scope scope_behind(const Generator *generator, bool is_uniform)
{
    Scope inner = generator->scope;
    inner.is_uniform &= is_uniform;
    return inner;
}

static bool should_be_uniform(Generator *generator)
{
    return chance(generator->random, may_have_a_barrier(generator) ? 55 : 20);
}

void add_branch(Generator *generator)
{
    Tree *tree = generator->tree;
    bool is_uniform = should_be_uniform(generator);
    Node *condition = random_condition(generator, is_uniform);
    Node *branch =
        new_parent(tree, (Node){NODE_IF}, condition, new_block(tree, NULL), new_block(tree, NULL));
    add_statement(generator, branch);
    fill_block(generator, scope_behind(generator, is_uniform), branch->children[1], 3);
    if (chance(generator->random, 35))
        fill_block(generator, scope_behind(generator, is_uniform), branch->children[2], 2);
}

static Node *random_round_count(Generator *generator, bool is_uniform)
{
    Tree *tree = generator->tree;
    if (chance(generator->random, is_uniform ? 30 : 10))
        return new_int(tree, 1 + (int)roll(generator->random, 5));
    Node *count = random_count(generator, is_uniform);
    return is_uniform ? count
                      : new_binary(tree, OP_REMAINDER, count,
                                   new_int(tree, 2 + (int)roll(generator->random, 4)));
}

/* The counter goes up to a bound, or down from it by steps or by halves. */
void add_loop(Generator *generator)
{
    Tree *tree = generator->tree;
    Random *random = generator->random;
    bool is_uniform = should_be_uniform(generator), goes_up = chance(random, 70);
    Node *bound = random_round_count(generator, is_uniform);
    Node *counter =
        new_declaration(tree, "i", scalar_type(TYPE_INT), goes_up ? new_int(tree, 0) : bound);
    Node *condition = new_binary(tree, goes_up ? OP_LESS : OP_GREATER, new_use(tree, counter),
                                 goes_up ? bound : new_int(tree, 0));
    Operator op = goes_up ? OP_ADD : ONE_OF(random, OP_SUBTRACT, OP_SHIFT_RIGHT);
    Node *step = new_assignment(tree, op, new_use(tree, counter),
                                new_int(tree, goes_up && chance(random, 15) ? 2 : 1));
    Node fields = {ONE_OF(random, NODE_FOR, NODE_FOR, NODE_FOR, NODE_WHILE, NODE_DO)};
    bool is_for = fields.kind == NODE_FOR;
    Node *loop = is_for ? new_parent(tree, fields, counter, condition, step)
                        : new_parent(tree, fields, condition, NULL, NULL);
    add_child(tree, loop, new_block(tree, is_for ? NULL : step));
    if (!is_for)
        add_statement(generator, counter);
    add_statement(generator, loop);

    unsigned outer_names = generator->scope.name_count;
    add_name(generator, counter, is_uniform ? ROLE_UNIFORM : ROLE_FIXED, 0);
    Scope inner = scope_behind(generator, is_uniform);
    inner.is_in_loop = true;
    inner.must_jump_together = inner.is_uniform && generator->barriers_left;
    fill_block(generator, inner, body_of(loop), 4);
    generator->scope.name_count = outer_names;
}

void add_switch(Generator *generator)
{
    Tree *tree = generator->tree;
    Random *random = generator->random;
    bool is_uniform = should_be_uniform(generator);
    Node *selector = is_uniform || chance(random, 60)
                         ? random_count(generator, is_uniform)
                         : random_expression(generator, scalar_type(TYPE_INT), 1);
    if (!is_uniform)
        selector = new_binary(tree, OP_AND, selector, new_int(tree, 3));
    Node *node = new_parent(tree, (Node){NODE_SWITCH}, selector, NULL, NULL);
    add_statement(generator, node);
    unsigned count = 2 + roll(random, LONGEST_SWITCH - 1), first = roll(random, LONGEST_SWITCH);
    unsigned default_at = roll(random, count + 1);
    for (unsigned i = 0; i < count; i++) {
        Node *each = new_node(tree, (Node){NODE_CASE, i == default_at ? IS_DEFAULT : 0,
                                           (first + i) % LONGEST_SWITCH});
        add_child(tree, node, each);
        fill_block(generator, scope_behind(generator, is_uniform), each, 2);
        if (chance(random, 70))
            add_child(tree, each, new_node(tree, (Node){NODE_BREAK}));
    }
}

static void add_guarded(Generator *generator, Node *condition, Node *jump)
{
    Tree *tree = generator->tree;
    add_statement(generator, new_parent(tree, (Node){NODE_IF}, condition, new_block(tree, jump),
                                        new_block(tree, NULL)));
}

void add_jump(Generator *generator)
{
    const Scope *scope = &generator->scope;
    bool could_part_items = scope->must_jump_together && !scope->is_uniform;
    Node *condition = could_part_items || chance(generator->random, 25)
                          ? never_true(generator)
                          : random_condition(generator, scope->must_jump_together);
    Node fields = {ONE_OF(generator->random, NODE_BREAK, NODE_CONTINUE)};
    add_guarded(generator, condition, new_node(generator->tree, fields));
}

/* In the kernel a return that is taken would leave the outputs unwritten, so it is rare there. */
void add_return(Generator *generator)
{
    const Scope *scope = &generator->scope;
    CType result = scope->function->type;
    if (is_record(result))
        return;
    bool is_taken = chance(generator->random, scope->helper_depth ? 70 : 10);
    Node *condition = is_taken ? random_condition(generator, may_have_a_barrier(generator))
                               : never_true(generator);
    Node *value = is_void(result) ? NULL : random_expression(generator, result, 1);
    add_guarded(generator, condition,
                new_parent(generator->tree, (Node){NODE_RETURN}, value, NULL, NULL));
}

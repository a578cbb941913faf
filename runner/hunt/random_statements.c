#include "hunt/generating.h"

enum { DEEPEST_NESTING = 3 };

void add_statement(Generator *generator, Node *statement)
{
    add_child(generator->tree, generator->scope.block, statement);
    generator->statements_left -= generator->statements_left > 0;
}

/* The position of `id` among `size`, counted through all dimensions. */
static Node *linear_id(Generator *generator, Query id, Query size)
{
    Tree *tree = generator->tree;
    Node *linear = NULL;
    for (unsigned d = tree->geometry.global.dims; d-- > 0;) {
        Node *own = new_query(tree, id, d);
        if (id == QUERY_GLOBAL_ID && tree->geometry.offset.dims)
            own = new_binary(tree, OP_SUBTRACT, own, new_query(tree, QUERY_OFFSET, d));
        if (linear)
            own = new_binary(tree, OP_ADD, own,
                             new_binary(tree, OP_MULTIPLY, new_query(tree, size, d), linear));
        linear = own;
    }
    return linear;
}

/* With more dimensions, `gid` counts group by group, so that a group's items are neighbours. */
void add_ids(Generator *generator)
{
    Tree *tree = generator->tree;
    Scope *scope = &generator->scope;
    CType type = scalar_type(TYPE_INT);
    scope->local_id =
        new_declaration(tree, "lid", type, linear_id(generator, QUERY_LOCAL_ID, QUERY_LOCAL_SIZE));
    add_statement(generator, scope->local_id);
    add_name(generator, scope->local_id, ROLE_FIXED, 0);
    Node *id = linear_id(generator, QUERY_GLOBAL_ID, QUERY_GLOBAL_SIZE);
    if (tree->geometry.global.dims > 1 && generator->uses[USES_GLOBAL_MEMORY]) {
        id = new_binary(tree, OP_MULTIPLY, linear_id(generator, QUERY_GROUP_ID, QUERY_GROUP_COUNT),
                        new_int(tree, (int)group_size_of(generator)));
        id = new_binary(tree, OP_ADD, id, new_use(tree, scope->local_id));
    }
    scope->global_id = new_declaration(tree, "gid", type, id);
    add_statement(generator, scope->global_id);
    add_name(generator, scope->global_id, ROLE_FIXED, 0);
}

Node *add_variable(Generator *generator, CType type)
{
    Node *first_value = random_first_value(generator, type, 1);
    if (is_number(type) && chance(generator->random, 50))
        first_value = random_of_the_item(generator, type);
    type.is_volatile = wants(generator, USES_VOLATILE, 25);
    const char *stem = type.length ? "a" : type.record ? "s" : "v";
    Node *declaration = new_declaration(generator->tree, stem, type, first_value);
    add_statement(generator, declaration);
    add_name(generator, declaration, ROLE_VARIABLE, type.length);
    return declaration;
}

static void add_pointer(Generator *generator)
{
    Tree *tree = generator->tree;
    unsigned roles = 1 << ROLE_VARIABLE | 1 << ROLE_FIXED | 1 << ROLE_EXCHANGED, reach, other_reach;
    const Named *named = random_name(generator, roles);
    if (!named)
        return;
    Node *target = random_pointer(generator, named, &reach);
    Role role = named->role == ROLE_FIXED ? ROLE_FIXED : ROLE_VARIABLE;
    Node *other =
        random_pointer(generator, random_name(generator, 1U << named->role), &other_reach);
    CType type = target->type;
    if (is_same_type(other->type, type) && other->type.space == type.space &&
        other->type.is_volatile == type.is_volatile && other->type.is_const == type.is_const) {
        Node *condition = random_condition(generator, false);
        target = new_parent(tree, (Node){NODE_CHOICE, .type = type}, condition, target, other);
        reach = MIN_OF(reach, other_reach);
    }
    Node *pointer = new_declaration(tree, "p", type, target);
    add_statement(generator, pointer);
    if (reach > 1 && chance(generator->random, 30)) {
        add_statement(generator,
                      new_assignment(tree, OP_ADD, new_use(tree, pointer), new_int(tree, 1)));
        reach--;
    }
    add_name(generator, pointer, role, reach);
}

/* Some lanes of a vector, none of them twice. */
static Node *random_lanes_of(Generator *generator, Node *vector)
{
    unsigned offered = vector->type.lanes, first = roll(generator->random, offered);
    unsigned lanes = ONE_OF(generator->random, 1, 1, 2, 2, 3, 4);
    lanes = MIN_OF(lanes, offered);
    unsigned stride = ONE_OF(generator->random, 1, offered - 1);
    Node fields = {NODE_SWIZZLE, offered <= 4 ? BY_LETTERS : BY_DIGITS,
                   .type = number_type(vector->type.element, lanes)};
    for (unsigned i = 0; i < lanes; i++)
        fields.value |= (uint64_t)((first + i * stride) % offered) << 4 * i;
    return new_parent(generator->tree, fields, vector, NULL, NULL);
}

static void add_assignment_to(Generator *generator, Node *object)
{
    Tree *tree = generator->tree;
    Random *random = generator->random;
    Node *record =
        is_record(object->type) && chance(random, 30)
            ? random_record(generator, object->type, 1 << ROLE_VARIABLE | 1 << ROLE_FIXED)
            : NULL;
    if (record) {
        add_statement(generator, new_assignment(tree, OP_NONE, object, record));
        return;
    }
    object = random_number_in(generator, object);
    if (object->type.lanes > 1 && chance(random, 40))
        object = random_lanes_of(generator, object);
    CType type = value_type(object->type);
    Operator op = chance(random, 80) ? random_operator(generator, type) : OP_NONE;
    unsigned depth = roll(random, 3);
    Node *value = op ? random_right_operand(generator, op, type, depth)
                     : random_expression(generator, type, depth);
    add_statement(generator, new_assignment(tree, op, object, value));
}

static void add_store(Generator *generator, const Named *named)
{
    Tree *tree = generator->tree;
    unsigned lanes = 2 + roll(generator->random, MIN_OF(named->reach, 4) - 1);
    CType type = number_type(named->declaration->type.element, lanes);
    Node *vector = random_expression(generator, type, 1);
    int skipped = (int)roll(generator->random, named->reach - lanes + 1);
    Node *pointer = new_parent(tree, (Node){NODE_OFFSET}, new_use(tree, named->declaration),
                               new_int(tree, skipped), NULL);
    add_statement(generator,
                  new_parent(tree, (Node){NODE_STORE}, vector, new_int(tree, 0), pointer));
}

static void add_assignment(Generator *generator)
{
    const Named *named = random_name(generator, 1 << ROLE_VARIABLE);
    if (!named) {
        add_variable(generator, random_variable_type(generator));
        return;
    }
    CType item = item_type(named->declaration->type);
    if (named->reach > 1 && is_scalar(item) && !item.is_volatile &&
        wants(generator, USES_VECTORS, 25))
        add_store(generator, named);
    else
        add_assignment_to(generator, random_element(generator, named, true));
}

static const Named *random_plain_variable(Generator *generator, const Named *twin)
{
    for (int tries = 0; tries < 8; tries++) {
        const Named *named = random_name(generator, 1 << ROLE_VARIABLE);
        if (named && named != twin && is_number(named->declaration->type) &&
            (!twin || is_same_type(named->declaration->type, twin->declaration->type)))
            return named;
    }
    return NULL;
}

/* Two variables get new values from each other, as in a swap or the butterfly of an FFT. Compilers
 * make one vector of such a pair, and must order its copies at the end of a loop. */
static void add_mixing(Generator *generator)
{
    Tree *tree = generator->tree;
    const Named *first = random_plain_variable(generator, NULL);
    const Named *second = first ? random_plain_variable(generator, first) : NULL;
    if (!second) {
        add_variable(generator,
                     first ? value_type(first->declaration->type) : random_number_type(generator));
        return;
    }
    const Node *a = first->declaration, *b = second->declaration;
    CType type = value_type(a->type);
    Node *old = new_declaration(tree, "v", type, new_use(tree, a));
    Node *weight = chance(generator->random, 50) ? random_expression(generator, type, 0) : NULL;
    add_statement(generator, old);
    add_statement(generator, new_assignment(tree, OP_NONE, new_use(tree, a),
                                            random_blend(generator, old, b, weight)));
    add_statement(generator, new_assignment(tree, OP_NONE, new_use(tree, b),
                                            random_blend(generator, old, b, weight)));
}

bool may_have_a_barrier(const Generator *generator)
{
    return generator->barriers_left && generator->scope.is_uniform;
}

void add_barrier(Generator *generator, unsigned fences)
{
    if (!may_have_a_barrier(generator))
        return;
    generator->barriers_left--;
    add_statement(generator, new_node(generator->tree, (Node){NODE_BARRIER, fences}));
}

static bool follows_a_barrier(const Generator *generator, unsigned fence)
{
    const Node *block = generator->scope.block;
    const Node *last = block->count ? block->children[block->count - 1] : NULL;
    return last && last->kind == NODE_BARRIER && last->op & fence;
}

/* Each item writes its own element between two barriers, which leaves no room for a race. */
static void add_exchange(Generator *generator, const Named *named)
{
    unsigned fence = named->declaration->type.space == SPACE_LOCAL ? LOCAL_FENCE : GLOBAL_FENCE;
    if (!follows_a_barrier(generator, fence) && chance(generator->random, 70))
        add_barrier(generator, fence);
    add_assignment_to(generator, random_element(generator, named, true));
    add_barrier(generator, fence);
}

/* Each counter keeps to one kind of function, whose order does not matter. */
static void add_atomic(Generator *generator, const Named *counters)
{
    Tree *tree = generator->tree;
    CType type = counters->declaration->type;
    unsigned slot = roll(generator->random, counters->reach);
    Atomic op = slot == 0 && type.element == TYPE_UINT
                    ? roll(generator->random, ATOMIC_DEC + 1)
                    : ATOMIC_MIN + (counters->declaration->name + slot) % 5;
    Node *pointer = new_parent(tree, (Node){NODE_OFFSET}, new_use(tree, counters->declaration),
                               new_int(tree, (int)slot), NULL);
    Node *operand = op == ATOMIC_INC || op == ATOMIC_DEC
                        ? NULL
                        : random_expression(generator, item_type(type), 1);
    add_statement(generator, new_parent(tree, (Node){NODE_ATOMIC, op}, pointer, operand, NULL));
}

static void add_call(Generator *generator)
{
    Node *call = random_call(generator, (CType){0});
    if (!call)
        return;
    add_statement(generator, call);
    if (chance(generator->random, 30))
        add_statement(generator, copy_node(generator->tree, call));
}

static void add_random_statement(Generator *generator)
{
    Random *random = generator->random;
    const Scope *scope = &generator->scope;
    const Named *exchanged = random_name(generator, 1 << ROLE_EXCHANGED);
    const Named *counters = random_name(generator, 1 << ROLE_COUNTERS);
    bool may_nest = scope->depth < DEEPEST_NESTING && generator->statements_left > 1;
    if (may_nest && wants(generator, USES_LOOPS, 20))
        add_loop(generator);
    else if (may_nest && chance(random, 20))
        add_branch(generator);
    else if (may_nest && wants(generator, USES_SWITCH, 10))
        add_switch(generator);
    else if (may_have_a_barrier(generator) && exchanged && chance(random, 20))
        add_exchange(generator, exchanged);
    else if (may_have_a_barrier(generator) && chance(random, scope->depth ? 35 : 15))
        add_barrier(generator, ONE_OF(random, LOCAL_FENCE, LOCAL_FENCE, GLOBAL_FENCE,
                                      LOCAL_FENCE | GLOBAL_FENCE));
    else if (scope->is_in_loop && wants(generator, USES_JUMPS, 20))
        add_jump(generator);
    else if (wants(generator, USES_RETURNS, 10))
        add_return(generator);
    else if (counters && chance(random, 20))
        add_atomic(generator, counters);
    else if (!scope->is_pure && wants(generator, USES_HELPERS, 15))
        add_call(generator);
    else if (!scope->is_pure && wants(generator, USES_POINTERS, 15))
        add_pointer(generator);
    else if (wants(generator, USES_PAIRS, 40))
        add_mixing(generator);
    else if (chance(random, scope->depth ? 8 : 20))
        add_variable(generator, random_variable_type(generator));
    else
        add_assignment(generator);
}

void add_random_statements(Generator *generator, unsigned count)
{
    for (unsigned i = 0; i < count && (i == 0 || generator->statements_left); i++)
        add_random_statement(generator);
}

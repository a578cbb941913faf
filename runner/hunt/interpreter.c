/* Runs statements for all items of a group in step. A kernel without races has the same output in
 * every other order. */
#include "hunt/interpreter.h"

#include "hunt/checker.h"
#include "hunt/machine.h"
#include "hunt/typing.h"

enum { MOST_ROUNDS = 1000, MOST_BARRIERS_PASSED = 10000 };

/* Sets machine->item to each of the items in turn. */
#define FOR_ITEMS(machine, items) \
    for (unsigned each = 0; each < (machine)->group_size; each++) \
        if ((items) >> each & 1 && ((machine)->item = each, true))

/* The items that have left the statements in hand, and wait for the end of a loop or a switch. */
typedef struct {
    Items broken, continued;
} Jumps;

static Items all_items(const Machine *machine)
{
    return machine->group_size < 64 ? ((Items)1 << machine->group_size) - 1 : UINT64_MAX;
}

static size_t size_of_type(const Machine *machine, CType type)
{
    return size_in_memory(&machine->tree->records, type);
}

/* What a list leaves out is zero. A NULL `value` stands for that. */
static void initialize(Machine *machine, Node *blamed, Location where, CType type, Node *value)
{
    const Records *records = &machine->tree->records;
    if (value ? value->kind != NODE_LIST : is_number(type)) {
        Computed first = value ? evaluate_as(machine, value, type) : (Computed){0};
        store_object(machine, blamed, where, type, &first);
        return;
    }
    for (unsigned i = 0; i < initialized_count(records, type); i++) {
        CType part = initialized_type(records, type, i);
        Location at = where;
        at.at += type.length ? i * size_of_type(machine, part) : member_offset(records, type, i);
        initialize(machine, blamed, at, part,
                   value && i < value->count ? value->children[i] : NULL);
    }
}

static void set_pointer(Machine *machine, const Node *declaration, Location target)
{
    Variable *variable = &machine->variables[declaration->name];
    if (!variable->pointers)
        variable->pointers = machine_memory(machine, machine->group_size * sizeof(Location));
    variable->pointers[machine->item] = target;
}

static Location fresh_variable(Machine *machine, Node *declaration)
{
    size_t size = size_of_type(machine, declaration->type);
    Location where = whole_region(machine, declaration, size);
    set_unknown(access_bytes(machine, declaration, where, size, WRITES), size);
    return where;
}

static void run_declaration(Machine *machine, Node *node)
{
    if (node->type.is_pointer)
        set_pointer(machine, node, evaluate(machine, node->children[0]).pointer);
    else if (node->count)
        initialize(machine, node, fresh_variable(machine, node), node->type, node->children[0]);
}

/* After a store to a union's member, the bytes beyond that member may hold anything. */
static void spoil_rest_of_unions(Machine *machine, Node *object)
{
    const Records *records = &machine->tree->records;
    for (; is_inside_union(records, object); object = object->children[0]) {
        Node *whole = object->children[0];
        if (!is_union(records, whole->type))
            continue;
        size_t size = size_of_type(machine, whole->type),
               kept = size_of_type(machine, object->type);
        set_unknown(access_bytes(machine, object, locate(machine, whole), size, WRITES) + kept,
                    size - kept);
    }
}

static Computed assigned_value(Machine *machine, Node *assignment)
{
    Node *target = assignment->children[0], *value = assignment->children[1];
    if (!assignment->op)
        return evaluate_as(machine, value, target->type);
    Lanes result = operate(machine, assignment, evaluate(machine, target).lanes);
    convert_lanes(machine, assignment, operation_type(assignment->op, target->type, value->type),
                  target->type.element, &result);
    return (Computed){result};
}

/* A store to some lanes counts as one to the whole vector, since a compiler may make it that. */
static void run_assignment(Machine *machine, Node *node)
{
    Node *target = node->children[0];
    if (target->type.is_pointer) {
        set_pointer(machine, target->declaration,
                    stepped(machine, node, evaluate(machine, target).pointer, node->children[1],
                            size_of_type(machine, target->type)));
        return;
    }
    Computed value = assigned_value(machine, node);
    if (target->kind == NODE_SWIZZLE) {
        Computed whole = evaluate(machine, target->children[0]);
        for (unsigned i = 0; i < target->type.lanes; i++)
            whole.lanes.at[lane_in_swizzle(target, i)] = value.lanes.at[i];
        value = whole;
        target = target->children[0];
    }
    Location where = locate(machine, target);
    spoil_rest_of_unions(machine, target);
    store_object(machine, node, where, target->type, &value);
}

static void run_store(Machine *machine, Node *node)
{
    CType type = node->children[0]->type;
    size_t size = type.lanes * type_size(type.element);
    Lanes lanes = evaluate(machine, node->children[0]).lanes;
    Location start = evaluate(machine, node->children[2]).pointer;
    Location where = stepped(machine, node, start, node->children[1], size);
    put_lanes(access_bytes(machine, node, where, size, WRITES), type, &lanes);
}

static void run_atomic(Machine *machine, Node *node)
{
    static const Access accesses[] = {ADDS, ADDS, ADDS, ADDS, LOWERS, RAISES, CLEARS, SETS, FLIPS};
    CType type = item_type(node->children[0]->type);
    uint64_t operand = node->count == 2 ? evaluate(machine, node->children[1]).lanes.at[0] : 1;
    Location where = evaluate(machine, node->children[0]).pointer;
    Byte *bytes = access_bytes(machine, node, where, type_size(type.element), accesses[node->op]);
    uint64_t old = lanes_in_bytes(machine, node, bytes, type).at[0];
    bool is_lower = is_less(type.element, operand, old);
    uint64_t results[] = {
        [ATOMIC_ADD] = old + operand,
        [ATOMIC_SUB] = old - operand,
        [ATOMIC_INC] = old + 1,
        [ATOMIC_DEC] = old - 1,
        [ATOMIC_MIN] = is_lower ? operand : old,
        [ATOMIC_MAX] = is_lower ? old : operand,
        [ATOMIC_AND] = old & operand,
        [ATOMIC_OR] = old | operand,
        [ATOMIC_XOR] = old ^ operand,
    };
    put_lanes(bytes, type, &(Lanes){{results[node->op]}});
}

/* Stricter than the letter of the specification, which drivers read in different ways: whatever
 * has a barrier anywhere inside it must be entered by all items or by none. */
static void keep_together(Machine *machine, Node *statement, Items items)
{
    if (!items || items == all_items(machine) || !contains(statement, NODE_BARRIER))
        return;
    machine->statement = statement;
    object_to(machine, FLAW_CONTROL, statement,
              "not all items of the group reach a barrier together");
}

static void run_barrier(Machine *machine, Node *node)
{
    machine->phases[SPACE_LOCAL] += (node->op & LOCAL_FENCE) != 0;
    machine->phases[SPACE_GLOBAL] += (node->op & GLOBAL_FENCE) != 0;
    if (machine->phases[SPACE_LOCAL] + machine->phases[SPACE_GLOBAL] > MOST_BARRIERS_PASSED)
        object_to(machine, FLAW_CONTROL, node, "the kernel runs too long");
}

/* The items for which a statement's condition holds. */
static Items those_that_meet(Machine *machine, Node *statement, Node *condition, Items items)
{
    Items meeting = 0;
    machine->statement = statement;
    FOR_ITEMS(machine, items)
    meeting |= (Items)(evaluate(machine, condition).lanes.at[0] != 0) << each;
    keep_together(machine, statement, meeting);
    return meeting;
}

static Items run_statement(Machine *machine, Node *node, Items items, Jumps *jumps);

static Items run_block(Machine *machine, Node *block, Items items, Jumps *jumps)
{
    for (unsigned i = 0; i < block->count && items; i++)
        items = run_statement(machine, block->children[i], items, jumps);
    return items;
}

static Items run_branch(Machine *machine, Node *node, Items items, Jumps *jumps)
{
    Items meeting = those_that_meet(machine, node, node->children[0], items);
    Items after_first = run_block(machine, node->children[1], meeting, jumps);
    return after_first | run_block(machine, node->children[2], items & ~meeting, jumps);
}

static Items run_loop(Machine *machine, Node *loop, Items items)
{
    bool is_for = loop->kind == NODE_FOR;
    Items done = 0;
    if (is_for)
        run_statement(machine, loop->children[0], items, NULL);
    for (unsigned round = 0; items; round++) {
        if (round > 0 || loop->kind != NODE_DO) {
            Items staying = those_that_meet(machine, loop, loop->children[is_for], items);
            done |= items & ~staying;
            items = staying;
        }
        if (round == MOST_ROUNDS)
            object_to(machine, FLAW_CONTROL, loop, "a loop runs too long");
        Jumps jumps = {0};
        items = run_block(machine, body_of(loop), items, &jumps);
        items |= jumps.continued;
        done |= jumps.broken;
        keep_together(machine, loop, items);
        if (is_for)
            run_statement(machine, loop->children[2], items, NULL);
    }
    return done;
}

/* The number of the child where a switch starts for that value, or 0 for none. */
static unsigned case_for(const Node *node, uint64_t value)
{
    unsigned fallback = 0;
    for (unsigned i = 1; i < node->count; i++)
        if (node->children[i]->op == IS_DEFAULT)
            fallback = i;
        else if (node->children[i]->value == value)
            return i;
    return fallback;
}

static Items run_switch(Machine *machine, Node *node, Items items, Jumps *jumps)
{
    unsigned cases[MOST_ITEMS_IN_A_GROUP] = {0};
    FOR_ITEMS(machine, items)
    cases[each] = case_for(node, evaluate(machine, node->children[0]).lanes.at[0]);
    Jumps inner = {0};
    Items inside = 0;
    for (unsigned i = 1; i < node->count; i++) {
        Items entering = 0;
        FOR_ITEMS(machine, items)
        entering |= (Items)(cases[each] == i) << each;
        keep_together(machine, node, entering);
        items &= ~entering;
        inside = run_block(machine, node->children[i], inside | entering, &inner);
    }
    jumps->continued |= inner.continued;
    return items | inside | inner.broken;
}

/* An argument may call the same function, so all are worked out before any is handed over. */
static void pass_arguments(Machine *machine, Node *call)
{
    Node *function = call->declaration;
    Computed *arguments = machine_memory(machine, function->count * sizeof *arguments);
    for (unsigned i = 0; i < call->count; i++)
        arguments[i] = evaluate_as(machine, call->children[i], function->children[i]->type);
    const Node *caller = machine->function;
    machine->function = function;
    for (unsigned i = 0; i < call->count; i++) {
        Node *parameter = function->children[i];
        if (parameter->type.is_pointer)
            set_pointer(machine, parameter, arguments[i].pointer);
        else
            store_object(machine, call, fresh_variable(machine, parameter), parameter->type,
                         &arguments[i]);
    }
    machine->function = caller;
}

void call_function(Machine *machine, Node *call, Items items)
{
    const Node *function = machine->function, *caller = machine->caller;
    Node *statement = machine->statement;
    unsigned item = machine->item;
    FOR_ITEMS(machine, items)
    pass_arguments(machine, call);
    if (is_expression(call))
        machine->caller = function;
    machine->function = call->declaration;
    run_block(machine, body_of(call->declaration), items, &(Jumps){0});
    machine->function = function;
    machine->caller = caller;
    machine->statement = statement;
    machine->item = item;
}

static void run_for_one_item(Machine *machine, Node *node)
{
    if (node->kind == NODE_DECLARE)
        run_declaration(machine, node);
    else if (node->kind == NODE_ASSIGN)
        run_assignment(machine, node);
    else if (node->kind == NODE_STORE)
        run_store(machine, node);
    else if (node->kind == NODE_ATOMIC)
        run_atomic(machine, node);
    else if (node->count)
        machine->returned = evaluate_as(machine, node->children[0], machine->function->type);
}

/* Returns the items that go on to the next statement. */
static Items run_statement(Machine *machine, Node *node, Items items, Jumps *jumps)
{
    machine->statement = node;
    keep_together(machine, node, items);
    switch (node->kind) {
    case NODE_BLOCK:
        return run_block(machine, node, items, jumps);
    case NODE_IF:
        return run_branch(machine, node, items, jumps);
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        return run_loop(machine, node, items);
    case NODE_SWITCH:
        return run_switch(machine, node, items, jumps);
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (jumps)
            *(node->kind == NODE_BREAK ? &jumps->broken : &jumps->continued) |= items;
        return 0;
    case NODE_BARRIER:
        run_barrier(machine, node);
        return items;
    case NODE_CALL:
        call_function(machine, node, items);
        return items;
    default:
        FOR_ITEMS(machine, items)
        run_for_one_item(machine, node);
        return node->kind == NODE_RETURN ? 0 : items;
    }
}

static void run_group(Machine *machine, Node *kernel)
{
    forget_local_memory(machine);
    for (unsigned i = 0; i + 1 < kernel->count; i++) {
        Node *parameter = kernel->children[i];
        Location buffer =
            parameter->type.is_pointer ? buffer_of(machine, parameter) : (Location){0};
        FOR_ITEMS(machine, all_items(machine))
        {
            if (buffer.region)
                set_pointer(machine, parameter, buffer);
            else
                run_declaration(machine, parameter);
        }
    }
    run_block(machine, body_of(kernel), all_items(machine), &(Jumps){0});
}

static void run_launch(Machine *machine)
{
    const Tree *tree = machine->tree;
    Node *kernel = kernel_in(tree);
    if (setjmp(machine->escape))
        return;
    uint64_t group_size = range_volume(tree->geometry.local);
    uint64_t groups = range_volume(tree->geometry.global) / group_size;
    if (group_size > MOST_ITEMS_IN_A_GROUP || groups > MOST_GROUPS)
        object_to(machine, FLAW_MALFORMED, kernel, "the launch is too large");
    machine->group_size = (unsigned)group_size;
    machine->function = kernel;
    machine->variables = machine_memory(machine, tree->name_count * sizeof(Variable));
    for (unsigned i = 0; i < tree->program->count; i++)
        if (tree->program->children[i]->kind == NODE_DECLARE)
            run_declaration(machine, tree->program->children[i]);
    for (machine->group = 0; machine->group < groups; machine->group++)
        run_group(machine, kernel);
    machine->result.parameters = machine_memory(machine, kernel->count * sizeof(Contents));
    for (unsigned i = 0; i + 1 < kernel->count; i++)
        machine->result.parameters[i] = contents_of(machine, kernel->children[i]);
}

Interpretation interpret(Tree *tree, const Node *watched)
{
    Machine machine = {tree, watched, {.flaw = check_tree(tree)}};
    if (!machine.result.flaw.kind)
        run_launch(&machine);
    return machine.result;
}

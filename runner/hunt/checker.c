#include "hunt/checker.h"

#include <setjmp.h>
#include <stdlib.h>

#include "hunt/typing.h"

typedef struct {
    Tree *tree;
    Node **visible; /* the declaration of each name that is in scope */
    bool *is_taken; /* a name is declared once, so that nothing is shadowed */
    const Node *function;
    unsigned loops, switches; /* around the statement in hand */
    Flaw flaw;
    jmp_buf escape;
} Checker;

static _Noreturn void reject(Checker *checker, Node *node, const char *reason)
{
    checker->flaw = (Flaw){FLAW_MALFORMED, reason, node};
    longjmp(checker->escape, 1);
}

static void insist(Checker *checker, bool is_true, Node *node, const char *reason)
{
    if (!is_true)
        reject(checker, node, reason);
}

static void check_children(Checker *checker, Node *node);

static CType check_expression(Checker *checker, Node *node)
{
    check_children(checker, node);
    if (node->kind == NODE_VARIABLE || node->kind == NODE_CALL) {
        node->declaration = checker->visible[node->name];
        insist(checker, node->declaration, node, "a name is not declared");
    }
    if (node->kind == NODE_QUERY)
        insist(checker, node->value < checker->tree->geometry.global.dims, node,
               "the launch lacks this dimension");
    CType type = type_of_expression(&checker->tree->records, node);
    insist(checker, !is_void(type), node, "the types of the operands do not fit");
    node->type = type;
    return type;
}

static void check_children(Checker *checker, Node *node)
{
    for (unsigned i = 0; i < node->count; i++)
        check_expression(checker, node->children[i]);
}

static void check_value(Checker *checker, CType wanted, Node *value)
{
    check_expression(checker, value);
    insist(checker, can_assign(wanted, value), value, "a value has the wrong type");
}

static void check_first_value(Checker *checker, CType wanted, Node *value)
{
    const Records *records = &checker->tree->records;
    if (value->kind != NODE_LIST) {
        check_value(checker, wanted, value);
        return;
    }
    insist(checker, wanted.length || is_record(wanted), value, "a list starts a number");
    insist(checker, value->count && value->count <= initialized_count(records, wanted), value,
           "a list has the wrong length");
    value->type = wanted;
    for (unsigned i = 0; i < value->count; i++)
        check_first_value(checker, initialized_type(records, wanted, i), value->children[i]);
}

static void declare(Checker *checker, Node *declaration)
{
    insist(checker, !checker->is_taken[declaration->name], declaration, "a name is declared twice");
    checker->is_taken[declaration->name] = true;
    checker->visible[declaration->name] = declaration;
}

static void end_scope(Checker *checker, const Node *parent)
{
    for (unsigned i = 0; i < parent->count; i++)
        if (parent->children[i]->kind == NODE_DECLARE)
            checker->visible[parent->children[i]->name] = NULL;
}

static void check_declaration(Checker *checker, Node *node, const Node *parent)
{
    Space space = node->type.is_pointer ? SPACE_PRIVATE : node->type.space;
    const Node *program = checker->tree->program;
    if (space == SPACE_LOCAL)
        insist(checker, parent == body_of(kernel_in(checker->tree)) && !node->count, node,
               "a local variable is nested, or has a first value");
    else if (space == SPACE_CONSTANT)
        insist(checker, parent == program && node->count && is_literal(node->children[0]), node,
               "a constant is in a function, or its value is no literal");
    else
        insist(checker, space == SPACE_PRIVATE && parent != program && node->count, node,
               "a variable is out of place, or has no first value");
    if (node->count)
        check_first_value(checker, node->type, node->children[0]);
    declare(checker, node);
}

static bool names_a_lane_twice(const Node *swizzle)
{
    for (unsigned i = 0; i < swizzle->type.lanes; i++)
        for (unsigned j = 0; j < i; j++)
            if (lane_in_swizzle(swizzle, i) == lane_in_swizzle(swizzle, j))
                return true;
    return false;
}

/* A pointer can only be stepped along its array, so that none outlives what it points to. */
static void check_assignment(Checker *checker, Node *node)
{
    Node *target = node->children[0], *value = node->children[1];
    check_children(checker, node);
    if (target->type.is_pointer) {
        insist(checker,
               target->kind == NODE_VARIABLE && node->op == OP_ADD && is_whole_scalar(value->type),
               node, "a pointer is given another object");
        return;
    }
    const Records *records = &checker->tree->records;
    bool is_of_lanes = target->kind == NODE_SWIZZLE && !names_a_lane_twice(target);
    insist(checker,
           is_object(is_of_lanes ? target->children[0] : target) && is_writable(target->type), node,
           "the left side cannot be assigned to");
    insist(checker, !is_inside_union(records, target) || !is_inside_union(records, value), node,
           "the two sides may overlap in a union");
    CType result = operation_type(node->op, target->type, value->type);
    insist(checker,
           node->op ? !is_void(result) && result.lanes == target->type.lanes
                    : can_assign(target->type, value),
           node, "the two sides do not fit");
}

static void check_store(Checker *checker, Node *node)
{
    check_children(checker, node);
    CType vector = node->children[0]->type, pointer = node->children[2]->type;
    insist(checker,
           is_number(vector) && vector.lanes > 1 && is_whole_scalar(node->children[1]->type) &&
               pointer.is_pointer && is_writable(pointer) && !pointer.is_volatile &&
               is_same_type(item_type(pointer), scalar_type(vector.element)),
           node, "vstore takes no such arguments");
}

/* A signed sum might overflow in one order of the items and not in another. */
static void check_atomic(Checker *checker, Node *node)
{
    check_children(checker, node);
    CType pointer = node->children[0]->type, item = item_type(pointer);
    bool suits = item.element == TYPE_UINT || (item.element == TYPE_INT && node->op > ATOMIC_DEC);
    insist(checker,
           pointer.is_pointer && is_shared(pointer) && is_writable(pointer) && is_scalar(item) &&
               suits && (node->count == 1 || is_same_type(node->children[1]->type, item)),
           node, "the atomic function takes no such arguments");
}

static void check_condition(Checker *checker, Node *condition)
{
    insist(checker, is_whole_scalar(check_expression(checker, condition)), condition,
           "a condition is no integer");
}

static void check_statement(Checker *checker, Node *node, const Node *parent);

static void check_block(Checker *checker, Node *block)
{
    for (unsigned i = 0; i < block->count; i++)
        check_statement(checker, block->children[i], block);
    end_scope(checker, block);
}

static void check_loop(Checker *checker, Node *loop)
{
    bool is_for = loop->kind == NODE_FOR;
    if (is_for) {
        insist(checker,
               loop->children[0]->kind == NODE_DECLARE && loop->children[2]->kind == NODE_ASSIGN,
               loop, "a for loop lacks its counter");
        check_declaration(checker, loop->children[0], loop);
        check_assignment(checker, loop->children[2]);
    }
    Node *condition = loop->children[is_for];
    check_condition(checker, condition);
    insist(checker, !is_literal(condition), loop, "a loop's condition never changes");
    checker->loops++;
    check_block(checker, body_of(loop));
    checker->loops--;
    end_scope(checker, loop);
}

static void check_switch(Checker *checker, Node *node)
{
    check_condition(checker, node->children[0]);
    checker->switches++;
    for (unsigned i = 1; i < node->count; i++)
        check_block(checker, node->children[i]);
    checker->switches--;
}

static void check_call(Checker *checker, Node *call)
{
    Node *function = call->declaration = checker->visible[call->name];
    if (!function || !is_void(function->type) || call->count != function->count - 1)
        reject(checker, call, "there is no such void function");
    for (unsigned i = 0; i < call->count; i++)
        check_value(checker, function->children[i]->type, call->children[i]);
}

static void check_statement(Checker *checker, Node *node, const Node *parent)
{
    switch (node->kind) {
    case NODE_BLOCK:
        check_block(checker, node);
        break;
    case NODE_DECLARE:
        check_declaration(checker, node, parent);
        break;
    case NODE_ASSIGN:
        check_assignment(checker, node);
        break;
    case NODE_STORE:
        check_store(checker, node);
        break;
    case NODE_ATOMIC:
        check_atomic(checker, node);
        break;
    case NODE_IF:
        check_condition(checker, node->children[0]);
        check_block(checker, node->children[1]);
        check_block(checker, node->children[2]);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        check_loop(checker, node);
        break;
    case NODE_SWITCH:
        check_switch(checker, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        insist(checker, checker->loops || (checker->switches && node->kind == NODE_BREAK), node,
               "there is nothing to jump out of");
        break;
    case NODE_RETURN:
        insist(checker, node->count == !is_void(checker->function->type), node,
               "a return does not suit its function");
        if (node->count)
            check_value(checker, checker->function->type, node->children[0]);
        break;
    case NODE_CALL:
        check_call(checker, node);
        break;
    default:
        insist(checker, node->kind == NODE_BARRIER, node, "this is no statement");
    }
}

/* The host hands over numbers, and buffers of numbers that have no padding. */
static void check_kernel_parameter(Checker *checker, Node *parameter)
{
    CType type = parameter->type;
    bool is_plain = is_number(item_type(type)) && type.lanes != 3 && type.element != TYPE_SIZE;
    bool is_given = type.is_pointer ? type.space != SPACE_PRIVATE && parameter->buffer_length
                                    : parameter->count && is_literal(parameter->children[0]);
    insist(checker, is_plain && is_given, parameter, "the host cannot give this argument");
    if (parameter->count)
        check_value(checker, type, parameter->children[0]);
}

/* A function is declared after its body, which rules out recursion. */
static void check_function(Checker *checker, Node *function)
{
    checker->function = function;
    for (unsigned i = 0; i + 1 < function->count; i++) {
        if (function == kernel_in(checker->tree))
            check_kernel_parameter(checker, function->children[i]);
        declare(checker, function->children[i]);
    }
    Node *body = body_of(function);
    check_block(checker, body);
    insist(checker,
           is_void(function->type) ||
               (body->count && body->children[body->count - 1]->kind == NODE_RETURN),
           function, "a function may end without a value");
    end_scope(checker, function);
    declare(checker, function);
}

static void check_program(Checker *checker)
{
    Node *program = checker->tree->program;
    if (setjmp(checker->escape))
        return;
    for (unsigned i = 0; i < program->count; i++)
        if (program->children[i]->kind == NODE_FUNCTION)
            check_function(checker, program->children[i]);
        else
            check_declaration(checker, program->children[i], program);
}

Flaw check_tree(Tree *tree)
{
    Checker checker = {tree, allocate(tree->name_count * sizeof(Node *)),
                       allocate(tree->name_count * sizeof(bool))};
    check_program(&checker);
    free(checker.visible);
    free(checker.is_taken);
    return checker.flaw;
}

Tree *checked_copy(const Tree *tree)
{
    Tree *copy = copy_tree(tree);
    check_tree(copy);
    return copy;
}

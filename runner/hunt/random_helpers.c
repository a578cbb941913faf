/* Helper functions. The arguments are chosen first, and the function is made to fit them. */
#include "hunt/generating.h"

enum { DEEPEST_CALL = 2 };

/* The helper gets what the caller knows of the argument. */
static Node *random_argument(Generator *generator, bool is_pure, Named *parameter)
{
    Tree *tree = generator->tree;
    unsigned roles = 1 << ROLE_VARIABLE | 1 << ROLE_FIXED | 1 << ROLE_EXCHANGED;
    const Named *named = random_name(
        generator, is_pure || chance(generator->random, 50) ? roles : 1 << ROLE_VARIABLE);
    Node *argument;
    *parameter = (Named){.role = ROLE_VARIABLE};
    if (named && named->role == ROLE_EXCHANGED && !is_pure) {
        *parameter = *named;
        argument =
            new_parent(tree, (Node){NODE_OFFSET, .type = pointer_to(named->declaration->type)},
                       new_use(tree, named->declaration), new_int(tree, 0), NULL);
    } else if (named && (!is_pure || wants(generator, USES_POINTERS, 40))) {
        argument = random_pointer(generator, named, &parameter->reach);
        parameter->role = is_pure ? ROLE_FIXED : named->role;
    } else if (named && named->declaration->type.record) {
        argument = random_element(generator, named, true);
    } else if (chance(generator->random, 30)) {
        argument = random_count(generator, true);
        parameter->role = ROLE_UNIFORM;
    } else {
        argument = random_expression(generator, random_number_type(generator), 0);
    }
    parameter->declaration = new_declaration(tree, argument->type.is_pointer ? "p" : "x",
                                             value_type(argument->type), NULL);
    return argument;
}

static void write_body(Generator *generator, Node *function, const Named *parameters)
{
    Tree *tree = generator->tree;
    Scope outer = generator->scope, *scope = &generator->scope;
    bool is_pure = !is_void(function->type), exchanges = false;
    *scope = (Scope){.function = function,
                     .block = new_node(tree, (Node){NODE_BLOCK}),
                     .depth = 1,
                     .helper_depth = outer.helper_depth + 1,
                     .is_uniform = outer.is_uniform && !is_pure,
                     .is_pure = is_pure || outer.is_pure};
    for (unsigned i = 0; i < function->count; i++) {
        add_name(generator, parameters[i].declaration, parameters[i].role, parameters[i].reach);
        exchanges |= parameters[i].role == ROLE_EXCHANGED;
    }
    if (exchanges)
        add_ids(generator);
    if (is_record(function->type) || chance(generator->random, 40))
        add_variable(generator, is_pure ? function->type : random_variable_type(generator));
    add_random_statements(generator, (is_pure ? 0 : 1) + roll(generator->random, 3));
    if (is_pure) {
        Node *value = is_number(function->type) ? random_expression(generator, function->type, 2)
                                                : new_use(tree, scope->block->children[0]);
        add_statement(generator, new_parent(tree, (Node){NODE_RETURN}, value, NULL, NULL));
    }
    add_child(tree, function, scope->block);
    *scope = outer;
}

static bool takes_numbers_only(const Node *function)
{
    for (unsigned i = 0; i + 1 < function->count; i++)
        if (!is_number(function->children[i]->type))
            return false;
    return true;
}

static Node *call_an_earlier_function(Generator *generator, CType result)
{
    Tree *tree = generator->tree;
    for (unsigned i = 0; i + 1 < tree->program->count; i++) {
        const Node *function = tree->program->children[i];
        if (function->kind != NODE_FUNCTION || is_void(result) ||
            !is_same_type(function->type, result) || !takes_numbers_only(function))
            continue;
        Node *call = new_node(tree, (Node){NODE_CALL, .type = result, .name = function->name});
        for (unsigned j = 0; j + 1 < function->count; j++)
            add_child(tree, call, random_expression(generator, function->children[j]->type, 0));
        return call;
    }
    return NULL;
}

Node *random_call(Generator *generator, CType result)
{
    Tree *tree = generator->tree;
    Node *call = call_an_earlier_function(generator, result);
    if (call || !generator->helpers_left || generator->scope.helper_depth == DEEPEST_CALL)
        return call;
    generator->helpers_left--;
    Node fields = {NODE_FUNCTION, .type = result, .name = tree->name_count++, .stem = "f"};
    Node *function = new_node(tree, fields);
    call = new_node(tree, (Node){NODE_CALL, .type = result, .name = function->name});
    Named parameters[3] = {0};
    unsigned count = 1 + roll(generator->random, COUNT_OF(parameters));
    for (unsigned i = 0; i < count; i++) {
        bool is_only_read = !is_void(result) || generator->scope.is_pure || i > 0;
        add_child(tree, call, random_argument(generator, is_only_read, &parameters[i]));
        add_child(tree, function, parameters[i].declaration);
    }
    write_body(generator, function, parameters);
    insert_child(tree, tree->program, tree->program->count - 1, function);
    return call;
}

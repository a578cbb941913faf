/* The frame of a kernel: its features, its launch, its arguments and its outputs. */
#include "hunt/generator.h"

#include "hunt/generating.h"
#include "hunt/repair.h"

/* PoCL's compile time explodes with more barriers. */
enum { MOST_BARRIERS = 8, USUAL_STATEMENTS = 22, MOST_OUTPUTS = 8, COUNTERS = 3 };

static void choose_features(Generator *generator)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        bool is_fruitful = feature == USES_BARRIERS || feature == USES_LOOPS;
        generator->uses[feature] = chance(generator->random, is_fruitful ? 75 : 35);
    }
    generator->favourite_type = TYPE_FLOAT;
    CType favourite = random_number_type(generator);
    generator->favourite_type = favourite.element;
    generator->favourite_lanes = favourite.lanes;
    generator->statements_left = USUAL_STATEMENTS * (chance(generator->random, 8) ? 3 : 1);
    generator->helpers_left = 1 + roll(generator->random, 3);
    if (generator->uses[USES_BARRIERS])
        generator->barriers_left = 2 + roll(generator->random, MOST_BARRIERS - 1);
}

static Geometry random_geometry(Generator *generator)
{
    Random *random = generator->random;
    unsigned dims = generator->uses[USES_DIMENSIONS] ? 2 + roll(random, 2) : 1;
    Geometry geometry = {{dims}, {dims}, {generator->uses[USES_OFFSETS] ? dims : 0}};
    for (unsigned d = 0; d < dims; d++) {
        uint64_t side = dims == 1   ? ONE_OF(random, 1, 2, 3, 4, 4, 5, 7, 8, 8, 16, 17, 32, 64)
                        : dims == 2 ? ONE_OF(random, 1, 2, 3, 4, 8)
                                    : ONE_OF(random, 1, 2, 2, 3, 4);
        geometry.local.size[d] = side;
        geometry.global.size[d] = side * (d < 2 ? 1 + roll(random, 2) : 1);
        if (geometry.offset.dims)
            geometry.offset.size[d] = ONE_OF(random, 0, 1, 3, 8);
    }
    return geometry;
}

static unsigned item_count(const Generator *generator)
{
    return (unsigned)range_volume(generator->tree->geometry.global);
}

/* The body stays the kernel's last child. */
static void add_parameter(Generator *generator, Node *parameter)
{
    Node *kernel = kernel_in(generator->tree);
    insert_child(generator->tree, kernel, kernel->count - 1, parameter);
}

static Node *add_buffer(Generator *generator, const char *stem, CType item, unsigned length)
{
    Node *buffer = new_declaration(generator->tree, stem, pointer_to(item), NULL);
    buffer->buffer_length = length;
    buffer->value = HOLDS_A_COUNT + 1 + roll(generator->random, 1000000);
    add_parameter(generator, buffer);
    return buffer;
}

/* Without padding, and small enough that 64 of them fit the least local memory of a device. */
static CType random_buffer_item(Generator *generator, Space space)
{
    CType item = random_number_type(generator);
    if (item.lanes == 3 || item.lanes > 8)
        item.lanes = 4;
    item.space = space;
    return item;
}

static void add_inputs(Generator *generator)
{
    Tree *tree = generator->tree;
    Node *rounds = new_declaration(tree, "n", scalar_type(TYPE_INT),
                                   new_int(tree, 1 + (int)roll(generator->random, 4)));
    add_parameter(generator, rounds);
    add_name(generator, rounds, ROLE_UNIFORM, 0);

    Space space = wants(generator, USES_CONSTANTS, 50) ? SPACE_CONSTANT : SPACE_GLOBAL;
    CType item = random_buffer_item(generator, space);
    item.is_const = space == SPACE_GLOBAL;
    unsigned length = MAX_OF(item_count(generator), 16);
    add_name(generator, add_buffer(generator, "in", item, length), ROLE_FIXED, length);
    if (chance(generator->random, 40)) {
        CType type = random_buffer_item(generator, SPACE_PRIVATE);
        Node *argument = new_declaration(tree, "x", type, random_literal(generator, type));
        add_parameter(generator, argument);
        add_name(generator, argument, ROLE_FIXED, 0);
    }
}

static void add_constant(Generator *generator)
{
    Tree *tree = generator->tree;
    CType type = random_variable_type(generator);
    Node *first_value = random_first_value(generator, type, -1);
    type.space = SPACE_CONSTANT;
    Node *constant = new_declaration(tree, "c", type, first_value);
    insert_child(tree, tree->program, 0, constant);
    add_name(generator, constant, ROLE_FIXED, type.length);
}

static Node *add_local_array(Generator *generator, const char *stem, CType item, unsigned length)
{
    if (chance(generator->random, 30))
        return add_buffer(generator, stem, item, length);
    item.length = length;
    Node *array = new_declaration(generator->tree, stem, item, NULL);
    add_statement(generator, array);
    return array;
}

static void add_exchanged_memory(Generator *generator, Space space)
{
    Tree *tree = generator->tree;
    CType item = random_buffer_item(generator, space);
    item.is_volatile = wants(generator, USES_VOLATILE, 30);
    if (space == SPACE_GLOBAL) {
        unsigned length = item_count(generator);
        add_name(generator, add_buffer(generator, "data", item, length), ROLE_EXCHANGED, length);
        return;
    }
    unsigned length = group_size_of(generator);
    Node *array = add_local_array(generator, "shared", item, length);
    Node *own = new_element(tree, new_use(tree, array), new_use(tree, generator->scope.local_id));
    add_statement(generator,
                  new_assignment(tree, OP_NONE, own, random_expression(generator, item, 1)));
    add_barrier(generator, LOCAL_FENCE);
    add_name(generator, array, ROLE_EXCHANGED, length);
}

/* The first item clears local counters, and a barrier at the kernel's end lets all read them. */
static Node *add_local_counters(Generator *generator, CType item)
{
    Tree *tree = generator->tree;
    item.space = SPACE_LOCAL;
    Node *counters = add_local_array(generator, "counts", item, COUNTERS);
    Node *clearing = new_node(tree, (Node){NODE_BLOCK});
    for (int i = 0; i < COUNTERS; i++)
        add_child(tree, clearing,
                  new_assignment(tree, OP_NONE,
                                 new_element(tree, new_use(tree, counters), new_int(tree, i)),
                                 random_literal(generator, item)));
    Node *is_first =
        new_binary(tree, OP_EQUAL, new_use(tree, generator->scope.local_id), new_int(tree, 0));
    add_statement(generator, new_parent(tree, (Node){NODE_IF}, is_first, clearing,
                                        new_node(tree, (Node){NODE_BLOCK})));
    add_barrier(generator, LOCAL_FENCE);
    return counters;
}

static void add_counters(Generator *generator)
{
    CType item = scalar_type(ONE_OF(generator->random, TYPE_UINT, TYPE_UINT, TYPE_INT));
    item.space = SPACE_GLOBAL;
    Node *counters = generator->barriers_left && wants(generator, USES_LOCAL_MEMORY, 70)
                         ? add_local_counters(generator, item)
                         : add_buffer(generator, "counts", item, COUNTERS);
    add_name(generator, counters, ROLE_COUNTERS, COUNTERS);
}

static void add_output(Generator *generator, Node *number)
{
    Tree *tree = generator->tree;
    CType item =
        number_type(number->type.element, number->type.lanes == 3 ? 4 : number->type.lanes);
    if (number->type.lanes == 3)
        number =
            new_parent(tree, (Node){NODE_SWIZZLE, BY_LETTERS, 0x2210, item}, number, NULL, NULL);
    item.space = SPACE_GLOBAL;
    Node *out = add_buffer(generator, "out", item, item_count(generator));
    out->value = HOLDS_ZEROS;
    Node *own = new_element(tree, new_use(tree, out), new_use(tree, generator->scope.global_id));
    add_statement(generator, new_assignment(tree, OP_NONE, own, number));
}

/* A variable that is no single number is summed up from a few of its parts. */
static Node *digest_of(Generator *generator, const Named *named)
{
    Tree *tree = generator->tree;
    Node *digest = NULL;
    CType uint = scalar_type(TYPE_UINT);
    for (int i = 0; i < 3; i++) {
        Node *part = random_number_in(generator, random_element(generator, named, false));
        if (part->kind == NODE_VARIABLE || named->role == ROLE_EXCHANGED)
            return part;
        part = converted(generator, part, uint);
        if (digest)
            part = new_binary(tree, OP_ADD, new_binary(tree, OP_MULTIPLY, digest, new_int(tree, 3)),
                              part);
        digest = part;
    }
    return digest;
}

static void add_outputs(Generator *generator)
{
    const Scope *scope = &generator->scope;
    unsigned count = 0;
    for (const Named *named = scope->names; named < scope->names + scope->name_count; named++) {
        CType type = named->declaration->type;
        bool is_local_counter = named->role == ROLE_COUNTERS && type.space == SPACE_LOCAL;
        if (is_local_counter) {
            generator->barriers_left = 1;
            add_barrier(generator, LOCAL_FENCE);
        }
        bool is_unseen = (named->role == ROLE_VARIABLE && !type.is_pointer) ||
                         (named->role == ROLE_EXCHANGED && type.space == SPACE_LOCAL);
        if ((is_unseen || is_local_counter) && count++ < MOST_OUTPUTS)
            add_output(generator, digest_of(generator, named));
    }
}

static void write_kernel(Generator *generator)
{
    Tree *tree = generator->tree;
    Node *body = new_node(tree, (Node){NODE_BLOCK});
    Node *kernel = new_parent(tree, (Node){NODE_FUNCTION, .name = tree->name_count++, .stem = "k"},
                              body, NULL, NULL);
    tree->program = new_parent(tree, (Node){NODE_PROGRAM}, kernel, NULL, NULL);
    generator->scope = (Scope){.function = kernel, .block = body, .is_uniform = true};
    unsigned statements = generator->statements_left;
    add_inputs(generator);
    if (generator->uses[USES_CONSTANTS])
        add_constant(generator);
    add_ids(generator);
    if (generator->uses[USES_LOCAL_MEMORY])
        add_exchanged_memory(generator, SPACE_LOCAL);
    if (generator->uses[USES_GLOBAL_MEMORY])
        add_exchanged_memory(generator, SPACE_GLOBAL);
    if (generator->uses[USES_ATOMICS])
        add_counters(generator);
    for (unsigned count = 2 + roll(generator->random, 2); count > 0; count--)
        add_variable(generator, random_variable_type(generator));
    if (generator->uses[USES_PAIRS]) {
        CType type = number_type(generator->favourite_type, generator->favourite_lanes);
        add_variable(generator, type);
        add_variable(generator, type);
    }
    generator->statements_left = statements;
    add_random_statements(generator, statements);
    add_outputs(generator);
}

Tree *generate_kernel(uint64_t seed, uint64_t number)
{
    Random random = {seed};
    random.state = random_bits(&random) ^ number;
    random.state = random_bits(&random);
    for (;;) {
        Tree *tree = allocate(sizeof *tree);
        Generator generator = {tree, &random};
        choose_features(&generator);
        tree->geometry = random_geometry(&generator);
        invent_records(&generator);
        write_kernel(&generator);
        if (repair_tree(tree))
            return tree;
        free_tree(tree);
    }
}

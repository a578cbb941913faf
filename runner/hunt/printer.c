#include "hunt/printer.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Tree *tree;
    const char *suffix;
    Text text;
    Label *names; /* empty until the declaration is printed */
    bool is_record_used[MOST_RECORDS];
    unsigned depth;
} Printer;

static const char *const operators[OP_COUNT] = {
    "",  "+",  "-", "*",  "/",  "%",  "^",  "&",  "|", "<<", ">>",
    "<", "<=", ">", ">=", "==", "!=", "&&", "||", "-", "~",  "!",
};
static const char *const queries[] = {
    "get_local_id",    "get_global_id",  "get_group_id",      "get_local_size",
    "get_global_size", "get_num_groups", "get_global_offset", "get_work_dim",
};
static const char *const atomics[] = {"add", "sub", "inc", "dec", "min", "max", "and", "or", "xor"};
static const char *const spaces[] = {"", "global ", "local ", "constant "};

#define PRINT(...) text_add(&printer->text, __VA_ARGS__)

static bool is_name_taken(const Printer *printer, const char *name)
{
    for (unsigned other = 0; other < printer->tree->name_count; other++)
        if (equal(printer->names[other].text, name))
            return true;
    return false;
}

/* The first of a stem is called by the stem alone, and later ones are numbered from 2. */
static const char *give_name(Printer *printer, const Node *declaration, const char *suffix)
{
    Label name = label("%s%s", declaration->stem, suffix);
    for (unsigned number = 2; is_name_taken(printer, name.text); number++)
        name = label("%s%u%s", declaration->stem, number, suffix);
    printer->names[declaration->name] = name;
    return printer->names[declaration->name].text;
}

static Label base_type_name(Printer *printer, CType type)
{
    if (!type.record)
        return is_void(type) ? label("void") : number_name(type);
    printer->is_record_used[type.record - 1] = true;
    bool is_a_union = record_of(&printer->tree->records, type)->is_union;
    return label("%c%u%s", is_a_union ? 'U' : 'S', type.record, printer->suffix);
}

static void print_declarator(Printer *printer, CType type, const char *name)
{
    PRINT("%s%s%s%s %s%s", type.is_volatile ? "volatile " : "", spaces[type.space],
          type.is_const ? "const " : "", base_type_name(printer, type).text,
          type.is_pointer ? "*" : "", name);
    if (type.length)
        PRINT("[%u]", type.length);
}

/* Without a cast, so a char or a short comes out as an int of the same value. */
static Label digits_of(Type type, uint64_t lane)
{
    if (type == TYPE_FLOAT) {
        Label digits = label("%.17g", float_in(lane));
        return label("%s%sf", digits.text, strchr(digits.text, '.') ? "" : ".0");
    }
    const char *ending = type == TYPE_UINT    ? "u"
                         : type == TYPE_LONG  ? "L"
                         : type == TYPE_ULONG ? "UL"
                                              : "";
    if (bits_in(type) >= 32 && type_is_signed(type) && lane == least_of(type))
        return label(type == TYPE_INT ? "INT_MIN" : "LONG_MIN");
    if (is_negative(type, lane))
        return label("-%" PRIu64 "%s", 0 - lane, ending);
    bool is_a_mask = lane > UINT16_MAX && !type_is_signed(type);
    return is_a_mask ? label("0x%" PRIx64 "%s", lane, ending)
                     : label("%" PRIu64 "%s", lane, ending);
}

static bool needs_a_cast(const Node *literal)
{
    return bits_in(literal->type.element) < 32 || literal->type.element == TYPE_SIZE;
}

typedef enum { BINDS_LOOSELY, BINDS_AS_PRODUCT, BINDS_AS_PREFIX, BINDS_TIGHTLY } Binding;

static Binding binding_of(const Node *node)
{
    switch (node->kind) {
    case NODE_BINARY:
        return node->op >= OP_MULTIPLY && node->op <= OP_REMAINDER ? BINDS_AS_PRODUCT
                                                                   : BINDS_LOOSELY;
    case NODE_CHOICE:
    case NODE_OFFSET:
        return BINDS_LOOSELY;
    case NODE_LITERAL:
        return needs_a_cast(node) || *digits_of(node->type.element, node->value).text == '-'
                   ? BINDS_AS_PREFIX
                   : BINDS_TIGHTLY;
    case NODE_CAST:
        return node->op == CAST_PLAIN ? BINDS_AS_PREFIX : BINDS_TIGHTLY;
    case NODE_UNARY:
    case NODE_VECTOR:
    case NODE_DEREFERENCE:
    case NODE_ADDRESS:
        return BINDS_AS_PREFIX;
    default:
        return BINDS_TIGHTLY;
    }
}

static void print_expression(Printer *printer, const Node *node);

static void print_operand(Printer *printer, const Node *node, Binding least)
{
    bool needs_parentheses = binding_of(node) < least;
    PRINT("%s", needs_parentheses ? "(" : "");
    print_expression(printer, node);
    PRINT("%s", needs_parentheses ? ")" : "");
}

/* Where the language converts a value anyway, a literal needs no cast. */
static void print_converted(Printer *printer, const Node *node)
{
    if (node->kind == NODE_LITERAL)
        PRINT("%s", digits_of(node->type.element, node->value).text);
    else
        print_expression(printer, node);
}

static void print_children(Printer *printer, const Node *node, const char *open, const char *close)
{
    bool are_converted = node->kind == NODE_VECTOR || node->kind == NODE_LIST;
    PRINT("%s", open);
    for (unsigned i = 0; i < node->count; i++) {
        PRINT("%s", i ? ", " : "");
        (are_converted ? print_converted : print_expression)(printer, node->children[i]);
    }
    PRINT("%s", close);
}

static void print_binary(Printer *printer, const Node *node, Operator op)
{
    const Node *left = node->children[0];
    bool is_sum = op == OP_ADD || op == OP_SUBTRACT;
    bool goes_on = left->kind == NODE_BINARY && !is_comparison(op) && !is_shift(op) &&
                   (left->op == op || (is_sum && left->op <= OP_SUBTRACT));
    Binding least = is_sum || is_comparison(op) ? BINDS_AS_PRODUCT : BINDS_AS_PREFIX;
    print_operand(printer, left, goes_on ? BINDS_LOOSELY : least);
    PRINT(" %s ", operators[op]);
    print_operand(printer, node->children[1], least);
}

static void print_choice(Printer *printer, const Node *node)
{
    print_operand(printer, node->children[0], BINDS_AS_PREFIX);
    PRINT(" ? ");
    print_operand(printer, node->children[1], BINDS_AS_PRODUCT);
    PRINT(" : ");
    print_operand(printer, node->children[2], BINDS_AS_PRODUCT);
}

static void print_cast(Printer *printer, const Node *node)
{
    Label type = number_name(node->type);
    if (node->op == CAST_PLAIN) {
        PRINT("(%s)", type.text);
        print_operand(printer, node->children[0], BINDS_AS_PREFIX);
        return;
    }
    PRINT("%s_%s%s", node->op == CAST_REINTERPRETS ? "as" : "convert", type.text,
          node->op == CAST_SATURATES ? "_sat" : "");
    print_children(printer, node, "(", ")");
}

static void print_swizzle(Printer *printer, const Node *node)
{
    static const char *const spellings[] = {"s", "", "lo", "hi", "even", "odd"};
    const char *symbols = node->op == BY_LETTERS ? "xyzw" : "0123456789abcdef";
    print_operand(printer, node->children[0], BINDS_TIGHTLY);
    PRINT(".%s", spellings[node->op]);
    for (unsigned i = 0; node->op <= BY_LETTERS && i < node->type.lanes; i++)
        PRINT("%c", symbols[lane_in_swizzle(node, i)]);
}

static void print_member(Printer *printer, const Node *node)
{
    const Node *whole = node->children[0];
    bool is_pointed_to = whole->kind == NODE_DEREFERENCE;
    print_operand(printer, is_pointed_to ? whole->children[0] : whole, BINDS_TIGHTLY);
    PRINT("%s%c", is_pointed_to ? "->" : ".", 'a' + node->op);
}

static void print_prefixed(Printer *printer, const char *prefix, const Node *node)
{
    PRINT("%s", prefix);
    print_operand(printer, node->children[0], BINDS_TIGHTLY);
}

static void print_expression(Printer *printer, const Node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        if (needs_a_cast(node))
            PRINT("(%s)", type_name(node->type.element));
        print_converted(printer, node);
        break;
    case NODE_VARIABLE:
        PRINT("%s", printer->names[node->name].text);
        break;
    case NODE_QUERY:
        PRINT("%s(%.*s)", queries[node->op], node->op != QUERY_DIMENSIONS, &"012"[node->value]);
        break;
    case NODE_UNARY:
        print_prefixed(printer, operators[node->op], node);
        break;
    case NODE_DEREFERENCE:
    case NODE_ADDRESS:
        print_prefixed(printer, node->kind == NODE_ADDRESS ? "&" : "*", node);
        break;
    case NODE_BINARY:
    case NODE_OFFSET:
        print_binary(printer, node, node->kind == NODE_OFFSET ? OP_ADD : node->op);
        break;
    case NODE_CHOICE:
        print_choice(printer, node);
        break;
    case NODE_CAST:
        print_cast(printer, node);
        break;
    case NODE_SWIZZLE:
        print_swizzle(printer, node);
        break;
    case NODE_MEMBER:
        print_member(printer, node);
        break;
    case NODE_INDEX:
        print_prefixed(printer, "", node);
        PRINT("[");
        print_expression(printer, node->children[1]);
        PRINT("]");
        break;
    case NODE_VECTOR:
        print_children(printer, node, label("(%s)(", number_name(node->type).text).text, ")");
        break;
    case NODE_LIST:
        print_children(printer, node, "{", "}");
        break;
    case NODE_LOAD:
        print_children(printer, node, label("vload%u(", node->type.lanes).text, ")");
        break;
    default:
        PRINT("%s", node->kind == NODE_CALL ? printer->names[node->name].text
                                            : hunted_functions[node->op].name);
        print_children(printer, node, "(", ")");
    }
}

static void print_declaration(Printer *printer, const Node *node)
{
    bool is_of_program = node->type.space == SPACE_CONSTANT && !node->type.is_pointer;
    print_declarator(printer, node->type,
                     give_name(printer, node, is_of_program ? printer->suffix : ""));
    if (node->count) {
        PRINT(" = ");
        print_converted(printer, node->children[0]);
    }
}

static void print_assignment(Printer *printer, const Node *node)
{
    const Node *target = node->children[0], *value = node->children[1];
    bool is_by_one =
        value->kind == NODE_LITERAL && value->value == 1 && value->type.element == TYPE_INT;
    if (is_by_one && (node->op == OP_ADD || node->op == OP_SUBTRACT)) {
        print_operand(printer, target, BINDS_TIGHTLY);
        PRINT("%s", node->op == OP_ADD ? "++" : "--");
        return;
    }
    print_expression(printer, target);
    PRINT(" %s= ", operators[node->op]);
    (node->op ? print_expression : print_converted)(printer, value);
}

static void start_line(Printer *printer)
{
    PRINT("\n%*s", 4 * printer->depth, "");
}

static void print_statement(Printer *printer, const Node *node);

static void print_statements(Printer *printer, const Node *block)
{
    printer->depth++;
    for (unsigned i = 0; i < block->count; i++) {
        start_line(printer);
        print_statement(printer, block->children[i]);
    }
    printer->depth--;
}

static void print_braces(Printer *printer, const Node *block)
{
    PRINT("{");
    print_statements(printer, block);
    if (block->count)
        start_line(printer);
    PRINT("}");
}

/* Returns whether it needed braces. */
static bool print_body(Printer *printer, const Node *block)
{
    const Node *only = block->count == 1 ? block->children[0] : NULL;
    bool is_bare = only && only->kind != NODE_DECLARE && !contains(only, NODE_BLOCK) &&
                   only->kind != NODE_SWITCH;
    PRINT("%s", is_bare ? "" : " ");
    (is_bare ? print_statements : print_braces)(printer, block);
    return !is_bare;
}

/* The word that follows a body. */
static void print_sequel(Printer *printer, bool has_braces, const char *word)
{
    if (!has_braces)
        start_line(printer);
    PRINT("%s%s", has_braces ? " " : "", word);
}

static void print_head(Printer *printer, const char *word, const Node *node)
{
    PRINT("%s (", word);
    print_expression(printer, node->children[0]);
    PRINT(")");
}

static void print_branch(Printer *printer, const Node *node)
{
    print_head(printer, "if", node);
    bool has_braces = print_body(printer, node->children[1]);
    if (!node->children[2]->count)
        return;
    print_sequel(printer, has_braces, "else");
    print_body(printer, node->children[2]);
}

static void print_loop(Printer *printer, const Node *node)
{
    if (node->kind == NODE_DO) {
        PRINT("do");
        print_sequel(printer, print_body(printer, body_of(node)), "");
        print_head(printer, "while", node);
        PRINT(";");
        return;
    }
    if (node->kind == NODE_WHILE) {
        print_head(printer, "while", node);
    } else {
        PRINT("for (");
        print_declaration(printer, node->children[0]);
        PRINT("; ");
        print_expression(printer, node->children[1]);
        PRINT("; ");
        print_assignment(printer, node->children[2]);
        PRINT(")");
    }
    print_body(printer, body_of(node));
}

/* A label needs a statement behind it, and a declaration is none. */
static void print_switch(Printer *printer, const Node *node)
{
    print_head(printer, "switch", node);
    PRINT(" {");
    for (unsigned i = 1; i < node->count; i++) {
        const Node *each = node->children[i];
        bool needs_braces = !each->count && i + 1 == node->count;
        for (unsigned j = 0; j < each->count; j++)
            needs_braces |= each->children[j]->kind == NODE_DECLARE;
        start_line(printer);
        PRINT("%s:%s",
              each->op == IS_DEFAULT ? "default" : label("case %" PRIu64, each->value).text,
              needs_braces ? " " : "");
        (needs_braces ? print_braces : print_statements)(printer, each);
    }
    start_line(printer);
    PRINT("}");
}

static void print_simple_statement(Printer *printer, const Node *node)
{
    static const char *const fences[] = {"0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
    switch (node->kind) {
    case NODE_DECLARE:
        print_declaration(printer, node);
        break;
    case NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case NODE_STORE:
        print_children(printer, node, label("vstore%u(", node->children[0]->type.lanes).text, ")");
        break;
    case NODE_ATOMIC:
        print_children(printer, node, label("atomic_%s(", atomics[node->op]).text, ")");
        break;
    case NODE_BARRIER:
        PRINT("barrier(%s)", fences[node->op]);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        PRINT("%s", node->kind == NODE_BREAK ? "break" : "continue");
        break;
    case NODE_RETURN:
        print_children(printer, node, node->count ? "return " : "return", "");
        break;
    default:
        print_expression(printer, node);
    }
    PRINT(";");
}

static void print_statement(Printer *printer, const Node *node)
{
    if (node->kind == NODE_BLOCK)
        print_braces(printer, node);
    else if (node->kind == NODE_IF)
        print_branch(printer, node);
    else if (node->kind == NODE_SWITCH)
        print_switch(printer, node);
    else if (is_loop(node))
        print_loop(printer, node);
    else
        print_simple_statement(printer, node);
}

static void print_function(Printer *printer, const Node *function)
{
    PRINT("%s", function == kernel_in(printer->tree) ? "kernel " : "");
    print_declarator(printer, function->type, give_name(printer, function, printer->suffix));
    PRINT("(%s", function->count == 1 ? "void" : "");
    for (unsigned i = 0; i + 1 < function->count; i++) {
        const Node *parameter = function->children[i];
        PRINT("%s", i ? ", " : "");
        print_declarator(printer, parameter->type, give_name(printer, parameter, ""));
    }
    PRINT(")\n");
    print_braces(printer, body_of(function));
}

/* From the last to the first, since a record that is used makes its members' records used. */
static char *with_records(Printer *printer, char *rest)
{
    const Records *records = &printer->tree->records;
    for (unsigned number = records->count; number > 0; number--) {
        const Record *record = &records->items[number - 1];
        if (!printer->is_record_used[number - 1])
            continue;
        printer->text = (Text){0};
        PRINT("typedef %s { ", record->is_union ? "union" : "struct");
        for (unsigned i = 0; i < record->member_count; i++) {
            print_declarator(printer, record->members[i], label("%c", 'a' + i).text);
            PRINT("; ");
        }
        PRINT("} %s;\n%s", base_type_name(printer, (CType){.record = number}).text, rest);
        free(rest);
        rest = text_finish(&printer->text);
    }
    return rest;
}

char *print_tree(const Tree *tree, const char *suffix)
{
    Printer whole = {tree, suffix, .names = allocate(tree->name_count * sizeof(Label))};
    Printer *printer = &whole;
    for (unsigned i = 0; i < tree->program->count; i++) {
        const Node *node = tree->program->children[i];
        (node->kind == NODE_FUNCTION ? print_function : print_statement)(printer, node);
        PRINT("\n");
    }
    free(whole.names);
    return with_records(printer, text_finish(&whole.text));
}

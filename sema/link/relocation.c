#include "sema/link/relocation.h"

#include "sema/analyzer/nodes.h"
#include "sema/link/dispatch.h"
#include "sema/program/builtin.h"
#include "sema/program/walk.h"
#include "sema/resources/backing.h"

enum { MOST_HANDLES = 4096, MOST_HANDLES_IN_ALL = 100000, MOST_PARAMETERS = 255 };

/* A struct with handles, as a block stores it. */
typedef struct {
    const Type *type;
    uint32_t handles_before[]; /* how many handles precede each member; a last entry has the total */
} SplitStruct;

typedef struct {
    Variable *holder; /* the block, or the parameter itself */
    uint32_t member;
    VariableList handles; /* depth first */
} Place;

/* The part of a split variable that an access selects: its data, and the first of its handles. */
typedef struct {
    Expression *data;
    Variable *const *handles; /* NULL if an index on the way is not constant */
} Part;

static bool needs_splitting(const Type *type)
{
    return has_handles(type) && type->contains & CONTAINS_STRUCT;
}

/* Types */

static const SplitStruct *split_struct(Relocator *relocator, const Type *type);

static uint32_t handle_count(Relocator *relocator, const Type *type)
{
    if (!has_handles(type) || has_trait(type, TRAIT_counter))
        return 0;
    if (type->kind == TYPE_ARRAY)
        return type->length * handle_count(relocator, type->element);
    return type->kind == TYPE_STRUCT ? split_struct(relocator, type)->handles_before[part_count(type)] : 1;
}

static const SplitStruct *split_struct(Relocator *relocator, const Type *type)
{
    Context *context = relocator->context;
    SplitStruct *split = map_find(&relocator->split_structs, (MapKey){type->id, 0});
    if (split)
        return split;
    split = arena_allocate(context->arena, sizeof(SplitStruct) + (part_count(type) + 1) * sizeof(uint32_t));
    Type *stored = new_type(relocator->types, TYPE_STRUCT);
    Structure *structure = stored->structure = arena_copy(context->arena, type->structure, sizeof(Structure));
    structure->members.items = arena_copy(context->arena, structure->members.items, part_count(type) * sizeof(Member));
    structure->layouts = NULL;
    for (uint32_t i = 0; i < part_count(type); i++) {
        Member *member = &structure->members.items[i];
        split->handles_before[i + 1] = split->handles_before[i] + handle_count(relocator, member->type);
        if (has_handles(member->type) && !needs_splitting(member->type)) {
            member->name = intern(context, arena_format(context->arena, "/*%s*/", member->name->text));
            member->qualifiers.precision = PRECISION_HIGH;
        }
        member->type = type_in_block(relocator, member->type);
    }
    complete_struct_type(relocator->types, stored);
    split->type = stored;
    map_store(context->arena, &relocator->split_structs, (MapKey){type->id, 0}, split);
    return split;
}

const Type *type_in_block(Relocator *relocator, const Type *type)
{
    if (!has_handles(type))
        return type;
    if (type->kind == TYPE_ARRAY)
        return array_type(relocator->types, type_in_block(relocator, type->element), type->length,
                          type->specialized_length, NO_RANGE);
    if (type->kind == TYPE_STRUCT)
        return split_struct(relocator, type)->type;
    return has_trait(type, TRAIT_counter) ? SCALAR_TYPE(UINT) : SCALAR_TYPE(INT);
}

/* Variables */

/* Makes a Variable for each handle in `part`, named by its path, as in "lights[1].shadow". */
static void list_handles(Context *context, VariableList *handles, Variable part, const char *path)
{
    const Type *type = part.type;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) {
        part.name = intern(context, path);
        PUSH(context->arena, handles, arena_copy(context->arena, &part, sizeof part));
        return;
    }
    for (uint32_t i = 0; i < part_count(type); i++) {
        const Member *member = type->kind == TYPE_STRUCT ? &type->structure->members.items[i] : NULL;
        part.type = part_type(type, i);
        part.qualifiers.precision = member ? member->qualifiers.precision : part.qualifiers.precision;
        if (has_handles(part.type))
            list_handles(context, handles, part,
                         member ? arena_format(context->arena, "%s.%s", path, member->name->text)
                                : arena_format(context->arena, "%s[%u]", path, i));
    }
}

static Place *add_place(Relocator *relocator, const Variable *variable, Variable *holder, uint32_t member)
{
    Context *context = relocator->context;
    Place *place = arena_copy(context->arena, &(Place){holder, member}, sizeof(Place));
    map_store(context->arena, &relocator->places, (MapKey){(uintptr_t)variable, 0}, place);
    if (handle_count(relocator, variable->type) > MOST_HANDLES)
        report_fatal(context, variable->range, "this variable holds more than the limit of %d handles", MOST_HANDLES);
    relocator->handle_total +=
        variable->is_global && needs_splitting(variable->type) ? handle_count(relocator, variable->type) : 0;
    if (relocator->handle_total > MOST_HANDLES_IN_ALL)
        report_fatal(context, variable->range, "the variables so far hold more than the limit of %d handles",
                     MOST_HANDLES_IN_ALL);
    if (needs_splitting(variable->type))
        list_handles(context, &place->handles, *variable, variable->name ? variable->name->text : "");
    return place;
}

/* As in OpenGL, a binding on the struct is that of its first handle. */
void relocate_global(Relocator *relocator, Unit *unit, const Variable *variable, Variable *block, uint32_t member)
{
    Place *place = add_place(relocator, variable, block, member);
    Assignment set = as_written(&variable->qualifiers, LAYOUT_set),
               binding = as_written(&variable->qualifiers, LAYOUT_binding);
    FOR_EACH(entry, &place->handles) {
        Qualifiers qualifiers = {.storage = QUALIFIER_uniform, .precision = (*entry)->qualifiers.precision};
        if (set.is_set)
            imply_setting(unit->arena, &qualifiers, "set", set.value, variable->range);
        if (binding.is_set)
            imply_setting(unit->arena, &qualifiers, "binding", binding.value++, variable->range);
        *entry = new_global(unit, (*entry)->name, variable->range, (*entry)->type, qualifiers);
    }
}

static void split_parameters(Relocator *relocator, Function *function)
{
    Context *context = relocator->context;
    VariableList declared = function->locals, *locals = &function->locals;
    uint32_t count = function->parameter_count;
    *locals = (VariableList){0};
    for (uint32_t i = 0; i < count; i++)
        PUSH(context->arena, locals, declared.items[i]);
    for (uint32_t i = 0; i < count; i++) {
        Variable *parameter = declared.items[i];
        if (has_trait(parameter->type, TRAIT_counter))
            report_error(context, parameter->range,
                         "in Vulkan an atomic counter cannot be a parameter: name the counter itself");
        if (!needs_splitting(parameter->type))
            continue;
        const Place *place = add_place(relocator, parameter, parameter, 0);
        parameter->type = type_in_block(relocator, parameter->type);
        FOR_EACH(handle, &place->handles) {
            (*handle)->qualifiers.storage = QUALIFIER_in;
            PUSH(context->arena, locals, *handle);
        }
    }
    function->parameter_count = locals->count;
    if (locals->count > MOST_PARAMETERS)
        report_fatal(context, function->range,
                     "with one for each handle, '%s' has more than the %d parameters that SPIR-V allows",
                     function->name->text, MOST_PARAMETERS);
    for (uint32_t i = count; i < declared.count; i++)
        PUSH(context->arena, locals, declared.items[i]);
    for (uint32_t i = 0; i < locals->count; i++)
        locals->items[i]->index = i;
}

/* Expressions */

static const Place *place_of(const Relocator *relocator, const Expression *access)
{
    const Expression *root = access_root(access);
    return root->kind == EXPRESSION_VARIABLE ? map_find(&relocator->places, (MapKey){(uintptr_t)root->variable, 0})
                                             : NULL;
}

bool is_relocated(const Relocator *relocator, const Expression *access)
{
    return place_of(relocator, access);
}

static Expression *select_member(Arena *arena, Expression *base, uint32_t member, const Expression *original)
{
    Expression *access =
        new_expression(arena, EXPRESSION_MEMBER, part_type(base->type, member), original->range, &base, 1);
    access->member = member;
    access->precision = original->precision;
    return access;
}

/* Translates an access, which must begin at a relocated variable. */
static Part follow(Relocator *relocator, const Expression *access)
{
    Arena *arena = relocator->context->arena;
    if (access->kind == EXPRESSION_VARIABLE) {
        const Place *place = place_of(relocator, access);
        Expression *holder = variable_expression(arena, place->holder, access->range);
        return (Part){place->holder->is_global ? select_member(arena, holder, place->member, access) : holder,
                      place->handles.items};
    }
    Part base = follow(relocator, access->operands[0]);
    if (access->kind == EXPRESSION_MEMBER) {
        uint32_t before = split_struct(relocator, access->operands[0]->type)->handles_before[access->member];
        return (Part){select_member(arena, base.data, access->member, access),
                      base.handles ? base.handles + before : NULL};
    }
    Expression *index = access->operands[1];
    Expression *data = new_expression(arena, EXPRESSION_INDEX, base.data->type->element, access->range,
                                      (Expression *[]){base.data, index}, 2);
    data->precision = access->precision;
    bool is_known = base.handles && index->constness == CONSTNESS_CONSTANT &&
                    index->constant->bits[0] < access->operands[0]->type->length;
    return (Part){data,
                  is_known ? base.handles + index->constant->bits[0] * handle_count(relocator, access->type) : NULL};
}

static bool check_handles(Context *context, Part part, const Expression *access)
{
    if (!part.handles)
        report_error(context, access->range,
                     "in Vulkan a handle in a struct takes a variable index only as the argument of a call");
    return part.handles;
}

static Expression *pass_handles(Relocator *relocator, Expression *call)
{
    Arena *arena = relocator->context->arena;
    VECTOR(Expression *) arguments = {0};
    for (uint32_t i = 0; i < call->operand_count; i++)
        PUSH(arena, &arguments, call->operands[i]);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Expression *argument = call->operands[i];
        if (!needs_splitting(argument->type) || !place_of(relocator, argument))
            continue;
        Part part = follow(relocator, argument);
        arguments.items[i] = part.data;
        for (uint32_t j = 0;
             j < handle_count(relocator, argument->type) && check_handles(relocator->context, part, argument); j++)
            PUSH(arena, &arguments, variable_expression(arena, part.handles[j], argument->range));
    }
    Expression *longer =
        new_expression(arena, EXPRESSION_CALL, call->type, call->range, arguments.items, arguments.count);
    longer->function = call->function;
    longer->precision = call->precision;
    return longer;
}

/* A counter that has moved into a buffer does not need the capabilities that the called function's row declares. */
static void forget_declares(Arena *arena, Expression *call)
{
    FunctionRow *row = arena_copy(arena, call->builtin->row, sizeof(FunctionRow));
    Builtin *builtin = arena_copy(arena, call->builtin, sizeof(Builtin));
    row->declares = 0;
    builtin->row = row;
    call->builtin = builtin;
}

static bool has_moved(const Relocator *relocator, const Expression *expression)
{
    bool is_candidate = expression->kind == EXPRESSION_VARIABLE
                            ? expression->variable->is_global || has_handles(expression->type)
                            : is_access(expression) && has_handles(expression->operands[0]->type);
    return is_candidate && place_of(relocator, expression);
}

static bool rewrite(void *user, Expression **slot)
{
    Relocator *relocator = user;
    Context *context = relocator->context;
    Expression *expression = *slot;
    if (expression->kind == EXPRESSION_CALL)
        *slot = pass_handles(relocator, expression);
    if (expression->kind == EXPRESSION_BUILTIN && expression->operand_count &&
        has_trait(expression->operands[0]->type, TRAIT_counter))
        forget_declares(context->arena, expression);
    if (!has_moved(relocator, expression))
        return true;
    Part part = follow(relocator, expression);
    const Type *type = expression->type;
    if (!handle_count(relocator, type))
        *slot = part.data;
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT)
        report_error(context, expression->range,
                     "in Vulkan this '%s' is taken apart, so only its parts can be used here",
                     type_name(context, type));
    else if (check_handles(context, part, expression))
        *slot = variable_expression(context->arena, *part.handles, expression->range);
    return *slot != expression;
}

void relocate_uses(Relocator *relocator, Unit *unit)
{
    FOR_EACH(function, &unit->program.functions)
        if ((*function)->is_reached)
            split_parameters(relocator, *function);
    if (relocator->split_structs.count)
        dispatch_on_handle_indices(relocator, unit);
    visit_program(unit->arena, &unit->program, rewrite, relocator);
}

/* GL_EXT_spirv_intrinsics: instructions, types, decorations, modes and storage classes that a shader gives by number.
 * As the extension says, the shader answers for whether those make a valid module. */
#include "base/grammar.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/expressions/expression.h"
#include "sema/expressions/operator.h"
#include "sema/program/access.h"
#include "sema/program/memory_layout.h"
#include "sema/qualifiers/qualifier.h"

enum { LAST_OPCODE = 0xffff };

static const QualifierSet mode_qualifiers =
    QUALIFIER_BIT(spirv_execution_mode) | QUALIFIER_BIT(spirv_execution_mode_id);
static const QualifierSet decoration_qualifiers =
    QUALIFIER_BIT(spirv_decorate) | QUALIFIER_BIT(spirv_decorate_id) | QUALIFIER_BIT(spirv_decorate_string);

static bool is_named(const AstExpression *argument, const char *name)
{
    return argument && argument->kind == AST_ASSIGN && argument->operation == TOKEN_ASSIGN &&
           argument->binary.left->kind == AST_NAME && strcmp(argument->binary.left->word.name->text, name) == 0;
}

static const char *read_string(Sema *sema, const AstExpression *syntax)
{
    const Expression *value = analyze_value(sema, syntax);
    if (value->kind == EXPRESSION_STRING)
        return value->string;
    if (!is_error(value))
        report_error(sema->context, syntax->range, "expected a name in double quotes");
    return NULL;
}

/* Reports an opcode or enumerant that the target's version of SPIR-V lacks. */
static void check_version(Sema *sema, Need need, uint32_t name, Range range)
{
    uint32_t version = first_spirv_version(need);
    if (version > sema->context->options.spirv_version)
        report_if_reached(sema, range, "this shader uses %s, which needs SPIR-V 1.%u: %s", grammar_text + name,
                          version % 10, advise_spirv_version(sema->context, version));
}

static void check_opcode(Sema *sema, uint32_t opcode, Range range)
{
    check_version(sema, opcode_row(opcode)->need, opcode_row(opcode)->name, range);
}

static void check_enumerant(Sema *sema, OperandKind kind, uint32_t value, Range range)
{
    const EnumerantRow *row = find_enumerant(kind, value);
    if (row) /* on a capability, the grammar lists what it implies and not what it needs */
        check_version(
            sema,
            (Need){row->need.version, kind == OPERAND_Capability ? 0 : row->need.capabilities, row->need.extensions},
            row->name, range);
}

static void add_requirement(Sema *sema, const AstExpression *syntax, bool is_extension)
{
    Requests *requests = &sema->program->requests;
    const char *text = is_extension ? read_string(sema, syntax) : NULL;
    Name *extension = text ? intern(sema->context, text) : NULL;
    int64_t capability;
    if (extension && !map_find(&requests->known_extensions, (MapKey){extension->id, 0})) {
        map_store(sema->arena, &requests->known_extensions, (MapKey){extension->id, 0}, extension);
        PUSH(sema->arena, &requests->extensions, extension->text);
    } else if (!is_extension && evaluate_integer(sema, syntax, "a capability", 0, INT32_MAX, &capability)) {
        check_enumerant(sema, OPERAND_Capability, (uint32_t)capability, syntax->range);
        PUSH(sema->arena, &requests->capabilities, (uint32_t)capability);
    }
}

static const AstExpression *read_requirements(Sema *sema, const AstExpression *argument)
{
    for (; is_named(argument, "extensions") || is_named(argument, "capabilities"); argument = argument->next) {
        const AstExpression *list = argument->binary.right;
        if (list->kind != AST_LIST)
            report_error(sema->context, list->range, "'%s' takes a list in square brackets",
                         argument->binary.left->word.name->text);
        for (const AstExpression *item = list->kind == AST_LIST ? list->call.arguments : NULL; item; item = item->next)
            add_requirement(sema, item, is_named(argument, "extensions"));
    }
    return argument;
}

static bool read_spirv_arguments(Sema *sema, const AstExpression *arguments, bool is_instruction, Annotation *intrinsic,
                                 const AstExpression **rest)
{
    uint32_t earlier_errors = sema->context->error_count;
    const AstExpression *argument = read_requirements(sema, arguments), *number = NULL;
    for (; is_instruction && (is_named(argument, "set") || is_named(argument, "id")); argument = argument->next)
        if (is_named(argument, "id"))
            number = argument->binary.right;
        else
            intrinsic->set = read_string(sema, argument->binary.right);
    if (intrinsic->set && !*intrinsic->set)
        intrinsic->set = NULL;
    if (!is_instruction && argument && argument->kind != AST_ASSIGN) {
        number = argument;
        argument = argument->next;
    }
    int64_t value = 0;
    if (argument && argument->kind == AST_ASSIGN)
        report_error(sema->context, argument->binary.left->range, "expected 'extensions' or 'capabilities'%s here",
                     is_instruction ? ", then 'set' or 'id'" : ", then a number");
    else if (!number)
        report_error(sema->context, intrinsic->range, "this intrinsic needs %s",
                     is_instruction ? "its opcode, as 'id = N'" : "the number of what it stands for");
    else
        evaluate_integer(sema, number, "a SPIR-V number", 0,
                         is_instruction && !intrinsic->set ? LAST_OPCODE : INT32_MAX, &value);
    intrinsic->number = (uint32_t)value;
    *rest = argument;
    return sema->context->error_count == earlier_errors;
}

static bool check_spirv_literal(Sema *sema, const Expression *value)
{
    if (value->constness == CONSTNESS_CONSTANT && value->type->kind == TYPE_SCALAR &&
        scalar_width(value->type->scalar) <= 32)
        return true;
    if (!is_error(value))
        report_error(
            sema->context, value->range,
            "a SPIR-V literal must be a constant scalar of at most 32 bits, and not a specialization constant");
    return false;
}

/* A decoration may name a global variable, as CounterBuffer does. */
static bool check_id_operand(Sema *sema, const Expression *value, bool allows_variables)
{
    if (value->constness || (allows_variables && value->kind == EXPRESSION_VARIABLE && value->variable->is_global))
        return true;
    report_error(sema->context, value->range, "this operand must be a constant expression%s",
                 allows_variables ? " or a global variable" : "");
    return false;
}

static bool check_operand(Sema *sema, Qualifier word, const Expression *value)
{
    if (word == QUALIFIER_spirv_decorate || word == QUALIFIER_spirv_execution_mode)
        return check_spirv_literal(sema, value);
    if (word == QUALIFIER_spirv_decorate_id || word == QUALIFIER_spirv_execution_mode_id)
        return check_id_operand(sema, value, word == QUALIFIER_spirv_decorate_id);
    if (word != QUALIFIER_spirv_decorate_string)
        report_error(sema->context, value->range, "'%s' takes no operands after its number", qualifier_name(word));
    else if (value->kind != EXPRESSION_STRING)
        report_error(sema->context, value->range, "the operands of 'spirv_decorate_string' must be strings");
    else
        return true;
    return false;
}

static bool is_builtin_decoration(const Annotation *intrinsic)
{
    return intrinsic->word == QUALIFIER_spirv_decorate && intrinsic->number == SpvDecorationBuiltIn &&
           intrinsic->operand_count == 1;
}

/* Checks the SPIR-V version of a decoration, mode or storage class. An instruction's is checked at each call. */
static void check_target(Sema *sema, const Annotation *intrinsic)
{
    static const struct {
        SpvOp opcode;
        OperandKind kind;
    } forms[QUALIFIER_COUNT] = {
        [QUALIFIER_spirv_decorate] = {SpvOpDecorate, OPERAND_Decoration},
        [QUALIFIER_spirv_decorate_id] = {SpvOpDecorateId, OPERAND_Decoration},
        [QUALIFIER_spirv_decorate_string] = {SpvOpDecorateString, OPERAND_Decoration},
        [QUALIFIER_spirv_execution_mode] = {SpvOpExecutionMode, OPERAND_ExecutionMode},
        [QUALIFIER_spirv_execution_mode_id] = {SpvOpExecutionModeId, OPERAND_ExecutionMode},
        [QUALIFIER_spirv_storage_class] = {SpvOpVariable, OPERAND_StorageClass},
    };
    if (!forms[intrinsic->word].opcode)
        return;
    check_opcode(sema, forms[intrinsic->word].opcode, intrinsic->range);
    check_enumerant(sema, forms[intrinsic->word].kind, intrinsic->number, intrinsic->range);
    if (is_builtin_decoration(intrinsic))
        check_enumerant(sema, OPERAND_BuiltIn, (uint32_t)intrinsic->operands[0]->constant->bits[0], intrinsic->range);
}

static void analyze_spirv_qualifier(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments)
{
    Annotation intrinsic = {.next = qualifiers->annotations, .word = word.keyword->payload, .range = word.range};
    if (!read_spirv_arguments(sema, arguments, intrinsic.word == QUALIFIER_spirv_instruction, &intrinsic, &arguments))
        return;
    VECTOR(const Expression *) operands = {0};
    for (; arguments; arguments = arguments->next) {
        const Expression *value = analyze_expression(sema, arguments);
        if (is_error(value) || !check_operand(sema, intrinsic.word, value))
            return;
        PUSH(sema->arena, &operands, value);
    }
    intrinsic.operands = operands.items;
    intrinsic.operand_count = operands.count;
    intrinsic.builtin = annotated_builtin(qualifiers);
    check_target(sema, &intrinsic);
    if (is_builtin_decoration(&intrinsic)) {
        VariableRow row = {.kind = BUILTIN_VARIABLE, .builtin = (uint32_t)operands.items[0]->constant->bits[0]};
        intrinsic.builtin = arena_copy(sema->arena, &row, sizeof row);
    }
    qualifiers->annotations = arena_copy(sema->arena, &intrinsic, sizeof intrinsic);
}

static bool add_spirv_modes(Sema *sema, Qualifiers *qualifiers)
{
    if (!(qualifiers->words & mode_qualifiers))
        return false;
    restrict_to(sema, qualifiers, 0, mode_qualifiers, "an execution mode");
    for (const Annotation *mode = qualifiers->annotations; mode; mode = mode->next) {
        PUSH(sema->arena, &sema->program->modes,
             (ExecutionMode){mode->number, mode->operands, mode->operand_count,
                             mode->word == QUALIFIER_spirv_execution_mode_id});
    }
    return true;
}

/* A variable with a 'spirv_storage_class' has just the locations that the shader gives it. */
static void keep_locations(Sema *sema, Variable *variable)
{
    (void)sema;
    Structure *block = block_of(variable->type);
    if (variable->storage_class != SpvStorageClassUniformConstant)
        variable->assigned->location = as_written(&variable->qualifiers, LAYOUT_location);
    for (uint32_t i = 0; block && i < block->members.count; i++)
        block->members.items[i].location = as_written(&block->members.items[i].qualifiers, LAYOUT_location);
}

static void check_spirv_prototype(Sema *sema, const Function *function, bool has_body)
{
    if (has_supplied_body(function) && has_body)
        report_error(sema->context, function->range, "'%s' is a 'spirv_instruction', so it cannot have a body",
                     function->name->text);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Qualifiers *qualifiers = &parameter->qualifiers;
        if (!HAS_QUALIFIER(qualifiers, spirv_literal))
            continue;
        if (!has_supplied_body(function))
            report_error(sema->context, parameter->range, "only a 'spirv_instruction' can take a 'spirv_literal'");
        else if (qualifiers->storage != QUALIFIER_in || HAS_QUALIFIER(qualifiers, spirv_by_reference))
            report_error(sema->context, parameter->range, "a 'spirv_literal' cannot be passed by reference");
    }
}

/* An instruction writes through its 'out' parameters itself, so those are pointers too. */
static void check_spirv_arguments(Sema *sema, const Function *function, Expression *const *arguments, Range range)
{
    const Annotation *instruction = find_annotation(&function->result_qualifiers, QUALIFIER_spirv_instruction);
    if (instruction && !instruction->set)
        check_opcode(sema, instruction->number, range);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Expression *argument = arguments[i];
        if (HAS_QUALIFIER(&parameter->qualifiers, spirv_literal))
            check_spirv_literal(sema, argument);
        if (!HAS_QUALIFIER(&parameter->qualifiers, spirv_by_reference) &&
            !(has_supplied_body(function) && parameter->qualifiers.storage != QUALIFIER_in))
            continue;
        if (access_storage_class(argument) == SpvStorageClassMax || !is_same_type(argument->type, parameter->type) ||
            (argument->kind == EXPRESSION_SWIZZLE && argument->type->rows > 1))
            report_error(sema->context, argument->range,
                         "'%s' takes this argument by reference, so it must be a variable of type '%s'",
                         function->name->text, TYPE_NAME(parameter->type));
    }
}

/* 'spirv_decorate(N)(value)' becomes a call of OpCopyObject, whose result takes the decoration. */
static Expression *analyze_decorated_value(Sema *sema, const AstExpression *call)
{
    const AstExpression *callee = call->call.callee;
    if (!(qualifier_bit(callee->word.keyword->payload) & decoration_qualifiers) || call->call.arguments->next)
        return expression_error(sema, call->range, "only a decoration can be applied to a value, and to one only");
    Expression *value = analyze_value(sema, call->call.arguments);
    if (is_error(value) || !check_copyable(sema, value->type, value->range, "decorate"))
        return silent_error(sema, call->range);

    Annotation copy = {.word = QUALIFIER_spirv_instruction, .number = SpvOpCopyObject};
    Function *function = NEW(sema->arena, Function);
    *function = (Function){.name = callee->word.name, .result = value->type, .parameter_count = 1};
    function->result_qualifiers.words = QUALIFIER_BIT(spirv_instruction);
    function->result_qualifiers.annotations = arena_copy(sema->arena, &copy, sizeof copy);
    analyze_spirv_qualifier(sema, &function->result_qualifiers, callee->word, callee->call.arguments);
    Variable parameter = {.type = value->type, .qualifiers.storage = QUALIFIER_in};
    PUSH(sema->arena, &function->locals, arena_copy(sema->arena, &parameter, sizeof parameter));
    Expression *result = NEW_EXPRESSION(EXPRESSION_CALL, value->type, call->range, value);
    result->function = function;
    return result;
}

/* A parameter is a type, a literal, or after 'spirv_id' a constant. */
static bool read_type_argument(Sema *sema, const AstExpression *syntax, TypeArgument *argument)
{
    if (is_type_syntax(syntax)) {
        argument->type = analyze_type(sema, syntax);
        return argument->type->kind != TYPE_ERROR;
    }
    argument->is_literal = syntax->kind != AST_QUALIFIED || syntax->word.keyword->payload != QUALIFIER_spirv_id;
    argument->value = analyze_value(sema, argument->is_literal ? syntax : syntax->call.arguments);
    if (argument->is_literal)
        return check_spirv_literal(sema, argument->value);
    if (!argument->value->constness && !is_error(argument->value))
        report_error(sema->context, argument->value->range, "'spirv_id' must be followed by a constant expression");
    return argument->value->constness;
}

/* 'spirv_type(id = 4472)' is rayQueryEXT: where GLSL has a handle with the opcode, that type is used. */
static const Type *find_handle_type(uint32_t opcode)
{
    for (const Type *type = builtin_types; type < builtin_types + builtin_type_count; type++)
        if (type->kind == TYPE_OPAQUE && type->opcode == opcode && !has_trait(type, TRAIT_counter))
            return type;
    return NULL;
}

static const Type *instantiate_spirv_type(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    Annotation intrinsic = {.range = syntax->word.range};
    const AstExpression *parameter;
    if (!read_spirv_arguments(sema, syntax->call.arguments, true, &intrinsic, &parameter))
        return ERROR_TYPE;
    if (intrinsic.set)
        return expression_error(sema, syntax->range, "SPIR-V does not let an extended instruction declare a type")
            ->type;
    const Type *handle = parameter ? NULL : find_handle_type(intrinsic.number);
    if (handle)
        return handle;

    VECTOR(TypeArgument) arguments = {0};
    for (; parameter; parameter = parameter->next) {
        TypeArgument argument = {0};
        if (!read_type_argument(sema, parameter, &argument))
            return ERROR_TYPE;
        PUSH(sema->arena, &arguments, argument);
    }
    Type pattern = *generic;
    pattern.opcode = (uint16_t)intrinsic.number;
    pattern.contains = 0;
    pattern.arguments = arguments.items;
    pattern.length = arguments.count;
    return intern_generic_type(sema->types, &pattern);
}

const TypeRules spirv_type = {instantiate_spirv_type};

const QualifierRules spirv_qualifier = {
    .check_variable = keep_locations,
    .read_arguments = analyze_spirv_qualifier,
    .apply_to_value = analyze_decorated_value,
    .apply_alone = add_spirv_modes,
    .check_prototype = check_spirv_prototype,
    .check_call = check_spirv_arguments,
};

/* The expressions of the uniformity analysis. Memory is taken to hold the same for every invocation, so what is read
 * from it varies only if its address does. A global variable has one node for each lane, whatever the order of its
 * assignments. */
#include "base/assert.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/image.h"
#include "sema/program/memory_layout.h"
#include "sema/warnings/linear_form.h"
#include "sema/warnings/uniformity.h"

#define EMITTER_NUMBER(name) EMITTER_##name,
enum { NO_EMITTER, EMITTERS(EMITTER_NUMBER) };

uint32_t count_lanes(Uniformity *walk, const Type *type)
{
    type = without_arrays(type);
    if (type->kind != TYPE_STRUCT)
        return type->kind == TYPE_VECTOR ? type->rows : type != VOID_TYPE;
    uint32_t *count = map_find(&walk->lane_counts, (MapKey){type->id, 0});
    if (count)
        return *count;
    count = NEW(walk->arena, uint32_t);
    FOR_EACH(member, &type->structure->members)
        *count += count_lanes(walk, member->type);
    *count = *count && *count <= MOST_LANES ? *count : 1;
    map_store(walk->arena, &walk->lane_counts, (MapKey){type->id, 0}, count);
    return *count;
}

static NodeId *new_lanes(Uniformity *walk, uint32_t count)
{
    return NEW_ARRAY(walk->arena, NodeId, count);
}

static Lanes one_lane(Uniformity *walk, NodeId node)
{
    return node ? (Lanes){arena_copy(walk->arena, &node, sizeof node), 1} : (Lanes){0};
}

static NodeId join_lanes(Uniformity *walk, Lanes value)
{
    NodeId all = 0;
    for (uint32_t i = 0; i < value.count; i++)
        all = i && value.nodes[i] == value.nodes[i - 1] ? all : join_nodes(&walk->graph, all, value.nodes[i]);
    return all;
}

static Lanes join_lanewise(Uniformity *walk, Lanes a, Lanes b)
{
    if (!a.count || !b.count)
        return a.count ? a : b;
    uint32_t count = a.count > b.count ? a.count : b.count;
    NodeId *nodes = new_lanes(walk, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = join_nodes(&walk->graph, lane_of(a, i), lane_of(b, i));
    return (Lanes){nodes, count};
}

static NodeId evaluate_whole(Uniformity *walk, const Expression *expression)
{
    return join_lanes(walk, evaluate_lanes(walk, expression));
}

NodeId branch_node(Uniformity *walk, const Expression *condition, Lanes value)
{
    return condition ? annotate_node(&walk->graph, join_lanes(walk, value),
                                     (NodeNote){condition->range, "this condition varies"})
                     : 0;
}

static Lanes mark_nonuniform(Uniformity *walk, Lanes value)
{
    return one_lane(walk, filter_node(&walk->graph, join_lanes(walk, value), EVERY_VARIATION & ~(1u << IN_SUBGROUP)));
}

/* How a built-in with these traits may vary. */
static unsigned variations_left_by(const Uniformity *walk, Traits traits)
{
    return traits & TRAIT_same_in_workgroup   ? 0
           : traits & TRAIT_same_in_subgroup  ? (unsigned)!walk->may_be_one_subgroup << IN_WORKGROUP
           : traits & TRAIT_same_in_primitive ? 1u << IN_WORKGROUP | 1u << IN_SUBGROUP
                                              : EVERY_VARIATION;
}

static NodeId add_source_node(Uniformity *walk, unsigned variations, NodeNote note)
{
    return variations ? add_node(&walk->graph, (Node){note, .variations = (uint8_t)variations}) : 0;
}

/* Places */

/* Some lanes of a variable, or of a value that no variable holds. */
typedef struct {
    const Variable *variable;
    Lanes value;
    uint8_t lanes[MOST_LANES];
    uint32_t count;
    NodeId address;  /* its indices */
    bool is_partial; /* other data shares these lanes, so a write keeps their old values too */
} LanePlace;

static bool is_tracked(const Variable *variable)
{
    SpvStorageClass storage = variable->storage_class;
    return !variable->constness && !variable->builtin &&
           (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
            storage == SpvStorageClassOutput);
}

static NodeId global_lane(Uniformity *walk, const Variable *variable, uint32_t lane)
{
    NodeId *first = &walk->globals[variable->index];
    if (!*first) {
        *first = walk->graph.nodes.count;
        for (uint32_t i = count_lanes(walk, variable->type); i > 0; i--)
            add_node(&walk->graph, (Node){.is_global = true});
    }
    return *first + lane;
}

static bool has_one_invocation_along(const Uniformity *walk, uint32_t axis)
{
    const Expression *size = walk->linter->unit->program.workgroup_size;
    return size && size->operands[axis]->constness == CONSTNESS_CONSTANT &&
           size->operands[axis]->constant->bits[0] == 1;
}

/* For a block without an instance name, this is the member's name, or the block's if a built-in takes it whole. */
static const char *name_of_input(const Expression *access, const Variable *variable)
{
    const Name *name = variable->name ? variable->name : variable->type->structure->name;
    for (; !variable->name && access->operand_count; access = access->operands[0])
        if (access->kind == EXPRESSION_MEMBER)
            name = member_of(access)->name;
    return name->text;
}

static Lanes read_input(Uniformity *walk, const Expression *access, const Variable *variable)
{
    const VariableRow *row = variable->builtin;
    SpvStorageClass storage = variable->storage_class;
    if (storage != SpvStorageClassInput && storage != SpvStorageClassIncomingRayPayloadKHR &&
        storage != SpvStorageClassRayPayloadKHR && storage != SpvStorageClassHitAttributeKHR)
        return (Lanes){0};
    bool is_flat = access_qualifiers(access) & (QUALIFIER_BIT(flat) | QUALIFIERS_per_primitive) &&
                   walk->linter->context->stage == STAGE_FRAGMENT;
    NodeId source = add_source_node(
        walk,
        variations_left_by(walk, row && row->kind == BUILTIN_VARIABLE ? row->traits
                                 : is_flat                            ? TRAIT_same_in_primitive
                                                                      : 0),
        (NodeNote){access->range, "the input '%s' varies between invocations", name_of_input(access, variable)});
    if (!row || (row->builtin != SpvBuiltInLocalInvocationId && row->builtin != SpvBuiltInGlobalInvocationId))
        return one_lane(walk, source);
    NodeId *axes = new_lanes(walk, 3);
    for (uint32_t axis = 0; axis < 3; axis++)
        axes[axis] = has_one_invocation_along(walk, axis) ? 0 : source;
    return (Lanes){axes, 3};
}

static LanePlace whole_place(Uniformity *walk, const Variable *variable, Lanes value, const Type *type)
{
    LanePlace place = {variable, value, .count = count_lanes(walk, type)};
    for (uint32_t i = 0; i < place.count; i++)
        place.lanes[i] = (uint8_t)i;
    return place;
}

/* Vulkan 1.4, Shader Resource Interface: a descriptor array's index must be uniform, except in an overlay. */
static void require_uniform_index(Uniformity *walk, const Expression *access, NodeId index)
{
    const Expression *array = access->operands[0], *root = access_root(array);
    const Type *element = without_arrays(array->type);
    if (!index || walk->nonuniform_depth || array->type->kind != TYPE_ARRAY || root->kind != EXPRESSION_VARIABLE ||
        walk->linter->context->options.client != CLIENT_VULKAN || accessed_overlay(array) ||
        HAS_QUALIFIER(&root->variable->qualifiers, nonuniformEXT))
        return;
    SpvStorageClass storage = root->variable->storage_class;
    if ((element->contains & CONTAINS_OPAQUE && !(element->traits & (TRAIT_local | TRAIT_counter))) ||
        (block_of(element) && (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer)))
        PUSH(walk->arena, &walk->checks,
             (UniformityCheck){IN_SUBGROUP, index, index, access->operands[1]->range, variable_name(root->variable)});
}

static void narrow_place(Uniformity *walk, LanePlace *place, const Expression *access)
{
    const Type *whole = access->operands[0]->type;
    const Expression *index = access->kind == EXPRESSION_INDEX ? access->operands[1] : NULL;
    uint32_t count = count_lanes(walk, access->type), first = 0;
    if (index) {
        NodeId node = evaluate_whole(walk, index);
        require_uniform_index(walk, access, node);
        place->address = join_nodes(&walk->graph, place->address, node);
    }
    if (place->count == 1 || place->count != count_lanes(walk, whole) ||
        (index && (whole->kind != TYPE_VECTOR || index->constness != CONSTNESS_CONSTANT))) {
        place->is_partial = true;
        return;
    }
    for (uint32_t i = 0; access->kind == EXPRESSION_MEMBER && i < access->member; i++)
        first += count_lanes(walk, part_type(whole, i));
    first += index ? (uint32_t)constant_integer(index->constant, 0) : 0;
    LanePlace before = *place;
    for (uint32_t i = 0; i < count; i++)
        place->lanes[i] = before.lanes[access->kind == EXPRESSION_SWIZZLE ? access->swizzle[i] : first + i];
    place->count = count;
}

/* `access` is the whole expression, of which `step` is a part. */
static void find_place(Uniformity *walk, LanePlace *place, const Expression *step, const Expression *access)
{
    if (is_access(step) && !step->constness) {
        find_place(walk, place, step->operands[0], access);
        narrow_place(walk, place, step);
    } else if (step->kind != EXPRESSION_VARIABLE || step->constness) {
        *place = whole_place(walk, NULL, evaluate_lanes(walk, step), step->type);
    } else if (is_tracked(step->variable)) {
        *place = whole_place(walk, step->variable, (Lanes){0}, step->type);
    } else {
        *place = whole_place(walk, NULL, read_input(walk, access, step->variable), step->type);
    }
}

static Lanes read_place(Uniformity *walk, const LanePlace *place, const Expression *access)
{
    const Variable *variable = place->variable;
    NodeId *nodes = new_lanes(walk, place->count);
    for (uint32_t i = 0; i < place->count; i++) {
        uint32_t lane = place->lanes[i];
        nodes[i] = !variable             ? lane_of(place->value, lane)
                   : variable->is_global ? global_lane(walk, variable, lane)
                                         : read_lane(walk, walk->first_lanes[variable->index] + lane);
    }
    Lanes value = {nodes, place->count};
    if (place->count != count_lanes(walk, access->type) || (!variable && !place->value.count))
        value = one_lane(walk, join_lanes(walk, value));
    value = join_lanewise(walk, value, one_lane(walk, place->address));
    const Expression *root = access_root(access);
    return root->kind == EXPRESSION_VARIABLE && HAS_QUALIFIER(&root->variable->qualifiers, nonuniformEXT)
               ? mark_nonuniform(walk, value)
               : value;
}

static void write_place(Uniformity *walk, const LanePlace *place, Lanes value, Range range)
{
    const Variable *variable = place->variable;
    if (variable && value.count != place->count)
        value = one_lane(walk, join_lanes(walk, value));
    NodeId node = 0;
    for (uint32_t i = 0; variable && i < place->count; i++) {
        if (!i || lane_of(value, i) != lane_of(value, i - 1))
            node = annotate_node(
                &walk->graph, join_nodes(&walk->graph, lane_of(value, i), place->address),
                (NodeNote){range, "'%s' gets a varying value here", variable->name ? variable->name->text : ""});
        uint32_t lane = variable->is_global ? 0 : walk->first_lanes[variable->index] + place->lanes[i];
        if (variable->is_global)
            add_dependence(&walk->graph, node, global_lane(walk, variable, place->lanes[i]));
        else
            write_lane(walk, lane, join_nodes(&walk->graph, node, place->is_partial ? read_lane(walk, lane) : 0));
    }
}

void assign_variable(Uniformity *walk, const Variable *variable, Lanes value)
{
    LanePlace place = whole_place(walk, variable, (Lanes){0}, variable->type);
    write_place(walk, &place, value, variable->range);
}

/* Calls */

typedef struct {
    LanePlace place;
    Lanes value;
} LaneArgument;

static LaneArgument *evaluate_arguments(Uniformity *walk, const Expression *call)
{
    LaneArgument *arguments = arena_reserve(walk->arena, call->operand_count * sizeof(LaneArgument));
    for (uint32_t i = 0; i < call->operand_count; i++) {
        find_place(walk, &arguments[i].place, call->operands[i], call->operands[i]);
        arguments[i].value = argument_use(call, i) & ARGUMENT_IS_READ
                                 ? read_place(walk, &arguments[i].place, call->operands[i])
                                 : (Lanes){0};
    }
    return arguments;
}

static bool needs_derivatives(const Uniformity *walk, const Expression *call)
{
    const Step *step = &step_rows[call->builtin->row->steps];
    if (!walk->linter->unit->program.has_derivatives)
        return false;
    if (step->kind == STEP_HOOK && (step->index == EMITTER_sample || step->index == EMITTER_projective_sample))
        return find_argument(call, ARGUMENT_lod) < 0 && find_argument(call, ARGUMENT_dPdx) < 0 &&
               call->operands[0]->type->image.dimension != SpvDimRect;
    for (; step->kind != STEP_END; step++)
        if (step->kind == STEP_HOOK
                ? step->index == EMITTER_query_lod
                : step->kind == STEP_OPERATION && opcode_row(choose_operation(step, call))->class == CLASS_DERIVATIVE)
            return true;
    return false;
}

/* 'max(own, shared_value)' and the like end a reduction over the workgroup, after which all invocations agree. */
static bool reduces_over_workgroup(const Expression *call)
{
    return (strcmp(builtin_name(call), "min") == 0 || strcmp(builtin_name(call), "max") == 0) &&
           (access_storage_class(call->operands[0]) == SpvStorageClassWorkgroup) !=
               (access_storage_class(call->operands[1]) == SpvStorageClassWorkgroup);
}

static Lanes evaluate_builtin(Uniformity *walk, const Expression *call)
{
    LaneArgument *arguments = evaluate_arguments(walk, call);
    Traits traits = call->builtin->row->traits;
    bool varies = traits & TRAIT_varies;
    NodeId all = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        all = join_nodes(&walk->graph, all, join_lanes(walk, arguments[i].value));
        varies |= i < call->builtin->row->parameter_count && builtin_parameter(call, i)->modifiers & PARAMETER_WRITES &&
                  !only_loads(call); /* an atomic */
    }
    if (reduces_over_workgroup(call))
        return arguments[access_storage_class(call->operands[1]) == SpvStorageClassWorkgroup].value;
    if (needs_derivatives(walk, call)) {
        NodeId coordinates = join_lanes(walk, arguments[call->operands[0]->type->kind == TYPE_IMAGE].value);
        PUSH(walk->arena, &walk->checks,
             (UniformityCheck){IN_QUAD, current_control(walk), coordinates, call->range, builtin_name(call)});
    } else if (builtin_operation(call) == SpvOpControlBarrier && barrier_scope(call) == SpvScopeWorkgroup) {
        NodeId control = current_control(walk);
        PUSH(walk->arena, &walk->checks,
             (UniformityCheck){IN_WORKGROUP, control, control, call->range, builtin_name(call)});
    }
    Lanes result =
        one_lane(walk, varies ? add_source_node(walk, EVERY_VARIATION,
                                                (NodeNote){call->range, "'%s' gives each invocation its own result",
                                                           builtin_name(call)})
                              : filter_node(&walk->graph, all, variations_left_by(walk, traits)));
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (argument_use(call, i) & ARGUMENT_IS_WRITTEN)
            write_place(walk, &arguments[i].place, result, call->operands[i]->range);
    return result;
}

/* The nodes at a call for `count` of the callee's outputs, from `*next` on. */
static Lanes receive_outputs(Uniformity *walk, const CallSummary *summary, const NodeId *inputs, uint32_t *next,
                             uint32_t count)
{
    NodeId *nodes = new_lanes(walk, count);
    for (uint32_t i = 0; i < count && *next < summary->output_count; i++, ++*next) {
        nodes[i] = add_node(&walk->graph, (Node){0});
        connect_nodes(&walk->graph, summary->first_output + *next, nodes[i], EDGE_OUT_OF_CALLEE, EVERY_VARIATION);
        const uint64_t *sets = summary->inputs_of[*next];
        for (uint64_t rest = sets[IN_WORKGROUP] | sets[IN_SUBGROUP] | sets[IN_QUAD]; rest; rest &= rest - 1) {
            unsigned variations = 0;
            for (Variation variation = 0; variation < VARIATION_COUNT; variation++)
                variations |= (unsigned)(sets[variation] >> lowest_bit(rest) & 1) << variation;
            connect_nodes(&walk->graph, inputs[lowest_bit(rest)], nodes[i], EDGE_PLAIN, variations);
        }
    }
    return (Lanes){nodes, count};
}

static Lanes evaluate_call(Uniformity *walk, const Expression *call)
{
    const Function *callee = call->function;
    const CallSummary *summary = &walk->summaries[callee->index];
    LaneArgument *arguments = evaluate_arguments(walk, call);
    if (!callee->body)
        return (Lanes){0};
    NodeId control = annotate_node(&walk->graph, current_control(walk),
                                   (NodeNote){call->range, "'%s' is called here", callee->name->text, .is_call = true});
    connect_nodes(&walk->graph, control, summary->control, EDGE_INTO_CALLEE, EVERY_VARIATION);
    NodeId *inputs = new_lanes(walk, summary->input_count);
    for (uint32_t i = 0, input = 0; i < call->operand_count; i++)
        for (uint32_t lane = 0; lane < count_lanes(walk, callee->locals.items[i]->type) && input < summary->input_count;
             lane++, input++) {
            inputs[input] = annotate_node(
                &walk->graph, lane_of(arguments[i].value, lane),
                (NodeNote){call->operands[i]->range, "a varying value is passed to '%s' here", callee->name->text});
            connect_nodes(&walk->graph, inputs[input], summary->first_input + input, EDGE_INTO_CALLEE, EVERY_VARIATION);
        }
    uint32_t output = !summary->can_end;
    if (summary->can_end)
        note_jump(walk, JUMP_END, lane_of(receive_outputs(walk, summary, inputs, &output, 1), 0), call->range);
    Lanes result = receive_outputs(walk, summary, inputs, &output, count_lanes(walk, callee->result));
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (callee->locals.items[i]->qualifiers.storage != QUALIFIER_in)
            write_place(
                walk, &arguments[i].place,
                receive_outputs(walk, summary, inputs, &output, count_lanes(walk, callee->locals.items[i]->type)),
                call->operands[i]->range);
    return HAS_QUALIFIER(&callee->result_qualifiers, nonuniformEXT) ? mark_nonuniform(walk, result) : result;
}

/* Operators */

static Lanes evaluate_access(Uniformity *walk, const Expression *access)
{
    LanePlace place;
    find_place(walk, &place, access, access);
    return read_place(walk, &place, access);
}

static Lanes evaluate_assignment(Uniformity *walk, const Expression *assignment)
{
    const Expression *target = assignment->operands[0];
    Lanes value = evaluate_lanes(walk, assignment->operands[1]);
    LanePlace place;
    find_place(walk, &place, target, target);
    if (assignment->operation != TOKEN_ASSIGN)
        value = join_lanewise(walk, value, read_place(walk, &place, target));
    write_place(walk, &place, value, target->range);
    return value;
}

/* The operands of a vector or struct fill consecutive lanes. Those of an array all fill the same ones. */
static Lanes evaluate_constructor(Uniformity *walk, const Expression *constructor)
{
    const Type *type = constructor->type;
    uint32_t count = count_lanes(walk, type), next = 0;
    NodeId *nodes = new_lanes(walk, count);
    for (uint32_t i = 0; i < constructor->operand_count; i++) {
        const Type *given = constructor->operands[i]->type;
        Lanes part = evaluate_lanes(walk, constructor->operands[i]);
        if (count == 1 && type->kind != TYPE_SCALAR)
            part = one_lane(walk, join_lanes(walk, part));
        bool fills = type->kind == TYPE_VECTOR && (constructor->operand_count == 1 || given->kind == TYPE_MATRIX);
        next = type->kind == TYPE_ARRAY || count == 1 ? 0 : next;
        for (uint32_t lane = 0; (fills || lane < count_lanes(walk, given)) && next < count; lane++, next++)
            nodes[next] = join_nodes(&walk->graph, nodes[next], lane_of(part, lane));
    }
    return (Lanes){nodes, count};
}

/* The operands after the first of '&&', '||' and '?:'. */
static Lanes evaluate_conditional(Uniformity *walk, const Expression *expression, Lanes condition)
{
    NodeId choice = branch_node(walk, expression->operands[0], condition);
    NodeId branch = LAST(&walk->scopes).branch;
    LAST(&walk->scopes).branch = join_nodes(&walk->graph, branch, choice);
    Lanes value = one_lane(walk, join_lanes(walk, condition));
    for (uint32_t i = 1; i < expression->operand_count; i++)
        value = join_lanewise(walk, value, evaluate_lanes(walk, expression->operands[i]));
    LAST(&walk->scopes).branch = branch;
    return value;
}

/* The id of a tile that holds whole workgroups is the same in all their invocations. */
static Lanes without_tile_ids(Uniformity *walk, const Expression *expression, Lanes value)
{
    const Type *type = expression->type;
    if (expression->kind != EXPRESSION_BINARY || !value.count || !walk->linter->unit->program.workgroup_size ||
        !is_numeric(type) || !is_integer(type->scalar))
        return value;
    NodeId *nodes = new_lanes(walk, type->rows);
    for (uint32_t i = 0; i < type->rows; i++)
        nodes[i] = is_same_in_workgroup(walk->linter, expression, i) ? 0 : lane_of(value, i);
    return (Lanes){nodes, type->rows};
}

/* The walker calls this with the value of the first operand in `value`. */
bool evaluate_operator(void *user, const Expression *expression)
{
    Uniformity *walk = user;
    Lanes value = take_lanes(walk);
    if (short_circuits(expression)) {
        walk->value = evaluate_conditional(walk, expression, value);
        return false;
    }
    Lanes other = expression->operand_count > 1 ? evaluate_lanes(walk, expression->operands[1]) : (Lanes){0};
    if (expression->kind == EXPRESSION_SEQUENCE) {
        walk->value = other;
        return false;
    }
    value = join_lanewise(walk, value, other);
    value = value.count == count_lanes(walk, expression->type) ? value : one_lane(walk, join_lanes(walk, value));
    walk->value = without_tile_ids(walk, expression, value);
    return false;
}

static Lanes evaluate_nonuniform(Uniformity *walk, const Expression *expression)
{
    walk->nonuniform_depth++;
    Lanes value = evaluate_lanes(walk, expression->operands[0]);
    walk->nonuniform_depth--;
    return mark_nonuniform(walk, value);
}

/* Leaves the value in `value`, or has the walker go on into an operator. */
bool evaluate_operand(void *user, Expression **slot)
{
    static Lanes (*const evaluators[EXPRESSION_BUILTIN + 1])(Uniformity *, const Expression *) = {
        [EXPRESSION_VARIABLE] = evaluate_access,
        [EXPRESSION_MEMBER] = evaluate_access,
        [EXPRESSION_INDEX] = evaluate_access,
        [EXPRESSION_SWIZZLE] = evaluate_access,
        [EXPRESSION_NONUNIFORM] = evaluate_nonuniform,
        [EXPRESSION_CONSTRUCT] = evaluate_constructor,
        [EXPRESSION_ASSIGN] = evaluate_assignment,
        [EXPRESSION_POST_ASSIGN] = evaluate_assignment,
        [EXPRESSION_CALL] = evaluate_call,
        [EXPRESSION_BUILTIN] = evaluate_builtin,
    };
    Uniformity *walk = user;
    ExpressionKind kind = (*slot)->kind;
    ASSERT(!walk->value.count);
    if (evaluators[kind])
        walk->value = evaluators[kind](walk, *slot);
    return !evaluators[kind] && kind != EXPRESSION_LENGTH;
}

/* The walker passes over constants, so the value of one is what this leaves behind: no lanes. */
Lanes take_lanes(Uniformity *walk)
{
    Lanes value = walk->value;
    walk->value = (Lanes){0};
    return value;
}

Lanes evaluate_lanes(Uniformity *walk, const Expression *expression)
{
    walk_expression(&walk->walker, expression);
    return take_lanes(walk);
}

/* Promotes the variables that lowering left in memory, as mem2reg and scalar replacement of aggregates do. Lowering
 * cannot know that every index of an array will turn out constant, but the finished function shows it:
 *
 *     OpStore (OpAccessChain %a 1) %x                 (nothing)
 *     %y = OpLoad (OpAccessChain %a 1)       ->       %y is %x
 *
 * Each variable is split into cells (see analysis/promotable.h), and each cell gets a slot of ir/ssa.h. The function is
 * then copied block by block through the builder. On the way, an instruction whose operands have changed is folded
 * again, and a branch on a constant loses its other arms. */
#include "spvgen/analysis/promotable.h"
#include "spvgen/debug/debug.h"
#include "spvgen/ir/ssa.h"
#include "spvgen/ir/structure.h"
#include "spvgen/optimize/optimize.h"

/* One round may make the indices of another array constant, as in a[indices[0]], so that the next can promote it. */
enum { MOST_ROUNDS = 3 };

/* A selection, switch or loop whose merge block has not been reached yet. */
typedef struct {
    Id merge, header, continue_target; /* the last two are 0 unless it is a loop */
    bool is_folded;                    /* its condition was constant, so its merge instruction has been dropped */
    Checkpoint outer;
    uint32_t outer_region;
    LoopPhis phis;
    Instruction **old_phis; /* in the input: the first of the phis that the loop's header already had */
} Construct;

typedef struct {
    Module *module;
    Builder builder;
    Ssa ssa;
    FlowEdges *trace; /* for trace_variables: the input stays unchanged, and this gets each load's value */
    /* These three are by id. */
    SlotIndex *first_slots; /* of a promoted variable: one more than the slot of its first cell; else 0 */
    Join **joins;           /* of a label */
    Id *successors;         /* of a block: its successor that was entered last, for prune_phis */
    VECTOR(Construct) constructs;
    Instruction **next, **end;
    Id fallthrough; /* the label that the previous block has just branched to, and that nothing else reaches */
    NoteReplay notes;
} Promoter;

static inline void keep(Promoter *promoter, Instruction *instruction)
{
    if (promoter->trace)
        return;
    instruction->site = promoter->builder.site;
    PUSH(promoter->module->arena, &promoter->builder.code->body, instruction);
}

/* Cells */

/* What a pointer leads to: the consecutive cells from `slot` on that make up a `type`. If the pointer goes on into a
 * matrix or vector, `rest` holds the indices within that one cell. */
typedef struct {
    SlotIndex slot;
    Id type;
    uint32_t rest[2], rest_count;
} CellAccess;

static uint32_t count_parts(const Module *module, Id type)
{
    return part_count(definition(module, type)->source_type);
}

/* The storage class is tested first, because a buffer reference is a pointer too, and may be a value that this pass has
 * made, whose id is past the end of `first_slots`. */
static bool is_promoted(const Promoter *promoter, Id pointer)
{
    return is_private_memory(promoter->module, pointer) &&
           promoter->first_slots[root_pointer(promoter->module, pointer)];
}

/* Sema rejects a constant index that is out of range, so such an index here was a variable that has folded, in code
 * that must never run. It is treated as 0. */
static CellAccess find_cells(const Promoter *promoter, Id pointer)
{
    const Module *module = promoter->module;
    const Instruction *chain = definition(module, pointer);
    Id variable = root_pointer(module, pointer), type = pointee_of(module, variable);
    CellAccess access = {promoter->first_slots[variable] - 1, type};
    for (uint32_t i = 1; pointer != variable && i < chain->count; i++) {
        uint64_t index = constant_of(module, resolve(module, chain->operands[i]))->bits[0];
        uint32_t part = index < count_parts(module, type) ? (uint32_t)index : 0;
        if (is_split(module, type)) {
            access.slot += cells_before(module, type, part);
            access.type = part_type_id(module, type, part);
        } else {
            access.rest[access.rest_count++] = part;
        }
        type = part_type_id(module, type, part);
    }
    return access;
}

static Id read_cells(Promoter *promoter, Id type, SlotIndex *next)
{
    Module *module = promoter->module;
    if (!is_split(module, type))
        return read_slot(&promoter->ssa, (*next)++);
    uint32_t count = count_parts(module, type);
    Id *parts = arena_reserve(module->arena, count * sizeof(Id));
    for (uint32_t i = 0; i < count; i++)
        parts[i] = read_cells(promoter, part_type_id(module, type, i), next);
    return emit(&promoter->builder, SpvOpCompositeConstruct, type, parts, count);
}

static void write_cells(Promoter *promoter, Id type, SlotIndex *next, Id value)
{
    const Module *module = promoter->module;
    if (!is_split(module, type)) {
        write_slot(&promoter->ssa, (*next)++, value);
        return;
    }
    for (uint32_t i = 0; i < count_parts(module, type); i++)
        write_cells(promoter, part_type_id(module, type, i), next, emit_extract(&promoter->builder, value, i));
}

static void add_cells(Promoter *promoter, Id type)
{
    const Module *module = promoter->module;
    if (!is_split(module, type))
        new_slot(&promoter->ssa, type);
    for (uint32_t i = 0; is_split(module, type) && i < count_parts(module, type); i++)
        add_cells(promoter, part_type_id(module, type, i));
}

static void promote_load(Promoter *promoter, Instruction *load)
{
    Builder *builder = &promoter->builder;
    CellAccess access = find_cells(promoter, load->operands[0]);
    builder->relaxed = load->flags & FLAG_RELAXED;
    Id value = read_cells(promoter, access.type, &access.slot);
    for (uint32_t i = 0; i < access.rest_count; i++)
        value = emit_extract(builder, value, access.rest[i]);
    if (promoter->trace)
        PUSH(promoter->module->arena, promoter->trace, (FlowEdge){value, load->id});
    else
        replace_instruction(load, value);
}

static void promote_store(Promoter *promoter, Id pointer, Id value)
{
    CellAccess access = find_cells(promoter, pointer);
    promoter->builder.relaxed = promoter->ssa.slots.items[access.slot].relaxed;
    if (access.rest_count)
        value = emit(&promoter->builder, SpvOpCompositeInsert, access.type,
                     (uint32_t[]){value, read_slot(&promoter->ssa, access.slot), access.rest[0], access.rest[1]},
                     2 + access.rest_count);
    write_cells(promoter, access.type, &access.slot, value);
}

/* Debug information */

static void label_cells(Promoter *promoter, const Variable *variable, Id type, SlotIndex *next, Words *path)
{
    Module *module = promoter->module;
    if (!is_split(module, type))
        promoter->ssa.slots.items[(*next)++].label = note_part(&promoter->builder, variable, path->items, path->count);
    for (uint32_t i = 0; is_split(module, type) && i < count_parts(module, type); i++) {
        PUSH(module->arena, path, i);
        label_cells(promoter, variable, part_type_id(module, type, i), next, path);
        path->count--;
    }
}

/* From here on, each write to a cell of the variable is shown as a DebugValue. */
static void show_writes(Promoter *promoter, const Variable *variable, Id pointer)
{
    SlotIndex first = promoter->first_slots[pointer];
    if (first--)
        label_cells(promoter, variable, pointee_of(promoter->module, pointer), &first, &(Words){0});
}

static void move_to_site(Promoter *promoter, uint32_t site)
{
    const DebugNotes *notes = promoter->module->debug;
    if (!notes || promoter->trace)
        return;
    for (const DebugLocal *declared; (declared = replay_notes(&promoter->builder, &promoter->notes, site));)
        show_writes(promoter, notes->parts.items[declared->part].variable, declared->content);
}

/* Control flow */

static Join *join_of(Promoter *promoter, Id label)
{
    Join **join = &promoter->joins[label];
    if (!*join)
        *join = arena_copy(promoter->module->arena, &(Join){label, promoter->ssa.innermost}, sizeof(Join));
    return *join;
}

static void open_construct(Promoter *promoter, Construct construct)
{
    construct.outer = enter_construct(&promoter->ssa);
    construct.outer_region = begin_region(&promoter->builder);
    PUSH(promoter->module->arena, &promoter->constructs, construct);
    join_of(promoter, construct.merge);
    if (construct.header)
        join_of(promoter, construct.continue_target);
}

/* Called in the header, which is entered from `preheader`. Each cell that the loop stores to gets a phi. */
static void open_loop(Promoter *promoter, const Instruction *merge, Id preheader)
{
    const Module *module = promoter->module;
    Construct loop = {resolve(module, merge->operands[0]), promoter->builder.block, resolve(module, merge->operands[1]),
                      .old_phis = promoter->next};
    for (Instruction **entry = promoter->next; promoter->ssa.slots.count && (*entry)->id != loop.merge; entry++) {
        if ((*entry)->opcode != SpvOpStore || !is_promoted(promoter, (*entry)->operands[0]))
            continue;
        CellAccess access = find_cells(promoter, (*entry)->operands[0]);
        for (uint32_t i = 0, count = cell_count(module, access.type); i < count; i++)
            add_loop_phi(&promoter->ssa, &loop.phis, access.slot + i, preheader);
    }
    open_construct(promoter, loop);
}

/* Called in the block that branches back. The phis that the header already had may have become trivial too. */
static void close_phis(Promoter *promoter, const Construct *loop, bool is_reached)
{
    close_loop_phis(&promoter->ssa, &loop->phis, is_reached);
    for (Instruction **phi = loop->old_phis; !promoter->trace && (*phi)->opcode == SpvOpPhi; phi++)
        if (!((*phi)->flags & FLAG_REPLACED))
            simplify_loop_phi(&promoter->builder, *phi, is_reached);
}

/* Records an edge from the current block to `target`: a back edge, a plain fall into the next block,
 * or an edge to a join. */
static void reach_label(Promoter *promoter, Id target)
{
    Id block = promoter->builder.block, label = resolve(promoter->module, target);
    const Construct *innermost = promoter->constructs.count ? &LAST(&promoter->constructs) : NULL;
    if (innermost && label == innermost->header) {
        close_phis(promoter, innermost, true);
    } else if (!promoter->joins[label] && promoter->next < promoter->end && (*promoter->next)->id == label) {
        promoter->fallthrough = label;
    } else {
        Join *join = join_of(promoter, label);
        if (!join->edges.count || LAST(&join->edges).from != block)
            add_edge(&promoter->ssa, join);
    }
}

static void copy_branch(Promoter *promoter, Instruction *branch)
{
    for (uint32_t i = 0; i < branch->count; i++)
        if (is_branch_target(promoter->module, branch, i))
            reach_label(promoter, branch->operands[i]);
    keep(promoter, branch);
    promoter->builder.block = 0;
}

/* Where a selection or switch goes if its condition is constant; else 0. */
static Id constant_target(const Module *module, const Instruction *branch)
{
    const Constant *known = constant_of(module, resolve(module, branch->operands[0]));
    if (!known || branch->opcode == SpvOpBranchConditional)
        return known ? branch->operands[known->bits[0] ? 1 : 2] : 0;
    uint32_t words[2], count = scalar_words(known->type->scalar, known->bits[0], words);
    for (uint32_t i = 2; i < branch->count; i += count + 1)
        if (memcmp(branch->operands + i, words, count * sizeof *words) == 0)
            return branch->operands[i + count];
    return branch->operands[1];
}

/* An `if` on a constant becomes a plain branch. A switch on a constant stays a switch, with the chosen case as its
 * default, because a `break` in that case needs a construct to leave. */
static void copy_selection(Promoter *promoter, Instruction *merge)
{
    Module *module = promoter->module;
    Instruction *branch = *promoter->next++;
    Id label = resolve(module, merge->operands[0]), target = promoter->trace ? 0 : constant_target(module, branch);
    bool is_folded = target && (branch->opcode != SpvOpSwitch || target == label);
    open_construct(promoter, (Construct){label, .is_folded = is_folded});
    if (is_folded) {
        branch = new_instruction(module, SpvOpBranch, 0, &target, 1);
    } else {
        keep(promoter, merge);
        if (target)
            branch = new_instruction(module, SpvOpSwitch, 0, OPERANDS(uint_id(module, 0), target));
    }
    copy_branch(promoter, branch);
}

/* Removes from this block's existing phis the operands for edges that no longer exist. */
static void prune_phis(Promoter *promoter)
{
    for (Instruction **entry = promoter->next; !promoter->trace && (*entry)->opcode == SpvOpPhi; entry++) {
        Instruction *phi = *entry;
        if (phi->flags & FLAG_REPLACED)
            continue;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < phi->count; i += 2)
            if (promoter->successors[phi->operands[i + 1]] == promoter->builder.block) {
                phi->operands[kept++] = phi->operands[i];
                phi->operands[kept++] = phi->operands[i + 1];
            }
        phi->count = kept;
        Id value = trivial_phi_value(promoter->module, phi);
        if (value)
            replace_instruction(phi, value);
    }
}

/* Starts the join's block, and returns whether it is reachable. */
static bool enter_join(Promoter *promoter, Join *join)
{
    FOR_EACH(edge, &join->edges)
        promoter->successors[edge->from] = join->label;
    return place_join(&promoter->ssa, join);
}

/* An unreachable merge block must stay as long as a merge instruction names it. */
static void end_unreached_merge(Promoter *promoter, const Construct *construct)
{
    Builder *builder = &promoter->builder;
    if (!construct->is_folded) {
        terminate(builder, SpvOpUnreachable, NULL, 0);
        return;
    }
    builder->code->body.count--; /* its label */
    builder->block = 0;
}

/* SPIR-V, 2.11: a loop keeps its continue target and back edge even if nothing reaches them. */
static void end_unrepeated_loop(Promoter *promoter, const Construct *loop)
{
    close_phis(promoter, loop, false);
    terminate(&promoter->builder, SpvOpBranch, &loop->header, 1);
}

/* For an unreachable block, `builder->block` is left 0, so that copy_function skips its instructions. */
static void copy_label(Promoter *promoter, Id label, Id previous_block)
{
    Builder *builder = &promoter->builder;
    Join *join = promoter->joins[label];
    Construct *innermost = promoter->constructs.count ? &LAST(&promoter->constructs) : NULL;
    if (label == promoter->fallthrough) {
        place_label(builder, label);
        promoter->successors[previous_block] = label;
    } else if (innermost && label == innermost->merge) {
        promoter->constructs.count--;
        end_region(builder, innermost->outer_region);
        leave_construct(&promoter->ssa, innermost->outer);
        if (!enter_join(promoter, join))
            end_unreached_merge(promoter, innermost);
    } else if (innermost && join) {
        end_region(builder, innermost->outer_region);
        begin_region(builder);
        if (!enter_join(promoter, join))
            end_unrepeated_loop(promoter, innermost);
    }
    if (!builder->block)
        return;
    Instruction **merge = find_merge(promoter->next, promoter->end);
    if (merge && (*merge)->opcode == SpvOpLoopMerge)
        open_loop(promoter, *merge, previous_block);
    else
        prune_phis(promoter);
}

/* Instructions */

static bool resolve_operands(const Module *module, Instruction *instruction)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < instruction->count; i++)
        if (!is_literal_operand(instruction->literals, i) &&
            definition(module, instruction->operands[i])->flags & FLAG_REPLACED) {
            instruction->operands[i] = resolve(module, instruction->operands[i]);
            has_changed = true;
        }
    return has_changed;
}

static void copy_computation(Promoter *promoter, Instruction *instruction)
{
    Module *module = promoter->module;
    if (promoter->trace)
        return;
    instruction->region = promoter->builder.region;
    if (!resolve_operands(module, instruction) || instruction->effect != EFFECT_PURE) {
        keep(promoter, instruction);
        return;
    }
    if (instruction->opcode == SpvOpAccessChain && is_private_memory(module, instruction->id))
        promoter->builder.code->has_new_constants |= has_constant_path(module, instruction);
    fold_again(&promoter->builder, instruction);
}

static void copy_instruction(Promoter *promoter, Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    bool is_access = opcode == SpvOpLoad || opcode == SpvOpStore || opcode == SpvOpAccessChain;
    if (promoter->module->debug)
        move_to_site(promoter, instruction->site);
    if (opcode == SpvOpSelectionMerge)
        copy_selection(promoter, instruction);
    else if (is_branch(opcode))
        copy_branch(promoter, instruction);
    else if (!is_access || !is_promoted(promoter, instruction->operands[0]))
        copy_computation(promoter, instruction);
    else if (opcode == SpvOpLoad)
        promote_load(promoter, instruction);
    else if (opcode == SpvOpStore)
        promote_store(promoter, instruction->operands[0], resolve(promoter->module, instruction->operands[1]));
}

static void declare_cells(Promoter *promoter, const Instructions *variables)
{
    Module *module = promoter->module;
    promoter->ssa.slots.count = 0;
    FOR_EACH(entry, variables) {
        promoter->first_slots[(*entry)->id] = promoter->ssa.slots.count + 1;
        promoter->builder.relaxed = (*entry)->flags & FLAG_RELAXED;
        add_cells(promoter, pointee_of(module, (*entry)->id));
        if ((*entry)->opcode == SpvOpVariable && (*entry)->count > 1)
            promote_store(promoter, (*entry)->id, (*entry)->operands[1]);
    }
}

/* A promoted global appears as a local of the entry point. */
static void show_globals(Promoter *promoter, const Code *code)
{
    const DebugNotes *notes = promoter->module->debug;
    if (!notes || promoter->trace || code->prologue.items[0]->id != promoter->module->entry_point)
        return;
    FOR_EACH(variable, &notes->program->globals)
        show_writes(promoter, *variable, notes->globals[(*variable)->index]);
}

/* Copies `code` to the builder's function, which is `code` itself unless this is a trace. */
static void copy_function(Promoter *promoter, const Code *code, const Instructions *variables)
{
    Builder *builder = &promoter->builder;
    Instructions input = code->body;
    promoter->notes = (NoteReplay){code->debug_locals};
    builder->code->debug_locals = (DebugLocals){0};
    builder->code->body = (Instructions){0};
    RESERVE(promoter->module->arena, &builder->code->body, input.count);
    builder->block = entry_block(code);
    uint32_t outer_region = begin_region(builder);
    move_to_site(promoter, code->prologue.items[0]->site);
    declare_cells(promoter, variables);
    show_globals(promoter, code);
    Id block = builder->block;
    for (promoter->next = input.items, promoter->end = input.items + input.count; promoter->next < promoter->end;) {
        Instruction *instruction = *promoter->next++;
        if (instruction->opcode == SpvOpLabel) {
            builder->block = 0;
            copy_label(promoter, instruction->id, block);
            block = instruction->id;
        } else if (builder->block && !is_cancelled(instruction)) {
            copy_instruction(promoter, instruction);
        }
    }
    end_region(builder, outer_region);
}

static void start_promoter(Promoter *promoter, Module *module, FlowEdges *trace)
{
    uint32_t count = module->definitions.count;
    *promoter = (Promoter){.module = module,
                           .builder = {.module = module, .simplifies = true, .shares = !trace},
                           .ssa = {.builder = &promoter->builder, .report_write = note_value},
                           .trace = trace,
                           .first_slots = NEW_ARRAY(module->arena, SlotIndex, count),
                           .joins = NEW_ARRAY(module->arena, Join *, count),
                           .successors = NEW_ARRAY(module->arena, Id, count)};
}

/* Returns whether another round may fold more. */
static bool run_round(Module *module)
{
    const Instructions *variables = find_promotable(module, false), none = {0};
    Promoter promoter = {0};
    bool has_new_constants = false;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Code *code = module->functions.items[i];
        if (!code->has_new_constants && !(variables && variables[i].count))
            continue;
        if (!promoter.module)
            start_promoter(&promoter, module, NULL);
        code->has_new_constants = false;
        promoter.builder.code = code;
        copy_function(&promoter, code, variables ? &variables[i] : &none);
        has_new_constants |= code->has_new_constants;
    }
    return has_new_constants;
}

void promote_variables(Module *module)
{
    for (uint32_t round = 0; round < MOST_ROUNDS && run_round(module); round++)
        continue;
}

static void trace_operands(Module *module, const Instructions *made, FlowEdges *trace)
{
    FOR_EACH(entry, made)
        for (uint32_t i = 0; (*entry)->type && i < (*entry)->count; i++)
            if (!is_literal_operand((*entry)->literals, i))
                PUSH(module->arena, trace, (FlowEdge){(*entry)->operands[i], (*entry)->id});
}

/* A value stored in a variable that cannot be promoted may reach any load of it. An edge to the variable says so,
 * because each load has that variable, or an access chain into it, as its operand. */
static void trace_stores(const Promoter *promoter, const Code *code)
{
    Module *module = promoter->module;
    FOR_EACH(entry, &code->body) {
        Id pointer = (*entry)->opcode == SpvOpStore ? (*entry)->operands[0] : 0;
        if (pointer && is_unaliased_memory(module, pointer) && !is_promoted(promoter, pointer))
            PUSH(module->arena, promoter->trace, (FlowEdge){(*entry)->operands[1], root_pointer(module, pointer)});
    }
}

FlowEdges trace_variables(Module *module)
{
    FlowEdges trace = {0};
    const Instructions *variables = find_promotable(module, true);
    Promoter promoter;
    start_promoter(&promoter, module, &trace);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Code copy = {0};
        promoter.builder.code = &copy;
        if (variables && variables[i].count)
            copy_function(&promoter, module->functions.items[i], &variables[i]);
        trace_operands(module, &copy.body, &trace);
        trace_stores(&promoter, module->functions.items[i]);
    }
    return trace;
}

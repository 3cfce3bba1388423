/* Lowers sema's typed tree to SPIR-V in one walk. Functions are lowered when something calls them; types, constants
 * and private variables when something uses them. Every value is of its logical type: a block's layout is shed when a
 * value is loaded and put back when it is stored. */
#ifndef SPVGEN_LOWER_EMITTER_H
#define SPVGEN_LOWER_EMITTER_H

#include "sema/types/memory_layout.h"
#include "spvgen/debug/debug.h"
#include "spvgen/ir/ssa.h"
#include "spvgen/optimize/inlining.h"

/* Where a local variable, a parameter or a promoted global lives. */
typedef struct {
    enum { HOME_NONE, HOME_SLOT, HOME_SPLIT, HOME_MEMORY } kind;
    uint32_t where; /* a SlotIndex, the first of several, or a pointer's id */
} Home;

/* One lowering of a function. It has several if its opaque arguments differ in type, as images do by their format. */
typedef struct Instance {
    struct Instance *next;
    const Function *function;
    Id id, type;
} Instance;

/* The function whose body is being lowered. */
typedef struct {
    const Function *function;
    Home *homes; /* by the variable's index */
    Join *break_target, *continue_target;
    bool is_crowded; /* it has too many variables and jumps for phis */

    /* See inline.c. */
    bool is_inlined;
    Join *return_target;
    SlotIndex result, has_returned;
    uint32_t deep_returns;
} Frame;

typedef struct {
    Context *context;
    Arena *arena;
    Program *program;
    Module *module;
    Builder *builder;
    Ssa ssa;
    Frame *frame;
    const InliningPlan *plan; /* NULL unless optimizing */
    Home *global_homes;       /* of the plan's candidates */

    Id *globals;          /* by the variable's index */
    Instance **instances; /* by the function's index */
    VECTOR(Instance *) unlowered;
    Map types, constants, constant_copies;
    VECTOR(const Expression *) pending_operators;

    uint32_t control_depth;
    Range statement; /* the one being lowered, for the errors about size */

    /* See aggregate.c. */
    Map stored_forms;
    uint32_t unrolled_scalars;
} Emitter;

/* An l-value, or a part of a value, whose indices have been evaluated but which has not been read or written yet. */
typedef struct {
    enum { PLACE_VALUE, PLACE_SLOT, PLACE_SPLIT, PLACE_MEMORY } kind;
    uint32_t base; /* the value, the first slot or the pointer */
    Words indices;
    const Type *type; /* after the indices, and before the swizzle */
    Id stored_type;   /* the same in SPIR-V, with the layout that it has there */
    uint8_t swizzle[4], swizzle_size;

    const Variable *variable; /* at its root, or NULL */
    SpvStorageClass storage_class;
    QualifierSet qualifiers;
    LayoutRule rule;
    uint32_t alignment;      /* behind a buffer reference, else 0 */
    bool picks_nonuniformly; /* the shader asserts that it lies in a descriptor that is chosen so */
} Place;

/* program.c */
Module *lower_program(Context *context, Program *program);

/* type.c */
typedef struct {
    LayoutRule rule;
    SpvImageFormat format;
} Representation;

Id stored_type_id(Emitter *emitter, const Type *type, Representation representation);

static inline Id type_id(Emitter *emitter, const Type *type)
{
    return is_numeric(type) ? numeric_type_id(emitter->module, type)
                            : stored_type_id(emitter, type, (Representation){0});
}

static inline bool is_relaxed(Precision precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
}

/* image_type.c */
Id image_type_id(Emitter *emitter, const Type *type, SpvImageFormat format);

/* decoration.c */
void decorate_struct(Emitter *emitter, Id id, const Type *type, LayoutRule rule);
void decorate_variable(Emitter *emitter, Id id, const Variable *variable);

/* global.c */
/* The id of a global variable, or the value of a global specialization constant. */
Id global_id(Emitter *emitter, const Variable *variable);
/* Whether a global's initializer can be an operand of its OpVariable. */
static inline bool is_static_initializer(const Expression *value)
{
    return value->constness || value->kind == EXPRESSION_ZERO;
}

/* A debugger can show a constant only if the module has its value. */
static inline bool is_described_constant(const Emitter *emitter, const Variable *variable)
{
    return emitter->context->options.debug_info == DEBUG_INFO_FULL && variable->constness && !variable->builtin &&
           !(variable->type->contains & emitter->module->storage_only);
}

SpvStorageClass actual_storage_class(const Emitter *emitter, const Variable *variable);
/* Asks for what lets `user` keep the type's 8-bit and 16-bit scalars in this storage class. */
void need_storage_capabilities(Emitter *emitter, Id user, const Type *type, SpvStorageClass storage_class);

/* place.c */
Place lower_place(Emitter *emitter, const Expression *expression);
Place variable_place(Emitter *emitter, const Variable *variable);
Place temporary_place(Emitter *emitter, const Type *type);
/* Only memory can be indexed dynamically. A constant is copied there once in each function. */
Place value_in_memory(Emitter *emitter, const Type *type, Id value);
void select_member(Emitter *emitter, Place *place, uint32_t index);
void select_element(Emitter *emitter, Place *place, Id index);
Id load_place(Emitter *emitter, const Place *place);
void store_place(Emitter *emitter, const Place *place, Id value);
/* For a place in memory, with values in the layout that they have there. */
Id load_memory(Emitter *emitter, const Place *place);
void store_memory(Emitter *emitter, const Place *place, Id value);
/* The place must be in memory, and have no swizzle of several components. */
Id place_pointer(Emitter *emitter, const Place *place);

/* expression.c */
Id lower_value(Emitter *emitter, const Expression *expression);
/* For where SPIR-V takes no instruction's result. */
Id lower_as_constant(Emitter *emitter, const Expression *expression);
Id named_constant_id(Emitter *emitter, const Variable *variable);
void lower_for_effect(Emitter *emitter, const Expression *expression);

/* operator.c */
typedef Id ExpressionLowerer(Emitter *emitter, const Expression *expression);
ExpressionLowerer lower_unary, lower_chain, lower_assignment, lower_conditional;
Id emit_select(Emitter *emitter, Id condition, Id when_true, Id when_false);

/* conversion.c */
Id emit_conversion(Emitter *emitter, Id value, const Type *to);

/* constructor.c */
ExpressionLowerer lower_constructor;

/* function.c */
ExpressionLowerer lower_call;
Id function_id(Emitter *emitter, const Function *function, const Id *arguments);
void lower_called_functions(Emitter *emitter);

static inline bool is_passed_by_reference(const Variable *parameter)
{
    return parameter->type->contains & CONTAINS_OPAQUE || HAS_QUALIFIER(&parameter->qualifiers, spirv_by_reference);
}

/* GLSL cannot assign an array whose size is specialized, so spirv-cross must never see one as a value. */
static inline bool is_passed_by_pointer(const Variable *parameter)
{
    return is_passed_by_reference(parameter) || parameter->type->contains & CONTAINS_SPECIALIZED_SIZE;
}

static inline bool is_copied_out(const Variable *parameter)
{
    return parameter->qualifiers.storage != QUALIFIER_in && !is_passed_by_pointer(parameter);
}

/* inline.c */
/* An argument is a value, a pointer, or 0 for an 'out' one. Those copied out get their final values. */
Id lower_inlined(Emitter *emitter, const Function *function, Id *arguments);
void return_from_inlined(Emitter *emitter, Id value);
/* Called after a loop or switch that a return broke out of. */
void resume_return(Emitter *emitter);

/* variable.c */
Frame new_frame(Emitter *emitter, const Function *function);
/* Memory for a local or for an argument. */
Id new_temporary(Emitter *emitter, const Variable *variable);
void declare_local(Emitter *emitter, const Variable *variable);
/* Declares it too. The value may be 0. */
void initialize_local(Emitter *emitter, const Variable *variable, Id value);
/* Called at the start of main. */
void promote_globals(Emitter *emitter);
/* HOME_NONE for a global that is not promoted, and for a local that is not declared yet. */
Home find_home(const Emitter *emitter, const Variable *variable);
/* For each promoted variable that the loop may write. */
LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from);
/* Of a split variable. */
uint32_t slot_count(const Type *type);
uint32_t slots_before(const Type *type, uint32_t part);
Id read_split(Emitter *emitter, const Type *type, SlotIndex first);
void write_split(Emitter *emitter, const Type *type, SlotIndex first, Id value);

/* builtin.c */
ExpressionLowerer lower_builtin;

/* statement.c */
void lower_statements(Emitter *emitter, const Statement *statements);
/* `value` is 0 in a function without a result. */
void emit_return(Emitter *emitter, Id value);

/* selection.c: the skeleton of 'if', which ?:, && and || share. Between the calls, lower the two arms. */
typedef struct {
    Checkpoint outer;
    Join second, merge;
    uint32_t outer_region;
} Selection;

void begin_selection(Emitter *emitter, Selection *selection, Id condition, bool has_second_arm, uint32_t control);
void begin_second_arm(Emitter *emitter, Selection *selection);
void end_selection(Emitter *emitter, Selection *selection);
/* Brackets every selection, loop and switch. leave_control places the merge block. */
Checkpoint enter_control(Emitter *emitter);
void leave_control(Emitter *emitter, Checkpoint outer, Join *merge);
/* A switch with nothing but a default, which is a block to break out of. Returns what end_region needs. */
uint32_t begin_only_case(Emitter *emitter, const Join *merge);

#endif

/* Finds races on shared memory by running one workgroup, with all its invocations in lockstep. Each element of shared
 * memory remembers who has read and written it since the last barrier:
 *
 *     uint i = gl_LocalInvocationID.x;       0, 1, ... 63
 *     s[i] = data[i];                        s[0] is written by invocation 0, ... s[63] by invocation 63
 *     sum = s[63 - i];                       invocation 0 reads s[63]: a race, with two invocations as its witnesses
 *
 * Integers and bools are computed. What the shader cannot know, such as uniforms and the contents of buffers, is made
 * up, and each value carries how far it can be trusted. Any other value is only a fingerprint: a hash of how it was
 * computed, which tells whether two values are the same. Long loops are cut short, and the whole has a budget of steps.
 *
 * registers.c computes with values, inputs.c makes them up, places.c reads and writes variables, evaluation.c and
 * execution.c interpret expressions and statements, subgroups.c adds the subgroup operations, shared_memory.c finds the
 * conflicts, and ../races.c directs the runs and reports. */
#ifndef SEMA_WARNINGS_SIMULATION_SIMULATION_H
#define SEMA_WARNINGS_SIMULATION_SIMULATION_H

#include "sema/warnings/linter.h"

enum { MOST_RUNS = 32, MOST_INVOCATIONS = 1024, MOST_REGISTERS = 64 /* for one value */ };

enum { CONTAINS_COMPUTED = (1u << SCALAR_INT64) - 1 }; /* bool, and the integers of up to 32 bits */

/* A result is as uncertain as the worst of its operands. */
typedef enum COMPACT {
    CERTAINTY_EXACT,   /* it follows from constants and the invocation's id */
    CERTAINTY_ASSUMED, /* it depends on a value that was made up for the whole workgroup */
    CERTAINTY_GUESSED, /* it depends on data that was made up for each invocation */
    CERTAINTY_NONE,    /* the simulation has lost track of it */
} Certainty;

/* A scalar in all invocations. In invocation i it is `base + offsets[i]`, so the linear forms 'id + 1' and 'id + n'
 * share one table. `offsets` is NULL if all invocations agree. */
typedef struct {
    const uint32_t *offsets;
    uint32_t base;
    Certainty certainty;
    uint16_t input; /* if it is a plain copy of an input, the number of that; else 0 */
} Register;

/* A value has a register for each integer or bool in it, and a fingerprint for each other member. One that has no
 * integers, or too many, is a single fingerprint. */
typedef struct {
    Register *items;
    uint32_t count;
} Registers;

typedef struct {
    const uint16_t *items; /* in rising order */
    uint32_t count;
    bool is_guessed; /* guessed data has decided who is in it */
} Invocations;

#define FOR_EACH_INVOCATION(invocation, set)                                                                           \
    for (uint32_t at_ = 0, invocation; at_ < (set).count && (invocation = (set).items[at_], true); at_++)

/* A variable that each invocation has to itself. */
typedef struct {
    Registers value;
    uint32_t population; /* how many invocations declared it; while all are active, a write keeps no old values */
} RegisterFile;

/* What the values that the shader cannot know are in one run. */
typedef struct {
    uint32_t inputs[4];     /* each integer in a uniform, or at a uniform address, is one of these */
    uint32_t for_zero;      /* stands in for a specialized integer whose default is 0 */
    uint32_t size[2];       /* of a workgroup whose width and height are both left to specialization */
    uint32_t subgroup_size; /* at most 32 */
    uint32_t workgroup_id;
    bool has_wide_data; /* per-invocation data has 32 random bits, and is not just 0, 1 or 2 */
} Scenario;

/* One run of the workgroup. An input is an integer in a uniform or buffer, or a specialization constant. When a run
 * tests one, as in 'if (mode == 3)', it plans another that differs only in that the test goes the other way. */
typedef struct RunPlan {
    const Scenario *scenario;
    uint32_t seed;
    const struct RunPlan *parent; /* its changes hold too */
    uint32_t changed_input, value;
} RunPlan;

/* What the runs of one shader share. */
typedef struct {
    RunPlan plans[MOST_RUNS];
    uint32_t plan_count, input_count;
    Map input_numbers, planned_changes, loops_with_barriers, reported;
} Exploration;

typedef enum { ACCESS_READS, ACCESS_WRITES, ACCESS_IS_ATOMIC } SharedAccessKind;

/* One execution of an expression that names shared memory. */
typedef struct {
    const Expression *expression;
    SharedAccessKind kind;
    Certainty certainty; /* of its indices */
    bool is_guessed;     /* its indices, or which invocations run it */
    bool is_spread;      /* its indices vary */
    uint32_t interval, subgroup_interval, subgroup_operations;
} SharedAccess;

/* One invocation's part in an access. */
typedef struct {
    uint32_t access, invocation;
} Touch;

typedef struct {
    const Statement *statement;
    uint32_t access_count; /* as it began */
    bool is_divergent;     /* only some invocations run it */
} RunningStatement;

/* The invocations that have jumped, until they get where they are going. */
typedef struct {
    Invocations broken, continued, returned;
} PendingJumps;

typedef struct {
    const Linter *linter;
    Arena *arena; /* for this run alone */
    const RunPlan *plan;
    int64_t budget; /* in steps; the run stops when it is spent */
    uint64_t steps; /* like those, but without the surcharge for work on each invocation */
    Exploration *exploration;

    uint32_t size[3], invocation_count;
    bool is_size_specialized;
    const uint32_t *zeros;
    Register local_index, local_id[3], subgroup_id;
    Map constants_by_id;

    Invocations active;
    PendingJumps jumps;
    RegisterFile *globals, *locals, *result;
    VECTOR(RegisterFile *) written; /* a log, for loops that are cut short */
    VECTOR(const Expression *) chain;
    VECTOR(RunningStatement) statements;
    uint32_t depth;
    Map type_sizes, constants;

    struct SharedElement **memory; /* by a global's index */
    VECTOR(SharedAccess) accesses; /* the first is a dummy */
    uint32_t interval;             /* counts the workgroup's barriers, from 1 */
    uint32_t subgroup_interval, subgroup_operations;
    bool is_fenced; /* there has been a memory barrier in this interval */
} Simulation;

static inline uint32_t value_in(Register value, uint32_t invocation)
{
    return value.base + (value.offsets ? value.offsets[invocation] : 0);
}

/* A scalar stands for each component. */
static inline Register component_of(Registers value, uint32_t index)
{
    return value.items[index < value.count ? index : 0];
}

static inline Register exactly(uint32_t value)
{
    return (Register){NULL, value, CERTAINTY_EXACT};
}

static inline Certainty least_certain(Certainty a, Certainty b)
{
    return a > b ? a : b;
}

static inline Register at_best(Register value, Certainty certainty)
{
    value.certainty = least_certain(value.certainty, certainty);
    return value;
}

/* registers.c */
void charge_for_invocations(Simulation *run, uint64_t count);
/* A table with an entry for each invocation, which the caller fills and hands to from_table. */
uint32_t *new_table(Simulation *run);
Register from_table(const Simulation *run, const uint32_t *table, Certainty certainty);
/* Returns false if it is no operation on integers. */
bool try_operation(Simulation *run, Operation operation, const Register *operands, uint32_t count, Register *result);
Register compute(Simulation *run, Operation operation, Register a, Register b);
/* `inside` in the invocations of the set, and `outside` in the others. */
Register blend(Simulation *run, Invocations set, Register inside, Register outside);
Register fingerprint(Register so_far, Register more);
Register fingerprint_all(Register so_far, Registers more);
/* Whether a value of the type has registers for its parts, and is not one fingerprint. */
bool is_itemized(Simulation *run, const Type *type);
uint32_t count_registers(Simulation *run, const Type *type);
Registers new_registers(Simulation *run, uint32_t count);
Registers one_register(Simulation *run, Register value);
/* Leaves the active invocations in which the condition holds, and returns the others. */
Invocations keep_where(Simulation *run, Register condition);
Invocations unite(Simulation *run, Invocations a, Invocations b);

/* inputs.c */
/* Returns false if the workgroup is too large to simulate, or too small to have races. */
bool start_workgroup(Simulation *run);
Registers constant_registers(Simulation *run, const Constant *constant);
Registers specialization_constant(Simulation *run, const Variable *constant);
Registers builtin_input(Simulation *run, const Variable *input);
/* Plans another run, if the operation is a test of the input. */
void note_test(Simulation *run, Operation operation, Register input, uint32_t constant);
/* Spreads a fingerprint's values over all 32 bits. */
Register scramble(Simulation *run, Register print);
/* A value that has this fingerprint. Equal fingerprints give equal values. */
Registers make_up(Simulation *run, const Type *type, Register print);

/* places.c */
enum { OUT_OF_BOUNDS = 1 << 30 };
typedef struct {
    enum { IN_REGISTERS, IN_SHARED_MEMORY, IN_OTHER_MEMORY } home;
    const Expression *expression;
    RegisterFile *slot;
    const Variable *shared;
    Register offset; /* of its first register or scalar; OUT_OF_BOUNDS or more if an index is */
    Register path;   /* the fingerprint of the way to it, where `offset` cannot say */
    bool is_inside_fingerprint, is_swizzled;
    uint8_t components[4];
} SimulatedPlace;

/* How far after `offset` the place's register or scalar number `index` is. */
static inline uint32_t place_position(const SimulatedPlace *place, uint32_t index)
{
    return place->is_swizzled ? place->components[index] : index;
}

/* A task shader's payload is shared too. 'volatile' says that the author knows of the races. */
static inline bool is_shared_by_workgroup(const Variable *variable, const Context *context)
{
    return !HAS_QUALIFIER(&variable->qualifiers, volatile) &&
           (variable->storage_class == SpvStorageClassWorkgroup ||
            (variable->storage_class == SpvStorageClassTaskPayloadWorkgroupEXT && context->stage == STAGE_TASK));
}

SimulatedPlace locate_place(Simulation *run, const Expression *expression);
void index_place(Simulation *run, SimulatedPlace *place, const Type *whole, Register index);
Registers load_value(Simulation *run, const SimulatedPlace *place);
void store_value(Simulation *run, const SimulatedPlace *place, Registers value);
void declare_slot(Simulation *run, RegisterFile *slot, const Type *type, Registers value);
void store_in_slot(Simulation *run, RegisterFile *slot, const Type *type, Registers value);
/* With the lengths that specialization gives in this run. At most OUT_OF_BOUNDS. */
uint32_t count_scalars(Simulation *run, const Type *type);

/* evaluation.c */
Registers simulate_expression(Simulation *run, const Expression *expression);

/* subgroups.c */
/* Has no registers if the call is not one of the subgroup operations that are computed. */
Registers compute_in_subgroups(Simulation *run, const Expression *call, const Registers *arguments);

/* execution.c */
/* Stops the run, and returns false, if the interpreter's own stack is getting deep. */
bool go_deeper(Simulation *run);
Registers simulate_call(Simulation *run, const Expression *call);
void simulate_workgroup(Simulation *run);

/* shared_memory.c. `type` is that of what the place holds. */
Registers read_shared(Simulation *run, const SimulatedPlace *place, const Type *type);
void write_shared(Simulation *run, const SimulatedPlace *place, const Type *type, Registers value);
/* Returns the old value. With SpvOpNop, the new one is unknown. */
Register update_shared(Simulation *run, const SimulatedPlace *place, Operation operation, Register operand);
void pass_barrier(Simulation *run);

/* ../races.c */
void report_race(Simulation *run, const Variable *variable, Touch earlier, Touch later);

#endif

/* A unit is the result of analysing the sources of one stage. It may still lack 'main', array sizes, locations and
 * bindings. Linking supplies or demands those, working from what analysis has recorded here. */
#ifndef SEMA_ANALYZER_UNIT_H
#define SEMA_ANALYZER_UNIT_H

#include "sema/analyzer/overlap.h"
#include "sema/program/program.h"

typedef struct {
    Structure *block;
    bool names_packing; /* the block has its own packing, not one from a default */
} BlockNote;

typedef struct {
    const LayoutSetting *shader_layout;   /* the settings that are about the shader as a whole */
    const LayoutSetting *output_defaults; /* the stream and the transform feedback buffer of later outputs */
    Variable *workgroup_constants[3];     /* the specialization constants of local_size_x_id, _y_id and _z_id */
    Range workgroup_size_use;             /* the latest use of gl_WorkGroupSize */
    bool uses_workgroup_size;
    const Expression *first_derivative;

    VariableList interface;       /* the inputs and outputs, built in or not, in the order of declaration */
    VariableList awaiting_length; /* arrayed variables whose length a later layout qualifier will give */
    VariableList builtin_blocks;

    Map feedback_buffers; /* by number */
    bool captures_outputs, uses_streams;
} StageState;

typedef struct {
    Stage stage;
    uint32_t version;
    Profile profile;
    const Options *options; /* its own target and limits, or NULL if the whole pipeline has the context's */
} Language;

typedef struct Unit Unit;
typedef enum { WITH_STAGE, WITH_PIPELINE } LinkMoment;

/* A check that an extension defers to link time: until its stage is linked, or until the whole pipeline is. */
typedef struct {
    LinkMoment moment;
    void (*run)(Unit *unit, const void *subject);
    const void *subject;
} LinkCheck;

struct Unit {
    Context *context;
    Arena *arena;
    Program program;
    bool has_syntax_errors; /* if so, a declaration that seems missing may have been skipped by the parser */

    Language language; /* with the newest version among its sources */
    StageState stage;
    VECTOR(BlockNote) blocks;
    Spans counters;
    VECTOR(Callee) global_callees;
    VECTOR(LinkCheck) link_checks;
    VECTOR(const Type *) sized_by_use; /* the arrays that linking sized by their indices */
    Map extension_states;
};

/* The stages that are compiled together, each after those that feed it. */
typedef struct {
    Context *context;
    VECTOR(Unit *) units;
} Pipeline;

/* Availability is tested against the context's stage, version and options, so this must precede work
 * on another source. */
static inline void set_current_language(Context *context, Language language)
{
    context->stage = language.stage;
    context->version = language.version;
    context->profile = language.profile;
    if (language.options)
        context->options = *language.options;
}

/* Whether the unit may be linked with more sources later, so that a missing 'main' or function body is no error. */
static inline bool is_partial(const Unit *unit)
{
    return unit->context->options.export_functions || unit->context->options.syntax_only;
}

static inline Unit *enter_unit(Unit *unit)
{
    set_current_language(unit->context, unit->language);
    return unit;
}

/* The extension's private state for this unit. It is allocated, as zeros, on first use. */
void *extension_state(Unit *unit, Extension extension, size_t size);
#define EXTENSION_STATE(unit, name, type) ((type *)extension_state(unit, EXTENSION_##name, sizeof(type)))

static inline const LayoutSetting *shader_layout(const Unit *unit, LayoutName group)
{
    return find_layout(unit->stage.shader_layout, group);
}

/* size_implicitly, for a global or a block member. It notes the array, since another stage may have a size for it. */
void size_by_use(Unit *unit, const Type *type);

/* `value` is NULL for a mode without an operand. */
void add_mode(Unit *unit, uint32_t mode, const uint32_t *value);

#endif

/* Which scopes and semantics a barrier or an atomic may have
 * (GL_KHR_memory_scope_semantics, and Vulkan's "Standalone SPIR-V Validation"). In every row, the argument that gives
 * semantics follows the one that gives their storage classes. */
#include "sema/analyzer/rules.h"
#include "sema/program/builtin.h"
#include "sema/qualifiers/memory.h"

enum {
    ACQUIRE_ONLY = SpvMemorySemanticsAcquireMask,
    RELEASE_ONLY = SpvMemorySemanticsReleaseMask,
    ACQUIRE_RELEASE = SpvMemorySemanticsAcquireReleaseMask,
    MAKE_AVAILABLE = SpvMemorySemanticsMakeAvailableMask,
    MAKE_VISIBLE = SpvMemorySemanticsMakeVisibleMask,
    VOLATILE = SpvMemorySemanticsVolatileMask,
    OUTPUT = SpvMemorySemanticsOutputMemoryMask,

    ACQUIRES = ACQUIRE_ONLY | ACQUIRE_RELEASE,
    RELEASES = RELEASE_ONLY | ACQUIRE_RELEASE,
    ORDERINGS = ACQUIRES | RELEASES,
    SEMANTICS = ORDERINGS | MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE,
    STORAGES = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |
               SpvMemorySemanticsImageMemoryMask | OUTPUT,
};

static uint32_t value_of(const Expression *call, uint32_t index)
{
    return (uint32_t)call->operands[index]->constant->bits[0];
}

/* `fault` completes "the argument 'x' of 'f' ...". NULL is none. */
static void report_fault(Sema *sema, const Expression *call, uint32_t index, const char *fault)
{
    if (fault)
        report_error(sema->context, call->operands[index]->range, "the argument '%s' of '%s' %s",
                     parameter_name(call, index), builtin_name(call), fault);
}

/* glslc looks at the semantics, and not at the scopes. */
static void report_scope_fault(Sema *sema, const Expression *call, uint32_t index, const char *fault)
{
    if (fault)
        report_if_reached(sema, call->operands[index]->range, "the argument '%s' of '%s' %s",
                          parameter_name(call, index), builtin_name(call), fault);
}

static bool check_known(Sema *sema, const Expression *call, uint32_t index)
{
    bool is_known = call->operands[index]->constness == CONSTNESS_CONSTANT;
    report_fault(sema, call, index, is_known ? NULL : "cannot be a specialization constant");
    return is_known;
}

static const char *scope_fault(const Context *context, uint32_t scope)
{
    if (scope < SpvScopeDevice || scope > SpvScopeShaderCallKHR)
        return "must be one of the gl_Scope constants";
    if (scope == SpvScopeWorkgroup && !has_workgroups(context))
        return "cannot be gl_ScopeWorkgroup in this stage, which has no workgroups";
    if (scope == SpvScopeSubgroup && context->options.spirv_version < 13)
        return arena_format(context->arena, "can be gl_ScopeSubgroup only from SPIR-V 1.3: %s",
                            advise_spirv_version(context, 13));
    if (scope == SpvScopeShaderCallKHR && context->stage < STAGE_RAY_GENERATION)
        return "can be gl_ScopeShaderCallEXT only in a ray tracing stage";
    return NULL;
}

void verify_execution_scope(Sema *sema, Expression *call, const CheckRow *check)
{
    if (!check_known(sema, call, check->parameter))
        return;
    uint32_t scope = value_of(call, check->parameter);
    report_scope_fault(sema, call, check->parameter,
                       scope == SpvScopeWorkgroup || scope == SpvScopeSubgroup
                           ? scope_fault(sema->context, scope)
                           : "must be gl_ScopeWorkgroup or gl_ScopeSubgroup");
}

void verify_memory_scope(Sema *sema, Expression *call, const CheckRow *check)
{
    if (!check_known(sema, call, check->parameter))
        return;
    uint32_t scope = value_of(call, check->parameter);
    const Expression *semantics = call->operands[check->parameter + 2];
    if (scope == SpvScopeInvocation && semantics->constant && semantics->constant->bits[0] & ORDERINGS)
        report_scope_fault(sema, call, check->parameter, "can be gl_ScopeInvocation only with gl_SemanticsRelaxed");
    else
        report_scope_fault(sema, call, check->parameter, scope_fault(sema->context, scope));
    if (scope == SpvScopeQueueFamily || (scope == SpvScopeWorkgroup && sema->context->stage == STAGE_TESS_CONTROL))
        need_vulkan_memory_model(sema, call->operands[check->parameter]->range);
}

static const char *semantics_fault(uint32_t storage, uint32_t semantics)
{
    uint32_t ordering = semantics & ORDERINGS;
    if (semantics & ~(uint32_t)SEMANTICS)
        return "must be made of gl_Semantics constants";
    if (ordering & (ordering - 1))
        return "may have only one of gl_SemanticsAcquire, gl_SemanticsRelease and gl_SemanticsAcquireRelease";
    if (ordering && !storage)
        return "acquires or releases nothing: name a storage class, such as gl_StorageSemanticsBuffer, before it";
    if (storage && !ordering)
        return "must acquire or release, unless the storage before it is gl_StorageSemanticsNone";
    if (semantics & MAKE_AVAILABLE && !(semantics & RELEASES))
        return "has gl_SemanticsMakeAvailable, which needs gl_SemanticsRelease or gl_SemanticsAcquireRelease";
    if (semantics & MAKE_VISIBLE && !(semantics & ACQUIRES))
        return "has gl_SemanticsMakeVisible, which needs gl_SemanticsAcquire or gl_SemanticsAcquireRelease";
    return NULL;
}

/* `fault` is reported if the semantics have any bit of `forbidden`. Returns whether all is well. */
static bool check_semantics(Sema *sema, const Expression *call, uint32_t index, uint32_t forbidden, const char *fault)
{
    if (!check_known(sema, call, index - 1) || !check_known(sema, call, index))
        return false;
    uint32_t storage = value_of(call, index - 1), semantics = value_of(call, index);
    if (storage & ~(uint32_t)STORAGES) {
        report_fault(sema, call, index - 1, "must be made of gl_StorageSemantics constants");
        return false;
    }
    if ((storage | semantics) & (MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE | OUTPUT))
        need_vulkan_memory_model(sema, call->operands[index]->range);
    if (!(semantics & forbidden))
        fault = semantics_fault(storage, semantics);
    report_fault(sema, call, index, fault);
    return !fault;
}

void verify_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    check_semantics(sema, call, check->parameter, 0, NULL);
}

void verify_load_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    check_semantics(sema, call, check->parameter, RELEASES,
                    "cannot release, as nothing is written: use gl_SemanticsAcquire");
}

void verify_store_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    check_semantics(sema, call, check->parameter, ACQUIRES,
                    "cannot acquire, as nothing is read: use gl_SemanticsRelease");
}

void verify_barrier_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    check_semantics(sema, call, check->parameter, VOLATILE, "cannot have gl_SemanticsVolatile, which is for atomics");
}

void verify_ordering_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    if (!(value_of(call, check->parameter) & ORDERINGS))
        report_fault(sema, call, check->parameter,
                     "needs gl_SemanticsAcquire, gl_SemanticsRelease or gl_SemanticsAcquireRelease");
}

/* A failed compare-and-swap only loads, and its semantics may be no stronger than those for success. */
void verify_unequal_semantics(Sema *sema, Expression *call, const CheckRow *check)
{
    uint32_t index = check->parameter;
    if (!check_semantics(sema, call, index, RELEASES, "cannot release, as nothing is written when the values differ"))
        return;
    uint32_t unequal = value_of(call, index), equal = value_of(call, index - 2);
    if (unequal & ACQUIRE_ONLY && !(equal & ACQUIRES))
        report_fault(sema, call, index, "can acquire only if 'semEqual' does");
    else if (unequal & ~equal & MAKE_VISIBLE)
        report_fault(sema, call, index, "can have gl_SemanticsMakeVisible only if 'semEqual' has");
    else if ((unequal ^ equal) & VOLATILE)
        report_fault(sema, call, index, "must have gl_SemanticsVolatile exactly if 'semEqual' has");
    else if (value_of(call, index - 1) & ~value_of(call, index - 3))
        report_fault(sema, call, index - 1, "can name only storage classes that 'storageEqual' names");
}

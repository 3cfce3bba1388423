/* What an atomic function may work on (GLSL 4.60, 8.11 and 8.12). */
#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"

void verify_atomic_memory(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *memory = call->operands[check->parameter];
    const Expression *root = storage_root(memory);
    SpvStorageClass storage_class = access_storage_class(memory);
    if (storage_class == SpvStorageClassStorageBuffer || storage_class == SpvStorageClassPhysicalStorageBuffer ||
        storage_class == SpvStorageClassWorkgroup ||
        (root->kind == EXPRESSION_VARIABLE && qualifier_rows[root->variable->qualifiers.storage].traits & TRAIT_atomic))
        return;
    report_error(sema->context, memory->range, "'%s' works only on a member of a buffer or on a 'shared' variable",
                 builtin_name(call));

    if (root->kind == EXPRESSION_VARIABLE && root->variable->is_parameter)
        report_label(sema->context, "a parameter is a copy, even if it is 'inout'");
}

/* The image format that this atomic call requires. The vector formats come from GL_NV_shader_atomic_fp16_vector. */
static const char *atomic_format(const Expression *call)
{
    static const char formats[SCALAR_COUNT][6] = {[SCALAR_INT] = "r32i",
                                                  [SCALAR_UINT] = "r32ui",
                                                  [SCALAR_FLOAT] = "r32f",
                                                  [SCALAR_INT64] = "r64i",
                                                  [SCALAR_UINT64] = "r64ui"};
    if (call->type->kind == TYPE_VECTOR)
        return call->type->rows == 2 ? "rg16f" : "rgba16f";
    return formats[call->operands[0]->type->scalar];
}

void verify_atomic_format(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *image = call->operands[check->parameter], *root = image;
    while (root->kind != EXPRESSION_VARIABLE)
        root = root->operands[0];
    const char *wanted = atomic_format(call);
    const LayoutSetting *format = find_layout(declared_qualifiers(image)->layout, LAYOUT_format);
    if (format && strcmp(definition_text + format->row->text, wanted) == 0)
        return;
    report_error(sema->context, image->range, "'%s' needs an image that is declared with 'layout(%s)'",
                 builtin_name(call), wanted);
    if (root->variable->is_parameter)
        report_label(sema->context, "a parameter has no format, so name the uniform itself");
    else
        report_note(sema->context, format ? format->range : root->variable->range, "it is declared here");
}

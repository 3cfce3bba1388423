/* Reflection reads the finished module, not the program, so that it cannot disagree with what a driver will see. Only
 * the spelling of types comes from the source. */
#include "base/limit.h"
#include "driver/library.h"
#include "sema/program/memory_layout.h"

enum { NONE = -1, COMPUTED = -2 };
#define NO_MEMBER UINT32_MAX

/* OpName is kept in the same map as the decorations, under a number that no decoration has. */
#define NAME_KEY SpvDecorationMax

typedef VECTOR(glslcc_variable) Variables;

typedef struct {
    const Module *module;
    Arena *arena;
    Map notes;   /* from a subject and a decoration to the decoration's operands */
    Map members; /* from a struct to its reflected members, which every use of it shares */
    uint64_t member_count;
    Map expanded_counts; /* from a struct to how many members it has at all depths */
    bool *is_used;       /* by id */
    Variables descriptors, push_constants, inputs, outputs, constants, references;
} Reflector;

typedef struct {
    Id id;
    uint32_t member;
} Subject;

static MapKey note_key(Subject subject, uint32_t decoration)
{
    return (MapKey){(uint64_t)subject.id << 32 | subject.member, decoration};
}

static void index_notes(Reflector *reflector, const Instructions *list)
{
    FOR_EACH(entry, list) {
        SpvOp opcode = (*entry)->opcode;
        uint32_t *operand = (*entry)->operands;
        Subject subject = {*operand++, NO_MEMBER};
        if (opcode == SpvOpMemberName || opcode == SpvOpMemberDecorate)
            subject.member = *operand++;
        /* A decoration that the shader gave by number may lack its value. */
        bool has_value = operand + 1 < (*entry)->operands + (*entry)->count;
        if (opcode == SpvOpName || opcode == SpvOpMemberName)
            map_store(reflector->arena, &reflector->notes, note_key(subject, NAME_KEY), operand);
        else if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate)
            map_store(reflector->arena, &reflector->notes, note_key(subject, *operand),
                      has_value ? operand + 1 : NEW(reflector->arena, uint32_t));
    }
}

static const uint32_t *find_note(const Reflector *reflector, Subject subject, uint32_t decoration)
{
    return map_find(&reflector->notes, note_key(subject, decoration));
}

static int64_t decoration_value(const Reflector *reflector, Subject subject, SpvDecoration decoration)
{
    const uint32_t *operand = find_note(reflector, subject, decoration);
    return operand ? (int64_t)*operand : NONE;
}

static Subject whole(Id id)
{
    return (Subject){id, NO_MEMBER};
}

static const char *enumerant_name(OperandKind kind, int64_t value)
{
    const EnumerantRow *row = value == NONE ? NULL : find_enumerant(kind, (uint32_t)value);
    return row ? grammar_text + row->name : NULL;
}

/* Types */

static bool is_array(const Instruction *type)
{
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

static const Instruction *element_of(const Module *module, const Instruction *type)
{
    while (is_array(type))
        type = definition(module, type->operands[0]);
    return type;
}

static int64_t length_id(const Reflector *reflector, const Instruction *array)
{
    if (array->opcode != SpvOpTypeArray ||
        !(definition(reflector->module, array->operands[1])->flags & FLAG_SPECIALIZED))
        return NONE;
    int64_t id = decoration_value(reflector, whole(array->operands[1]), SpvDecorationSpecId);
    return id == NONE ? COMPUTED : id;
}

/* A specialized length is reported as its default. */
static void reflect_arrays(Reflector *reflector, glslcc_variable *variable, const Instruction *type)
{
    Words lengths = {0};
    VECTOR(int64_t) ids = {0};
    bool is_specialized = false;
    for (; is_array(type); type = definition(reflector->module, type->operands[0])) {
        PUSH(reflector->arena, &lengths, type->opcode == SpvOpTypeArray ? type->source_type->length : 0);
        PUSH(reflector->arena, &ids, length_id(reflector, type));
        is_specialized |= LAST(&ids) != NONE;
    }
    variable->array_lengths = lengths.items;
    variable->array_depth = lengths.count;
    variable->array_length_ids = is_specialized ? ids.items : NULL;
}

static const char *format_name(const Instruction *image)
{
    enum { FORMAT = 6 };
    if (image->opcode != SpvOpTypeImage || image->operands[FORMAT] == SpvImageFormatUnknown)
        return NULL;
    const LayoutRow *row = layout_rows;
    while (row->effect != LAYOUT_EFFECT_FORMAT || row->enumerant != image->operands[FORMAT])
        row++;
    return definition_text + row->text;
}

static void reflect_access(const Reflector *reflector, glslcc_variable *variable, Subject subject)
{
    variable->readable = !find_note(reflector, subject, SpvDecorationNonReadable);
    variable->writable = !find_note(reflector, subject, SpvDecorationNonWritable);
}

/* Up to the end of the last member, without padding after it. */
static int64_t struct_size(const glslcc_variable *variable)
{
    int64_t size = NONE;
    for (const glslcc_variable *member = variable->members; member < variable->members + variable->member_count;
         member++)
        if (member->offset != NONE && member->offset + member->size > size)
            size = member->offset + member->size;
    return size;
}

static int64_t size_of(const glslcc_variable *variable, const Type *type)
{
    if (variable->array_stride != NONE)
        return variable->array_stride * variable->array_lengths[0];
    if (variable->members)
        return struct_size(variable);
    if (variable->offset == NONE || variable->array_depth || !type)
        return NONE;
    if (variable->matrix_stride != NONE)
        return variable->matrix_stride * (variable->row_major ? type->rows : type->columns);
    return has_numeric_rules(type) ? type->scalar_count * scalar_width(type->scalar) / 8 : (int64_t)sizeof(uint64_t);
}

static glslcc_variable reflect_variable(Reflector *reflector, Subject subject, Id type_id);

static glslcc_variable *reflect_members(Reflector *reflector, const Instruction *type)
{
    glslcc_variable *members = map_find(&reflector->members, (MapKey){type->id, 0});
    if (members)
        return members;
    members = NEW_ARRAY(reflector->arena, glslcc_variable, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = reflect_variable(reflector, (Subject){type->id, i}, type->operands[i]);
    map_store(reflector->arena, &reflector->members, (MapKey){type->id, 0}, members);
    return members;
}

static glslcc_variable reflect_variable(Reflector *reflector, Subject subject, Id type_id)
{
    const Module *module = reflector->module;
    const Instruction *type = definition(module, type_id), *element = element_of(module, type);
    const char *name = (const char *)find_note(reflector, subject, NAME_KEY);
    glslcc_variable variable = {
        .name = name ? name : "",
        .type = element->source_type ? type_name(module->context, element->source_type)
                                     : grammar_text + opcode_row(element->opcode)->name,
        .builtin = enumerant_name(OPERAND_BuiltIn, decoration_value(reflector, subject, SpvDecorationBuiltIn)),
        .set = decoration_value(reflector, subject, SpvDecorationDescriptorSet),
        .binding = decoration_value(reflector, subject, SpvDecorationBinding),
        .input_attachment_index = decoration_value(reflector, subject, SpvDecorationInputAttachmentIndex),
        .location = decoration_value(reflector, subject, SpvDecorationLocation),
        .component = decoration_value(reflector, subject, SpvDecorationComponent),
        .index = decoration_value(reflector, subject, SpvDecorationIndex),
        .offset = decoration_value(reflector, subject, SpvDecorationOffset),
        .array_stride = decoration_value(reflector, whole(type_id), SpvDecorationArrayStride),
        .matrix_stride = decoration_value(reflector, subject, SpvDecorationMatrixStride),
        .row_major = find_note(reflector, subject, SpvDecorationRowMajor),
        .constant_id = decoration_value(reflector, subject, SpvDecorationSpecId),
        .image_format = format_name(element),
        .alignment = NONE,
        .readable = NONE,
        .writable = NONE,
        .used = NONE,
    };
    if (is_array(type))
        reflect_arrays(reflector, &variable, type);
    else
        variable.array_stride = NONE; /* a pointer's ArrayStride describes what it points to */
    if (element->opcode == SpvOpTypeStruct) {
        variable.members = reflect_members(reflector, element);
        variable.member_count = element->count;
    }
    variable.size = size_of(&variable, element->source_type);
    return variable;
}

/* Globals */

/* Vulkan, "Shader Resource and Descriptor Type Correspondence". */
static const char *image_descriptor_type(const Instruction *image, bool is_combined)
{
    enum { DIMENSION = 1, SAMPLED = 5 };
    bool is_storage = image->operands[SAMPLED] == 2;
    if (image->operands[DIMENSION] == SpvDimSubpassData)
        return "input_attachment";
    if (image->operands[DIMENSION] == SpvDimBuffer)
        return is_storage ? "storage_texel_buffer" : "uniform_texel_buffer";
    return is_combined ? "combined_image_sampler" : is_storage ? "storage_image" : "sampled_image";
}

static const char *descriptor_type(const Reflector *reflector, const Instruction *type, SpvStorageClass storage_class)
{
    if (storage_class == SpvStorageClassStorageBuffer ||
        find_note(reflector, whole(type->id), SpvDecorationBufferBlock))
        return "storage_buffer";
    if (storage_class == SpvStorageClassUniform)
        return "uniform_buffer";
    if (type->opcode == SpvOpTypeSampledImage)
        return image_descriptor_type(definition(reflector->module, type->operands[0]), true);
    if (type->opcode == SpvOpTypeImage)
        return image_descriptor_type(type, false);
    return type->opcode == SpvOpTypeSampler                    ? "sampler"
           : type->opcode == SpvOpTypeAccelerationStructureKHR ? "acceleration_structure"
           : type->opcode == SpvOpTypeTensorARM                ? "tensor"
                                                               : NULL;
}

static Variables *list_for(Reflector *reflector, uint32_t storage_class)
{
    switch (storage_class) {
    case SpvStorageClassUniformConstant:
    case SpvStorageClassTileAttachmentQCOM:
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassAtomicCounter:
        return &reflector->descriptors;
    case SpvStorageClassPushConstant:
        return &reflector->push_constants;
    case SpvStorageClassInput:
        return &reflector->inputs;
    case SpvStorageClassOutput:
        return &reflector->outputs;
    default:
        return NULL;
    }
}

/* Each use of a struct repeats its members in a tree, so their number may double with each level. */
static uint64_t count_members(Reflector *reflector, const Instruction *type)
{
    type = element_of(reflector->module, type);
    if (type->opcode != SpvOpTypeStruct)
        return 0;
    uint64_t *count = map_find(&reflector->expanded_counts, (MapKey){type->id, 0});
    if (count)
        return *count;
    count = NEW(reflector->arena, uint64_t);
    for (uint32_t i = 0; i < type->count; i++)
        *count += 1 + count_members(reflector, definition(reflector->module, type->operands[i]));
    map_store(reflector->arena, &reflector->expanded_counts, (MapKey){type->id, 0}, count);
    return *count;
}

static void check_member_count(Reflector *reflector, const Instruction *type)
{
    reflector->member_count += count_members(reflector, type);
    if (reflector->member_count > LIMIT_REFLECTED_MEMBERS)
        report_fatal(reflector->module->context, element_of(reflector->module, type)->source_type->structure->range,
                     "reflection would list more than the limit of %d members", LIMIT_REFLECTED_MEMBERS);
}

/* A buffer allows what any of its members does. */
static void reflect_buffer_access(Reflector *reflector, glslcc_variable *buffer, const Instruction *block)
{
    glslcc_variable *members = reflect_members(reflector, block);
    buffer->readable = buffer->writable = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        reflect_access(reflector, &members[i], (Subject){block->id, i});
        buffer->readable |= members[i].readable;
        buffer->writable |= members[i].writable;
    }
}

static void reflect_reference(Reflector *reflector, const Instruction *pointer)
{
    const Instruction *block = definition(reflector->module, pointer->operands[1]);
    check_member_count(reflector, block);
    glslcc_variable variable = reflect_variable(reflector, whole(0), block->id);
    variable.alignment = reference_alignment(pointer->source_type);
    reflect_buffer_access(reflector, &variable, block);
    PUSH(reflector->arena, &reflector->references, variable);
}

static void find_used_ids(Reflector *reflector)
{
    reflector->is_used = NEW_ARRAY(reflector->arena, bool, reflector->module->definitions.count);
    FOR_EACH(code, &reflector->module->functions)
        FOR_EACH(entry, &(*code)->body)
            for (uint32_t i = 0; i < (*entry)->count; i++)
                if (!is_literal_operand((*entry)->literals, i))
                    reflector->is_used[(*entry)->operands[i]] = true;
}

static void reflect_global(Reflector *reflector, const Instruction *global)
{
    const Module *module = reflector->module;
    SpvStorageClass storage_class = global->operands[0];
    Variables *list = list_for(reflector, storage_class);
    if (!list)
        return;
    Id type = definition(module, global->type)->operands[1];
    check_member_count(reflector, definition(module, type));
    glslcc_variable variable = reflect_variable(reflector, whole(global->id), type);
    const Instruction *element = element_of(module, definition(module, type));
    const char *kind = list == &reflector->descriptors ? descriptor_type(reflector, element, storage_class) : NULL;
    variable.descriptor_type = kind;
    variable.used = reflector->is_used[global->id];
    if (kind && strcmp(kind, "storage_buffer") == 0)
        reflect_buffer_access(reflector, &variable, element);
    else if (kind && strncmp(kind, "storage_", strlen("storage_")) == 0)
        reflect_access(reflector, &variable, whole(global->id));
    PUSH(reflector->arena, list, variable);
}

static void reflect_constant(Reflector *reflector, const Instruction *constant)
{
    glslcc_variable variable = reflect_variable(reflector, whole(constant->id), constant->type);
    uint64_t bits = constant->opcode == SpvOpSpecConstantTrue;
    for (uint32_t i = 0; i < constant->count; i++)
        bits |= (uint64_t)constant->operands[i] << 32 * i;
    Scalar scalar = source_type_of(reflector->module, constant->id)->scalar;
    const Constant *value = scalar_constant(reflector->arena, scalar, wrap_to_width(scalar, bits));
    variable.default_integer = constant_integer(value, 0);
    variable.default_real = constant_real(value, 0);
    PUSH(reflector->arena, &reflector->constants, variable);
}

/* The entry point */

static void reflect_size_constants(const Reflector *reflector, glslcc_reflection *reflection, const Id *constants)
{
    for (int axis = 0; axis < 3; axis++) {
        reflection->workgroup_size[axis] = definition(reflector->module, constants[axis])->operands[0];
        reflection->workgroup_size_ids[axis] = decoration_value(reflector, whole(constants[axis]), SpvDecorationSpecId);
    }
}

/* A constant that is decorated as the built-in overrides the mode. */
static void reflect_workgroup_size(const Reflector *reflector, glslcc_reflection *reflection)
{
    FOR_EACH(entry, &reflector->module->modes) {
        const uint32_t *operands = (*entry)->operands;
        if (operands[1] == SpvExecutionModeLocalSize)
            memcpy(reflection->workgroup_size, operands + 2, sizeof reflection->workgroup_size);
        else if (operands[1] == SpvExecutionModeLocalSizeId)
            reflect_size_constants(reflector, reflection, operands + 2);
    }
    FOR_EACH(entry, &reflector->module->globals)
        if ((*entry)->opcode == SpvOpSpecConstantComposite &&
            decoration_value(reflector, whole((*entry)->id), SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize)
            reflect_size_constants(reflector, reflection, (*entry)->operands);
}

static glslcc_strings capability_names(const Module *module)
{
    VECTOR(const char *) names = {0};
    FOR_EACH(capability, &module->capabilities) {
        const char *name = enumerant_name(OPERAND_Capability, *capability);
        PUSH(module->arena, &names, name ? name : arena_format(module->arena, "%u", *capability));
    }
    return (glslcc_strings){names.items, names.count};
}

static glslcc_variables export_list(Variables list)
{
    return (glslcc_variables){list.items, list.count};
}

const glslcc_reflection *reflect_module(const Module *module)
{
    Reflector reflector = {.module = module, .arena = module->arena};
    index_notes(&reflector, &module->names);
    index_notes(&reflector, &module->annotations);
    find_used_ids(&reflector);
    FOR_EACH(entry, &module->globals) {
        if ((*entry)->opcode == SpvOpVariable)
            reflect_global(&reflector, *entry);
        else if ((*entry)->opcode == SpvOpTypePointer && (*entry)->source_type &&
                 (*entry)->source_type->kind == TYPE_REFERENCE)
            reflect_reference(&reflector, *entry);
        else if (find_note(&reflector, whole((*entry)->id), SpvDecorationSpecId))
            reflect_constant(&reflector, *entry);
    }

    glslcc_reflection *reflection = NEW(module->arena, glslcc_reflection);
    *reflection = (glslcc_reflection){
        .entry_point = module->entry_point ? module->entry_point_name : NULL,
        .workgroup_size_ids = {NONE, NONE, NONE},
        .descriptors = export_list(reflector.descriptors),
        .push_constants = export_list(reflector.push_constants),
        .inputs = export_list(reflector.inputs),
        .outputs = export_list(reflector.outputs),
        .specialization_constants = export_list(reflector.constants),
        .capabilities = capability_names(module),
        .extensions = {module->extensions.items, module->extensions.count},
        .buffer_references = export_list(reflector.references),
    };
    reflect_workgroup_size(&reflector, reflection);
    return reflection;
}

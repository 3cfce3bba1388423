/* The commands that ask something of the device. They are the only way that a test is skipped. */
#include "tests/execute/session.h"

enum { MOST_MATRIX_SHAPES = 256 };

/* spirv-val holds a module to Vulkan's stricter rules unless it is told of the feature that relaxes them. */
static const struct {
    const char *name, *option;
} validator_options[] = {
    {"scalarBlockLayout", "--scalar-block-layout"},
    {"uniformBufferStandardLayout", "--uniform-buffer-standard-layout"},
    {"workgroupMemoryExplicitLayoutScalarBlockLayout", "--workgroup-scalar-block-layout"},
};

void command_require(Session *session, Command *command)
{
    do {
        const char *feature = take_word(command, "a feature");
        if (!device_supports(session->device, feature))
            session->missing_feature = feature;
        if (FIND(validator_options, feature))
            PUSH(arena, &session->validator, FIND(validator_options, feature)->option);
    } while (*peek_word(command));
}

#ifdef HAS_CURRENT_VULKAN

static const struct {
    const char *name;
    VkComponentTypeKHR type;
} component_types[] = {
    {"float16", VK_COMPONENT_TYPE_FLOAT16_KHR},   {"float", VK_COMPONENT_TYPE_FLOAT32_KHR},
    {"int8", VK_COMPONENT_TYPE_SINT8_KHR},        {"int", VK_COMPONENT_TYPE_SINT32_KHR},
    {"uint8", VK_COMPONENT_TYPE_UINT8_KHR},       {"uint", VK_COMPONENT_TYPE_UINT32_KHR},
    {"bfloat16", VK_COMPONENT_TYPE_BFLOAT16_KHR},
};

static VkComponentTypeKHR take_component_type(Command *command)
{
    const char *word = take_word(command, "a component type");
    if (!FIND(component_types, word))
        fail_at(command, "'%s' is not a component type", word);
    return FIND(component_types, word)->type;
}

static uint32_t list_matrix_shapes(const Device *device, VkCooperativeMatrixPropertiesKHR *shapes)
{
    if (!device_supports(device, "cooperativeMatrix"))
        return 0;
    uint32_t count = MOST_MATRIX_SHAPES;
    for (uint32_t i = 0; i < count; i++)
        shapes[i] = (VkCooperativeMatrixPropertiesKHR){VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR};
    CHECK(EXTENSION(device, vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR)(device->physical, &count, shapes));
    return count;
}

/* Devices support different shapes of cooperative matrix, so this finds one and passes it to the shader in macros. */
void command_matrix_shape(Session *session, Command *command)
{
    VkComponentTypeKHR factor = take_component_type(command), sum = take_component_type(command);
    VkCooperativeMatrixPropertiesKHR shapes[MOST_MATRIX_SHAPES];
    uint32_t count = list_matrix_shapes(session->device, shapes);
    for (const VkCooperativeMatrixPropertiesKHR *shape = shapes; shape < shapes + count; shape++) {
        if (shape->AType == factor && shape->BType == factor && shape->CType == sum && shape->ResultType == sum &&
            shape->scope == VK_SCOPE_SUBGROUP_KHR && !shape->saturatingAccumulation) {
            split_words(&session->compiler,
                        arena_format(arena, "-DMATRIX_M=%u -DMATRIX_N=%u -DMATRIX_K=%u -DSUBGROUP_SIZE=%u",
                                     shape->MSize, shape->NSize, shape->KSize, session->device->subgroup_size));
            return;
        }
    }
    session->missing_feature =
        arena_format(arena, "cooperative matrices of %s into %s", command->words.items[1], command->words.items[2]);
}

#else

void command_matrix_shape(Session *session, Command *command)
{
    take_word(command, "a component type");
    take_word(command, "a component type");
    session->missing_feature = "cooperativeMatrix";
}

#endif

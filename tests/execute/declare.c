/* The commands that give shaders something to read or write. */
#include <ctype.h>
#include <stdlib.h>

#include "tests/execute/image_syntax.h"
#include "tests/execute/values.h"
#include "tests/execute/vulkan/heap.h"

static const struct {
    const char *name;
    VkDescriptorType type;
} descriptor_types[] = {
    {"buffer", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {"uniform", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {"image_buffer", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
    {"texture_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
    {"image", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {"texture", VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    {"separate_texture", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {"sampler", VK_DESCRIPTOR_TYPE_SAMPLER},
    {"triangles", VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR},
};

static VkDescriptorType descriptor_type(const Command *command)
{
    return FIND(descriptor_types, command->words.items[0])->type;
}

/* [SET.]BINDING[[ELEMENT]] */
static Binding parse_binding(const Command *command, const char *name)
{
    char *end;
    Binding binding = {descriptor_type(command), .binding = (uint32_t)strtoul(name, &end, 10)};
    if (*end == '.') {
        binding.set = binding.binding;
        binding.binding = (uint32_t)strtoul(end + 1, &end, 10);
    }
    const char *closing = *end == '[' ? "]" : "";
    if (*closing)
        binding.element = (uint32_t)strtoul(end + 1, &end, 10);
    if (strcmp(end, closing) != 0 || binding.set >= MOST_SETS)
        fail_at(command, "expected a binding such as 2, 1.2 or 2[0], in a set below %d, not '%s'", MOST_SETS, name);
    return binding;
}

static void bind(Job *job, const Command *command, Binding added)
{
    Binding *slot = job->bindings, *end = slot + job->binding_count;
    while (slot < end && (slot->set != added.set || slot->binding != added.binding || slot->element != added.element))
        slot++;
    if (slot == end && job->binding_count++ == MOST_BINDINGS)
        fail_at(command, "more than %d bindings", MOST_BINDINGS);
    *slot = added;
}

/* A name that begins with a digit is also a binding. */
static void declare(Session *session, const Command *command, const char *name, Resource *resource)
{
    PUSH(arena, &session->resources, (NamedResource){name, resource});
    if (isdigit((unsigned char)name[0])) {
        Binding binding = parse_binding(command, name);
        binding.resource = resource;
        bind(&session->job, command, binding);
    }
}

Resource *take_resource(const Session *session, Command *command)
{
    const char *name = take_word(command, "a resource");
    for (uint32_t i = session->resources.count; i-- > 0;)
        if (strcmp(session->resources.items[i].name, name) == 0)
            return session->resources.items[i].resource;
    fail_at(command, "no resource is named '%s'", name);
}

static Resource *take_buffer(Session *session, Command *command, const ScalarType *type, VkFormat texel_format)
{
    Values values = take_values(session, command, type);
    if (values.size == 0)
        fail_at(command, "expected values");
    Resource *buffer = texel_format ? create_texel_buffer(session->device, values.size, texel_format)
                                    : create_buffer(session->device, values.size);
    store_values(command, &values, buffer->bytes, buffer->size);
    return buffer;
}

static void fill_image(Session *session, Command *command, Resource *image)
{
    Values values = take_values(session, command, NULL);
    store_values(command, &values, image->bytes, image->size);
    upload_image(session->device, image);
}

void command_buffer(Session *session, Command *command)
{
    const char *name = take_word(command, "a binding or a name");
    declare(session, command, name, take_buffer(session, command, NULL, VK_FORMAT_UNDEFINED));
}

void command_texel_buffer(Session *session, Command *command)
{
    const char *name = take_word(command, "a binding");
    VkFormat format = take_format(command)->format;
    declare(session, command, name, take_buffer(session, command, NULL, format));
}

static void add_sampler(Session *session, Command *command, Resource *resource)
{
    VkSamplerCreateInfo sampler = take_sampler(command);
    attach_sampler(session->device, resource, &sampler);
}

void command_image(Session *session, Command *command)
{
    const char *name = take_word(command, "a binding");
    VkDescriptorType type = descriptor_type(command);
    Resource *image = create_image(session->device, take_image_shape(command),
                                   type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? VK_IMAGE_USAGE_STORAGE_BIT
                                                                            : VK_IMAGE_USAGE_SAMPLED_BIT);
    if (type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        add_sampler(session, command, image);
    fill_image(session, command, image);
    declare(session, command, name, image);
}

void command_sampler(Session *session, Command *command)
{
    const char *name = take_word(command, "a binding");
    Resource *sampler = create_empty_resource(session->device);
    add_sampler(session, command, sampler);
    declare(session, command, name, sampler);
}

static uint32_t check_location(const Command *command, uint32_t location)
{
    if (location >= MOST_LOCATIONS)
        fail_at(command, "a location must be below %d", MOST_LOCATIONS);
    return location;
}

void command_target(Session *session, Command *command)
{
    const char *name = take_word(command, "'depth', or 'color' and a location, as in color0");
    const char *location = after(name, "color");
    if (!location && strcmp(name, "depth") != 0)
        fail_at(command, "a target is named depth, color0, color1 and so on, not '%s'", name);
    Resource *target =
        create_image(session->device, take_image_shape(command),
                     location ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    fill_image(session, command, target);
    declare(session, command, name, target);
    if (location)
        session->job.targets[check_location(command, (uint32_t)strtoul(location, NULL, 10))] = target;
    else
        session->job.depth_target = target;
}

void command_attribute(Session *session, Command *command)
{
    uint32_t location = check_location(command, take_number(command, "a location"));
    const Format *format = take_format(command);
    const Resource *buffer = take_buffer(session, command, NULL, VK_FORMAT_UNDEFINED);
    session->job.attributes[location] = (Attribute){buffer, format->format, format->texel_size};
}

static const VkAccelerationStructureInstanceKHR plain_instance = {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                                                                  .mask = 0xff};

void command_instance(Session *session, Command *command)
{
    VkAccelerationStructureInstanceKHR instance = plain_instance;
    if (take_keyword(command, "index"))
        instance.instanceCustomIndex = take_number(command, "a custom index");
    if (take_keyword(command, "mask"))
        instance.mask = take_number(command, "a mask");
    Values transform = take_values(session, command, find_scalar_type("float"));
    store_values(command, &transform, &instance.transform, sizeof instance.transform);
    PUSH(arena, &session->instances, instance);
}

void command_triangles(Session *session, Command *command)
{
    if (!device_supports(session->device, "accelerationStructure"))
        fail_at(command, "triangles need 'require accelerationStructure'");
    const char *name = take_word(command, "a binding");
    const Resource *triangles = take_buffer(session, command, find_scalar_type("float"), VK_FORMAT_UNDEFINED);
    if (session->instances.count == 0)
        PUSH(arena, &session->instances, plain_instance);
    declare(session, command, name,
            create_scene(session->device, triangles, session->instances.items, session->instances.count));
    session->instances.count = 0;
}

#ifdef HAS_CURRENT_VULKAN
static const Binding *take_binding(const Session *session, Command *command)
{
    const Resource *resource = take_resource(session, command);
    for (uint32_t i = 0; i < session->job.binding_count; i++)
        if (session->job.bindings[i].resource == resource)
            return &session->job.bindings[i];
    fail_at(command, "a resource in a heap is named by its binding");
}
#endif

void command_heap(Session *session, Command *command)
{
    if (!device_supports(session->device, "descriptorHeap"))
        fail_at(command, "a heap needs 'require descriptorHeap'");
#ifdef HAS_CURRENT_VULKAN
    const Resource *heap = create_heap(session->device);
    for (size_t offset = 0; *peek_word(command);) {
        if (take_keyword(command, "at"))
            offset = take_number(command, "an offset in bytes");
        else if (take_keyword(command, "word"))
            offset = append_word(heap, offset, take_number(command, "a number"));
        else
            offset = append_descriptor(session->device, heap, offset, take_binding(session, command));
    }
    bool has_samplers = strcmp(command->words.items[0], "sampler_heap") == 0;
    *(has_samplers ? &session->job.sampler_heap : &session->job.resource_heap) = heap;
#endif
}

void command_push(Session *session, Command *command)
{
    Values values = take_values(session, command, NULL);
    store_values(command, &values, session->job.push_constants, sizeof session->job.push_constants);
}

void command_constant(Session *session, Command *command)
{
    Job *job = &session->job;
    uint32_t id = take_number(command, "a constant_id"), slot = 0;
    while (slot < job->constant_count && job->constants[slot].constantID != id)
        slot++;
    if (slot == job->constant_count && job->constant_count++ == MOST_CONSTANTS)
        fail_at(command, "more than %d specialization constants", MOST_CONSTANTS);
    Values values = take_values(session, command, NULL);
    if (values.list.count != 1)
        fail_at(command, "expected one value");
    store_values(command, &values, &job->constant_values[slot], sizeof(uint64_t));
    job->constants[slot] = (VkSpecializationMapEntry){id, slot * (uint32_t)sizeof(uint64_t), values.size};
}

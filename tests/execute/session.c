/* Runs a test's commands in order. The handlers of the commands that dispatch, draw and trace rays are here too. */
#include "tests/execute/session.h"

static const Source covering_triangle = {&(const Stage){"default vertex shader", "vert", VK_SHADER_STAGE_VERTEX_BIT},
                                         "#version 450\n"
                                         "layout(location = 0) out vec2 uv;\n"
                                         "void main()\n"
                                         "{\n"
                                         "    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;\n"
                                         "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                         "}\n"};

static const struct {
    const char *name;
    VkPrimitiveTopology topology;
} topologies[] = {
    {"points", VK_PRIMITIVE_TOPOLOGY_POINT_LIST},       {"lines", VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
    {"triangles", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST}, {"triangle_strip", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
    {"patches", VK_PRIMITIVE_TOPOLOGY_PATCH_LIST},
};

static bool has_stage(const Job *job, VkShaderStageFlagBits stage)
{
    for (uint32_t i = 0; i < job->shader_count; i++)
        if (job->shaders[i].stage == stage)
            return true;
    return false;
}

typedef void Launcher(Device *device, const Job *job, uint32_t x, uint32_t y, uint32_t z);

static void launch_grid(Session *session, Command *command, Launcher *launch, VkShaderStageFlagBits main_stage,
                        VkShaderStageFlags other_stages)
{
    uint32_t x = take_optional_number(command, 1);
    uint32_t y = take_optional_number(command, 1);
    uint32_t z = take_optional_number(command, 1);
    compile_shaders(session, main_stage | other_stages);
    if (!has_stage(&session->job, main_stage))
        fail_at(command, "there is no shader above for '%s' to run", command->words.items[0]);
    launch(session->device, &session->job, x, y, z);
}

static void command_dispatch(Session *session, Command *command)
{
    launch_grid(session, command, dispatch, VK_SHADER_STAGE_COMPUTE_BIT, 0);
}

static void command_draw_mesh(Session *session, Command *command)
{
    launch_grid(session, command, draw_mesh, VK_SHADER_STAGE_MESH_BIT_EXT,
                VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_FRAGMENT_BIT);
}

static void command_trace_rays(Session *session, Command *command)
{
    launch_grid(session, command, trace_rays, VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                VK_SHADER_STAGE_MISS_BIT_KHR | VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR | VK_SHADER_STAGE_ANY_HIT_BIT_KHR |
                    VK_SHADER_STAGE_CALLABLE_BIT_KHR);
}

static void command_draw(Session *session, Command *command)
{
    Job *job = &session->job;
    bool has_topology = FIND(topologies, peek_word(command));
    job->topology = FIND(topologies, has_topology ? take_word(command, "a topology") : "triangles")->topology;
    if (job->topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        job->patch_size = take_number(command, "the number of vertices in a patch");
    uint32_t vertex_count = take_optional_number(command, 3);
    uint32_t instance_count = take_optional_number(command, 1);
    compile_shaders(session, VK_SHADER_STAGE_ALL_GRAPHICS);
    if (!has_stage(job, VK_SHADER_STAGE_VERTEX_BIT))
        add_shader(session, &covering_triangle);
    draw(session->device, job, vertex_count, instance_count);
}

static const struct {
    const char *name;
    void (*run)(Session *session, Command *command);
} handlers[] = {
    {"require", command_require},
    {"matrix_shape", command_matrix_shape},
    {"options", command_options},
    {"link", command_link},
    {"buffer", command_buffer},
    {"uniform", command_buffer},
    {"image_buffer", command_texel_buffer},
    {"texture_buffer", command_texel_buffer},
    {"image", command_image},
    {"texture", command_image},
    {"separate_texture", command_image},
    {"sampler", command_sampler},
    {"target", command_target},
    {"attribute", command_attribute},
    {"instance", command_instance},
    {"triangles", command_triangles},
    {"resource_heap", command_heap},
    {"sampler_heap", command_heap},
    {"push", command_push},
    {"constant", command_constant},
    {"dispatch", command_dispatch},
    {"draw", command_draw},
    {"draw_mesh", command_draw_mesh},
    {"trace_rays", command_trace_rays},
    {"probe", command_probe},
    {"reject", command_reject},
};

static void run_command(Session *session, Command command)
{
    const char *name = take_word(&command, "a command");
    if (!FIND(handlers, name))
        fail_at(&command, "unknown command '%s'", name);
    FIND(handlers, name)->run(session, &command);
    if (*peek_word(&command))
        fail_at(&command, "unexpected '%s'", peek_word(&command));
}

const char *run_test(Device *device, const Test *test, Words compiler, const char *folder)
{
    Session session = {device, test, folder};
    FOR_EACH(word, &compiler)
        PUSH(arena, &session.compiler, *word);
    PUSH(arena, &session.validator, "spirv-val");

    for (uint32_t i = 0; i < test->commands.count && !session.missing_feature; i++)
        run_command(&session, test->commands.items[i]);
    if (!session.missing_feature && !session.has_checked)
        fail("the test checks nothing: it needs a 'probe' or a 'reject'");
    release_resources(device);
    return session.missing_feature;
}

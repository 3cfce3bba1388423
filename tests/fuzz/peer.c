#define _GNU_SOURCE
#include "tests/fuzz/peer.h"

#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/fuzz/judge.h"

enum { PATIENCE_SECONDS = 5 };

glslcc_options shader_options(const Shader *shader)
{
    Sample input;
    read_sample(&input, (const uint8_t *)shader->text, shader->size);
    return (glslcc_options){.stage = input.options.stage,
                            .spirv_version = input.options.spirv_version,
                            .opengl = input.options.opengl,
                            .auto_map_locations = !input.options.reflect,
                            .auto_bind_uniforms = !input.options.reflect};
}

static shaderc_shader_kind peer_stage(const char *stage)
{
    static const struct {
        const char *name;
        shaderc_shader_kind kind;
    } stages[] = {
        {"vert", shaderc_vertex_shader},
        {"tesc", shaderc_tess_control_shader},
        {"tese", shaderc_tess_evaluation_shader},
        {"geom", shaderc_geometry_shader},
        {"frag", shaderc_fragment_shader},
        {"comp", shaderc_compute_shader},
        {"task", shaderc_task_shader},
        {"mesh", shaderc_mesh_shader},
        {"rgen", shaderc_raygen_shader},
        {"rint", shaderc_intersection_shader},
        {"rahit", shaderc_anyhit_shader},
        {"rchit", shaderc_closesthit_shader},
        {"rmiss", shaderc_miss_shader},
        {"rcall", shaderc_callable_shader},
    };
    size_t i = 0;
    while (strcmp(stages[i].name, stage) != 0)
        i++;
    return stages[i].kind;
}

static bool makes_valid_module(shaderc_compiler_t compiler, const Shader *shader)
{
    glslcc_options ours = shader_options(shader);
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, ours.opengl ? shaderc_target_env_opengl : shaderc_target_env_vulkan,
                                           ours.opengl ? shaderc_env_version_opengl_4_5
                                                       : shaderc_env_version_vulkan_1_0 | vulkan_minor(&ours) << 12);
    shaderc_compile_options_set_auto_map_locations(options, ours.auto_map_locations);
    shaderc_compile_options_set_auto_bind_uniforms(options, ours.auto_bind_uniforms);
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler, shader->text + HEADER_SIZE, shader->size - HEADER_SIZE,
                                 peer_stage(ours.stage), "input", "main", options);
    bool is_valid = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success &&
                    is_valid_module((const uint32_t *)shaderc_result_get_bytes(result),
                                    shaderc_result_get_length(result) / sizeof(uint32_t), &ours);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return is_valid;
}

static _Noreturn void answer_questions(int channel)
{
    /* The library prints some of its complaints. */
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    for (Shader shader; recv(channel, &shader, sizeof shader, MSG_WAITALL) == sizeof shader;) {
        alarm(PATIENCE_SECONDS);
        bool answer = makes_valid_module(compiler, &shader);
        alarm(0);
        send(channel, &answer, sizeof answer, 0);
    }
    _Exit(0);
}

static int start_peer(void)
{
    int ends[2];
    pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (child < 0) {
        perror("cannot start the peer");
        exit(2);
    }
    close(ends[child != 0]);
    if (!child)
        answer_questions(ends[1]);
    return ends[0];
}

bool peer_accepts(const Shader *shader)
{
    static int channel = -1;
    if (channel < 0)
        channel = start_peer();
    bool answer;
    if (send(channel, shader, sizeof *shader, MSG_NOSIGNAL) == sizeof *shader &&
        recv(channel, &answer, sizeof answer, 0) == sizeof answer)
        return answer;
    close(channel);
    wait(NULL);
    channel = -1;
    return false;
}

/* The state of one test while its commands run, and the handlers of those commands. */
#ifndef TESTS_EXECUTE_SESSION_H
#define TESTS_EXECUTE_SESSION_H

#include "tests/execute/test_file.h"
#include "tests/execute/vulkan/job.h"

typedef struct {
    const char *name;
    Resource *resource;
} NamedResource;

typedef struct {
    Device *device;
    const Test *test;
    /* Where sources and modules are written. */
    const char *folder;
    Words compiler, validator;
    bool links; /* one command compiles every stage */

    Job job;
    VECTOR(NamedResource) resources;
    VECTOR(VkAccelerationStructureInstanceKHR) instances;

    const char *missing_feature;
    bool has_checked;
} Session;

/* Returns NULL if the test passed, or the name of the missing feature if it was skipped. A failure ends the process. */
const char *run_test(Device *device, const Test *test, Words compiler, const char *folder);

/* compile.c */
void compile_shaders(Session *session, VkShaderStageFlags stages);
void add_shader(Session *session, const Source *source);
void command_link(Session *session, Command *command);
void command_options(Session *session, Command *command);
void command_reject(Session *session, Command *command);

/* declare.c */
Resource *take_resource(const Session *session, Command *command);
void command_buffer(Session *session, Command *command);
void command_texel_buffer(Session *session, Command *command);
void command_image(Session *session, Command *command);
void command_sampler(Session *session, Command *command);
void command_target(Session *session, Command *command);
void command_attribute(Session *session, Command *command);
void command_instance(Session *session, Command *command);
void command_triangles(Session *session, Command *command);
void command_heap(Session *session, Command *command);
void command_push(Session *session, Command *command);
void command_constant(Session *session, Command *command);

/* require.c */
void command_require(Session *session, Command *command);
void command_matrix_shape(Session *session, Command *command);

/* probe.c */
void command_probe(Session *session, Command *command);

#endif

/* shader-test: compiles the shaders in .shader_test files, runs them on a Vulkan device and checks the results.
 * docs/testing-shaders.md describes the files. A small one:
 *
 *     [compute shader]
 *     #version 450
 *     layout(binding = 0) buffer Data { uint value; };
 *     void main() { value *= 2u; }
 *
 *     [test doubling]
 *     buffer 0 uint 21
 *     dispatch
 *     probe 0 uint 42
 *
 * test_file.c divides a file into tests, workers.c gives each test to a process, and session.c runs its commands. */
#define _GNU_SOURCE
#include <errno.h>
#include <ftw.h>
#include <getopt.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/execute/workers.h"

static const char usage[] = "usage: shader-test [OPTION...] FILE|FOLDER...\n"
                            "  --compiler PROGRAM  anything with glslc's command line (default: glslcc)\n"
                            "  --options TEXT      options for the compiler; repeat it to run each test several ways\n"
                            "  --device TEXT       the installed device with TEXT in its name (default: lavapipe)\n"
                            "  --only TEXT         only the tests with TEXT in their names\n"
                            "  --jobs N            tests to run at once (default: one for each processor)\n"
                            "  --keep FOLDER       leave each job's last sources and modules in FOLDER\n"
                            "  --verbose           list passed and skipped tests too";

typedef struct {
    Plan plan;
    const char *only;
} Request;

static Request parse_options(int count, char **arguments)
{
    static const struct option options[] = {
        {"compiler", required_argument, NULL, 'c'}, {"options", required_argument, NULL, 'o'},
        {"device", required_argument, NULL, 'd'},   {"only", required_argument, NULL, 'n'},
        {"jobs", required_argument, NULL, 'j'},     {"keep", required_argument, NULL, 'k'},
        {"verbose", no_argument, NULL, 'v'},        {0}};
    static char compiler[PATH_MAX];
    Request request = {{.compiler = "glslcc", .worker_count = (unsigned)sysconf(_SC_NPROCESSORS_ONLN)}, .only = ""};
    Plan *plan = &request.plan;
    for (int letter; (letter = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        switch (letter) {
        case 'c':
            plan->compiler = strchr(optarg, '/') && realpath(optarg, compiler)
                                 ? compiler
                                 : optarg; /* absolute, as 'link' runs elsewhere */
            break;
        case 'o':
            PUSH(arena, &plan->option_sets, optarg);
            break;
        case 'd':
            plan->device = optarg;
            break;
        case 'n':
            request.only = optarg;
            break;
        case 'j':
            plan->worker_count = (unsigned)strtoul(optarg, NULL, 10);
            break;
        case 'k':
            plan->folder = optarg;
            break;
        case 'v':
            plan->verbose = true;
            break;
        default:
            fail("%s", usage);
        }
    }
    if (plan->option_sets.count == 0)
        PUSH(arena, &plan->option_sets, "");
    return request;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void find_tests(Tests *tests, const char *path)
{
    if (!is_folder(path)) {
        read_tests(tests, path);
        return;
    }
    glob_t entries = {0};
    glob(arena_format(arena, "%s/*", path), 0, NULL, &entries);
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        const char *entry = arena_format(arena, "%s", entries.gl_pathv[i]), *extension = strrchr(entry, '.');
        if (is_folder(entry) || (extension && strcmp(extension, ".shader_test") == 0))
            find_tests(tests, entry);
    }
    globfree(&entries);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static bool run_in_temporary_folder(Plan *plan)
{
    plan->folder =
        mkdtemp(arena_format(arena, "%s/shader-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir));
    if (!plan->folder)
        fail("error: cannot make a temporary folder: %s", strerror(errno));
    bool passed = run_plan(plan);
    nftw(plan->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return passed;
}

int main(int count, char **arguments)
{
    Request request = parse_options(count, arguments);
    Plan *plan = &request.plan;
    if (optind == count || plan->worker_count == 0)
        fail("%s", usage);

    Tests tests = {0};
    for (int i = optind; i < count; i++)
        find_tests(&tests, arguments[i]);
    FOR_EACH(test, &tests)
        if (strstr(test->name, request.only))
            PUSH(arena, &plan->tests, *test);
    if (plan->folder)
        mkdir(plan->folder, 0777);
    return (plan->folder ? run_plan(plan) : run_in_temporary_folder(plan)) ? EXIT_SUCCESS : EXIT_FAILURE;
}

# Tests that run shaders. docs/testing-shaders.md describes them.

VULKAN_OBJECTS := $(call objects,$(wildcard tests/execute/vulkan/*.c))
VULKAN_FLAGS = -isystem $(VULKAN)/include -DLAVAPIPE_MANIFESTS='"$(firstword $(shell ls $(VULKAN)/share/vulkan/icd.d/lvp*.json 2>/dev/null))"'
VULKAN_LIBRARIES = -L$(VULKAN)/lib -Wl,-rpath,$(VULKAN)/lib -lvulkan

$(VULKAN_OBJECTS): INCLUDES += $(VULKAN_FLAGS)
$(VULKAN_OBJECTS): | $(VULKAN)

RUNNER_OBJECTS := $(call objects,$(wildcard tests/execute/*.c))
MODEL_OBJECTS := $(call objects,$(wildcard tests/execute/subgroups/*.c))
$(RUNNER_OBJECTS) $(MODEL_OBJECTS): INCLUDES += $(VULKAN_FLAGS)
$(RUNNER_OBJECTS) $(MODEL_OBJECTS): | $(VULKAN)

$(BUILD)/shader-test: $(RUNNER_OBJECTS)
$(BUILD)/subgroup-model: $(MODEL_OBJECTS) $(call objects,tests/execute/scalar.c tests/execute/support.c)
$(BUILD)/shader-test $(BUILD)/subgroup-model: $(VULKAN_OBJECTS) $(call objects,base/arena.c base/vector.c)
	$(LINK) -o $@ $^ $(VULKAN_LIBRARIES) -lm

SUITES += test-runner test-exec
.PHONY: test-runner test-exec
test-runner: $(BUILD)/glslcc $(BUILD)/shader-test
	@tests/run runner $(BUILD) tests/execute/runner.sh

# Mesa caches the machine code of each pipeline, which is most of a run's time.
test-exec: export MESA_SHADER_CACHE_DIR = $(BUILD)/mesa-cache
test-exec: $(BUILD)/glslcc $(BUILD)/shader-test $(BUILD)/subgroup-model
	@$(BUILD)/subgroup-model $(BUILD)/subgroups.shader_test $(if $(DEVICE),'$(DEVICE)')
	@$(BUILD)/shader-test --compiler $(BUILD)/glslcc --options= --options=-O $(if $(DEVICE),--device '$(DEVICE)') \
		$(SHADER_TEST_FLAGS) $(BUILD)/subgroups.shader_test testdata/execute

# Tests that run shaders. docs/testing-shaders.md describes them.

# A link to where Vulkan is, made only for what needs it, so that a plain build does not fetch a driver.
VULKAN = $(abspath $(BUILD))/vulkan
$(VULKAN):
	@mkdir -p $(@D)
	found=$$(tools/dependencies vulkan) && ln -sfn "$${found#VULKAN = }" $@

VULKAN_OBJECTS := $(call objects,$(wildcard tests/execute/vulkan/*.c))
VULKAN_FLAGS = -isystem $(VULKAN)/include -DLAVAPIPE_MANIFESTS='"$(VULKAN)/share/vulkan/icd.d"'
VULKAN_LIBRARIES = -L$(VULKAN)/lib -Wl,-rpath,$(VULKAN)/lib -lvulkan

$(VULKAN_OBJECTS): INCLUDES += $(VULKAN_FLAGS)
$(VULKAN_OBJECTS): | $(VULKAN)

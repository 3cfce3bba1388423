# Links to where tools/dependencies finds or puts each thing. They are made only for what needs them, so that a plain build
# fetches none.
TOOLS = $(abspath $(BUILD))/spirv-tools
VULKAN = $(abspath $(BUILD))/vulkan
PEERS = $(abspath $(BUILD))/peers
NEWEST_TOOLS = $(abspath $(BUILD))/newest-tools

export PATH := $(TOOLS)/bin:$(PATH)
# Debian has only the archive, and may have no C++ compiler to name its library.
TOOLS_LIBRARIES = -L$(TOOLS)/lib -Wl,-rpath,$(TOOLS)/lib \
    $(if $(wildcard $(TOOLS)/lib*/libSPIRV-Tools-shared.*),-lSPIRV-Tools-shared,-lSPIRV-Tools -l:libstdc++.so.6)
PEER_FLAGS = -isystem $(PEERS)/include
PEER_LIBRARIES = -L$(PEERS)/lib -Wl,-rpath,$(PEERS)/lib -lshaderc

$(VULKAN) $(PEERS) $(NEWEST_TOOLS):
	@mkdir -p $(@D)
	found=$$(tools/dependencies $(@F)) && ln -sfn "$$found" $@

$(TOOLS):
	@mkdir -p $(@D)
	found=$$(tools/dependencies $(@F)) && ln -sfn "$$found" $@
	$(call link_tools,$@)

# A suite skips what needs one of these, if there is no conda client to fetch it.
.PHONY: try-peers try-newest-tools
try-peers try-newest-tools: try-%: | $(TOOLS)
	if found=$$(tools/dependencies $* 2>$(BUILD)/$*.log); then ln -sfn "$$found" $(BUILD)/$*; \
	elif [ $$? != 2 ]; then cat $(BUILD)/$*.log >&2 && false; fi

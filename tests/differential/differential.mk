# Generated programs, run and compared with a model. docs/differential-testing.md describes them.
SUITES += test-differential

SEED ?= 1
COUNT ?= 300
DIFFERENTIAL = $(BUILD)/tests/differential
DIFFERENTIAL_OBJECTS := $(call objects,$(filter-out %/peer.c,$(wildcard tests/differential/*.c)))
DIFFERENTIAL_PARTS = $(DIFFERENTIAL_OBJECTS) $(VULKAN_OBJECTS) $(call objects,base/arena.c base/vector.c) \
    $(BUILD)/libglslcc.a
DIFFERENTIAL_LIBRARIES = $(VULKAN_LIBRARIES) $(TOOLS_LIBRARIES) -lm

.PHONY: test-differential differential
test-differential: $(DIFFERENTIAL)/alone
	@$< 1 30

## differential: compares COUNT generated programs with a model and with glslc
differential: $(DIFFERENTIAL)/with-peer
	@$< $(OPTIONS) $(SEED) $(COUNT)

# The objects for Vulkan are listed in a makefile that is read later.
$(DIFFERENTIAL)/alone: $$(DIFFERENTIAL_PARTS)
	$(LINK) -o $@ $^ $(DIFFERENTIAL_LIBRARIES)

$(DIFFERENTIAL)/with-peer: $$(DIFFERENTIAL_PARTS) $(DIFFERENTIAL)/peer.o
	$(LINK) -o $@ $^ $(DIFFERENTIAL_LIBRARIES) $(PEER_LIBRARIES)

$(DIFFERENTIAL_OBJECTS): INCLUDES += $(VULKAN_FLAGS) -idirafter $(TOOLS)/include
$(DIFFERENTIAL_OBJECTS): | $(VULKAN) $(TOOLS)
$(DIFFERENTIAL)/peer.o: INCLUDES += $(PEER_FLAGS)
$(DIFFERENTIAL)/peer.o: | $(PEERS)

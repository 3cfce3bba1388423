# `make bench` compares glslcc with glslc and libshaderc. docs/performance.md describes the steps.
SHADERS ?= testdata/goldens
STEPS ?= process $(SHADERS) library $(SHADERS) library $(SHADERS) -O instructions $(SHADERS) growth all \
    chart $(BUILD)/chart.svg

BENCH = $(BUILD)/tools/bench
BENCH_OBJECTS := $(call objects,$(filter-out %/stopwatch.c,$(wildcard tools/bench/*.c)))

.PHONY: bench
## bench: times glslcc against glslc and libshaderc
bench: $(BUILD)/glslcc $(SERVER) $(BENCH)/bench $(BENCH)/stopwatch
	@rm -rf $(BUILD)/scratch && mkdir $(BUILD)/scratch
	@$(BENCH)/bench $< $(PEERS)/bin/glslc $(BENCH)/stopwatch $(BUILD)/scratch $(STEPS)

$(BENCH)/bench: $(BENCH_OBJECTS) $(call objects,base/arena.c base/vector.c driver/json/writer.c) $(BUILD)/libglslcc.a
	$(LINK) -o $@ $^ $(PEER_LIBRARIES) -lm

$(BENCH)/stopwatch: $(BENCH)/stopwatch.o
	$(LINK) $(STATIC) -o $@ $^

$(BENCH_OBJECTS): INCLUDES += $(PEER_FLAGS)
$(BENCH_OBJECTS): | $(PEERS)

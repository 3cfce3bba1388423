# `make bench` compares glslcc with glslc and libshaderc. docs/performance.md describes the steps.
SHADERS ?= testdata/goldens
STEPS ?= process $(SHADERS) library $(SHADERS) library $(SHADERS) -O shaderc $(SHADERS) glslang $(SHADERS) \
    instructions $(SHADERS) growth all chart $(BUILD)/chart.svg

BENCH = $(BUILD)/tools/bench
BENCH_OBJECTS := $(call objects,$(filter-out %/stopwatch.c,$(wildcard tools/bench/*.c)))

.PHONY: bench
## bench: times glslcc against glslc and libshaderc
bench: $(BUILD)/glslcc $(SERVER) $(BENCH)/bench $(BENCH)/stopwatch $(BENCH)/own-engine $(BENCH)/peer-engine
	@rm -rf $(BUILD)/scratch && mkdir $(BUILD)/scratch
	@$(BENCH)/bench $< $(PEERS)/bin/glslc $(BENCH) $(BUILD)/scratch $(STEPS)

$(BENCH)/bench: $(BENCH_OBJECTS) $(call objects,base/arena.c base/vector.c driver/json/writer.c) $(BUILD)/libglslcc.a
	$(LINK) -o $@ $^ $(PEER_LIBRARIES) -lm

$(BENCH)/stopwatch: $(BENCH)/stopwatch.o
	$(LINK) $(STATIC) -o $@ $^

ENGINE = $(CXX) -std=c++17 -O2 $(WARNINGS) -iquote . -o $@ $<
$(BENCH)/own-engine: tools/bench/engine.cpp $(DROPINS:%=$(BUILD)/dropin/lib%.$(SHARED))
	$(call step,CXX)
	$(ENGINE) $(GLSLANG_INCLUDES) -Iclients/shaderc/include -L$(BUILD)/dropin -Wl,-rpath,$(abspath $(BUILD))/dropin $(DROPINS:%=-l%)

$(BENCH)/peer-engine: tools/bench/engine.cpp | $(PEERS)
	$(call step,CXX)
	$(ENGINE) $(PEER_FLAGS) $(PEER_LIBRARIES) -lglslang -lglslang-default-resource-limits

$(BENCH_OBJECTS): INCLUDES += $(PEER_FLAGS)
$(BENCH_OBJECTS): | $(PEERS)

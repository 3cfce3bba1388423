# `make fuzz` runs each libFuzzer target for FUZZ_RUNS inputs each, under AddressSanitizer and UBSan, and then the walk.
# It needs clang.
FUZZ_RUNS ?= 100000
FUZZ_FLAGS ?= -seed=$(SEED)
FUZZERS = compiler preprocessor linker checker server
FUZZ_SHADERS = testdata/cases/*.cases $$(find testdata/goldens -type f ! -name '*.out' | sort)

.PHONY: fuzz fuzzers
fuzzers:
	+$(MAKE) BUILD=$(BUILD)/fuzzing CC=clang \
	    CFLAGS="-O1 -g $(WERROR) $(SANITIZERS) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp" \
	    $(FUZZERS:%=$(BUILD)/fuzzing/fuzz-%)

## fuzz: runs each fuzzer on FUZZ_RUNS inputs
fuzz: fuzzers $(BUILD)/fuzz-walk
	@tests/fuzz/seeds $(BUILD)/fuzzing/seeds $(FUZZ_SHADERS)
	for name in $(FUZZERS); do mkdir -p $(BUILD)/fuzzing/corpus-$$name && \
	    $(BUILD)/fuzzing/fuzz-$$name -runs=$(FUZZ_RUNS) -entropic=0 -max_len=3000 -timeout=25 -verbosity=0 \
	    -close_fd_mask=1 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzzing/ $(FUZZ_FLAGS) \
	    $(BUILD)/fuzzing/corpus-$$name $(BUILD)/fuzzing/seeds || exit 1; done
	@$(BUILD)/fuzz-walk $(SEED) $(FUZZ_RUNS) $(BUILD)/fuzzing/seeds/*

FUZZ_OBJECTS = $(call objects,tests/fuzz/input.c tests/fuzz/judge.c tests/fuzz/mutator.c) $(LIBRARY_OBJECTS)
FUZZ_LIBRARIES = -L$(NEWEST_TOOLS)/lib -Wl,-rpath,$(NEWEST_TOOLS)/lib -lSPIRV-Tools-shared -lm
$(FUZZERS:%=$(BUILD)/fuzz-%) $(BUILD)/fuzz-walk: | $(NEWEST_TOOLS)

$(FUZZERS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(FUZZ_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(FUZZ_LIBRARIES)

# libFuzzer brings its own main.
$(BUILD)/fuzz-server: $(filter-out %/main.o,$(SERVER_OBJECTS) $(call objects,$(COMMAND_SOURCES))) $(BUILD)/tests/fuzz/system.o
$(BUILD)/tests/fuzz/system.o: driver/system/posix.c $(HEADER_FILES)
	$(call step,CC)
	$(COMPILE) -Dmain=unused_main -c -o $@ $<

$(BUILD)/fuzz-walk: $(call objects,tests/fuzz/walk.c tests/fuzz/compiler.c) $(FUZZ_OBJECTS)
	$(LINK) -o $@ $^ $(FUZZ_LIBRARIES)

# `make fuzz-refusals` compares what glslcc refuses with the real libshaderc, on ROUNDS mutants of each seed.
ROUNDS ?= 20
REFUSAL_FLAGS ?= -a
.PHONY: fuzz-refusals
## fuzz-refusals: looks for shaders that only glslc compiles
fuzz-refusals: $(BUILD)/fuzz-refusals
	@rm -rf $(BUILD)/refusal-seeds
	@tests/fuzz/seeds $(BUILD)/refusal-seeds $(FUZZ_SHADERS) $(MORE_SHADERS)
	@$< $(REFUSAL_FLAGS) docs/language.md $(SEED) $(ROUNDS) $(BUILD)/refusal-seeds/*[0-9]

$(BUILD)/tests/fuzz/peer.o: INCLUDES += $(PEER_FLAGS)
$(BUILD)/tests/fuzz/peer.o: | $(PEERS)
$(BUILD)/fuzz-refusals: $(call objects,$(addprefix tests/fuzz/,refusals.c refusal_kind.c peer.c)) $(FUZZ_OBJECTS) | $(NEWEST_TOOLS)
	$(LINK) -o $@ $^ $(FUZZ_LIBRARIES) $(PEER_LIBRARIES)

# Builds for other systems, and other ways to build. They need cross compilers and emulators, so `make test` leaves them out.
# docs/building.md lists what each needs.

.PHONY: test-platforms test-amalgamation test-windows test-aarch64 test-macos test-wasm test-distribution relays

## test-platforms: the amalgamation, AArch64, macOS, Windows and WebAssembly
test-platforms: $(GLSLCC)
	+@tests/suites test-amalgamation test-aarch64 test-macos test-windows test-wasm

# $(call platform_tests,NAME,FOLDER,FILE...)
platform_tests = NATIVE=$(abspath $(GLSLCC)) tests/run $(1) $(2) tests/platforms/same_bytes.sh $(3)

test-amalgamation: $(GLSLCC) dist $(COMMAND_OBJECTS) $$(call objects,$$(SHARED_WITH_COMMAND))
	@COMMAND_OBJECTS='$(COMMAND_OBJECTS) $(call objects,$(SHARED_WITH_COMMAND))' \
	    $(call platform_tests,amalgamation,$(BUILD),tests/platforms/amalgamation.sh)

test-aarch64: $(GLSLCC)
	+$(MAKE) BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc $(BUILD)/aarch64/glslcc
	@$(call platform_tests,aarch64,$(BUILD)/aarch64,tests/platforms/aarch64.sh)

test-macos: release-build-macos-aarch64 release-build-macos-x86_64
	@tests/run macos $(RELEASING) tests/platforms/macos.sh

MINGW = x86_64-w64-mingw32-gcc
test-windows: all | $(TOOLS)
	+$(MAKE) BUILD=$(BUILD)/windows CC=$(MINGW) all relays
	@CC=$(MINGW) CFLAGS='$(CFLAGS)' tests/platforms/with_wine $(BUILD)/windows env \
	    $(call platform_tests,windows,$(BUILD)/windows,tests/platforms/windows.sh tests/driver/*.sh)

test-wasm: $(GLSLCC) wasm $(BUILD)/node_modules
	@$(call platform_tests,wasm,$(BUILD),tests/platforms/wasm.sh)

relays: $(patsubst %,$(BUILD)/relays/spirv-%.exe,as dis val)
$(BUILD)/relays/%.exe: $(BUILD)/tests/platforms/relay.o
	$(call step,LINK)
	$(LINK) -o $@ $^

# It needs to be root, and the network.
test-distribution: $(GLSLCC)
	@$(call platform_tests,distribution,$(BUILD),tests/platforms/distribution.sh)

# `make test` runs every target in SUITES; a folder of tests adds its own from its makefile.
SUITES += test-goldens test-cases test-definitions

.PHONY: test test-goldens test-cases test-definitions goldens downstream
## test: sets up, and runs every suite that needs only this machine
## test-NAME: one suite, such as test-cases. ONLY=PREFIX picks its tests
test: all
	+@tests/suites $(SUITES)

test-goldens: $(BUILD)/glslcc
	@tests/run goldens $(BUILD) tests/goldens.sh

test-cases: $(BUILD)/glslcc try-newest-tools
	@tests/run cases $(BUILD) tests/cases.sh

test-definitions: $(BUILD)/glslcc
	@HEADERS='$(HEADERS)' tests/run definitions $(BUILD) tests/definitions.sh

## goldens: prints how the goldens differ, and rewrites them
goldens: $(BUILD)/glslcc | $(TOOLS)
	@REGENERATE=1 tests/run goldens $(BUILD) tests/goldens.sh

## downstream: runs spirv-opt and spirv-cross on the tests' modules
downstream: $(BUILD)/glslcc | $(TOOLS) $(PEERS)
	@tests/run downstream $(BUILD) tests/downstream.sh

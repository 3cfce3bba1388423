# `make test` runs every target in SUITES; a folder of tests adds its own from its makefile.
SUITES += test-goldens test-cases test-definitions

.PHONY: test test-goldens test-cases test-definitions goldens downstream
test: all
	+@tests/suites $(SUITES)

test-goldens: $(BUILD)/glslcc
	@tests/run goldens $(BUILD) tests/goldens.sh

test-cases: $(BUILD)/glslcc try-newest-tools
	@tests/run cases $(BUILD) tests/cases.sh

test-definitions:
	@HEADERS='$(HEADERS)' tests/run definitions $(BUILD) tests/definitions.sh

goldens: $(BUILD)/glslcc | $(TOOLS)
	@REGENERATE=1 tests/run goldens $(BUILD) tests/goldens.sh

downstream: $(BUILD)/glslcc | $(TOOLS) $(PEERS)
	@tests/run downstream $(BUILD) tests/downstream.sh

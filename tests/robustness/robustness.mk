SUITES += test-saved-files test-limits

.PHONY: test-saved-files test-limits
test-saved-files: $(BUILD)/glslcc
	@tests/robustness/saved_files $<

test-limits: $(BUILD)/glslcc
	@tests/robustness/limits $<

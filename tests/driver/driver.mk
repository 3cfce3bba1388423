SUITES += test-driver

.PHONY: test-driver
test-driver: all
	@CC='$(CC)' CFLAGS='$(CFLAGS) $(LDFLAGS)' tests/run driver $(BUILD) tests/driver/*.sh

SUITES += test-driver

# ONLY=PREFIX picks the tests whose names start so.
.PHONY: test-driver
test-driver: all
	@CC='$(CC)' CFLAGS='$(CFLAGS) $(LDFLAGS)' tests/driver/run driver $(BUILD) tests/driver/*.sh

SUITES += test-dropin

.PHONY: test-dropin test-ffmpeg
test-dropin: all try-peers
	@CC='$(CC)' CFLAGS='$(CFLAGS) $(LDFLAGS)' tests/run dropin $(BUILD) tests/dropin/shaderc.sh tests/dropin/glslang.sh

# FFmpeg is a large download, so `make test` leaves it out.
test-ffmpeg: all | $(VULKAN) $(PEERS)
	@found=$$(tools/dependencies ffmpeg) && FFMPEG="$$found" tests/run ffmpeg $(BUILD) tests/dropin/ffmpeg.sh

$(BUILD)/tidied/tests/dropin/glslang_private_headers: GLSLANG_INCLUDES += -Iclients/glslang/include/glslang

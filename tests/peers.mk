# A link to where glslc and libshaderc are, made only for what compares with them.
PEERS = $(abspath $(BUILD))/peers
PEER_FLAGS = -isystem $(PEERS)/include
PEER_LIBRARIES = -L$(PEERS)/lib -Wl,-rpath,$(PEERS)/lib -lshaderc

$(PEERS):
	@mkdir -p $(@D)
	found=$$(tools/dependencies peers) && ln -sfn "$${found#PEERS = }" $@

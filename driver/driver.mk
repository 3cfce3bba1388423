$(BUILD)/driver/command/tools.o: COMPILE += -DSPIRV_TOOLS_FOLDER='"$(SPIRV_TOOLS)"'
$(BUILD)/driver/command/tools.o: $(BUILD)/dependencies.mk

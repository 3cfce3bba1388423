// For programs that include this private header of glslang's but use only the public classes, as the Vulkan CTS does.
#include "../Public/ShaderLang.h"

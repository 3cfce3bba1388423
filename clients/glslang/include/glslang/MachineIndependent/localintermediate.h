// For programs that include this private header of glslang's to name TIntermediate. The tree behind it is left out.
#include "../Public/ShaderLang.h"

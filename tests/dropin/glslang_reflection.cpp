// Reflection under each option. The test runs with the real library too, and both must print the same.
#include <cstdio>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

using namespace glslang;

static const char *const interface = R"(#version 450
layout(triangles) in;
layout(points, max_vertices = 1) out;
struct S { vec2 a; float b[2]; };
layout(location = 0) in vec3 normal[];
layout(location = 1) in S parts[];
layout(location = 5) in In { vec4 x; S z; } block[];
layout(location = 20) in float idle[];
layout(location = 0) out float grid[2][2];
layout(location = 4) out Out { vec4 p; float q[2]; };
layout(location = 30) out vec4 unwritten;
void main() { grid[0][1] = normal[0].x + parts[0].a.x; p = block[0].x; }
)";

static const char *const resources = R"(#version 450
struct T { vec4 u; vec4 v[2]; };
struct S { vec4 a; T t[2]; };
layout(std430) buffer A { S one; S several[3]; vec4 f[4]; vec4 g[2][3]; T last[]; } a;
layout(std140) buffer B { vec4 b1; vec4 b2[2]; };
layout(shared) buffer C { vec4 c1; };
layout(std430) buffer D { vec4 d1; };
layout(std140) uniform U { vec4 u1; };
layout(packed) uniform V { vec4 v1; };
uniform W { vec4 w1; vec4 w2; };
void main() { a.several[1].t[1].u = a.one.a + a.f[1] + a.g[1][1] + a.last[1].u + a.several[int(w1.x)].t[1].v[0] + w1 + b2[0]; }
)";

static void reflect(EShLanguage stage, const char *text, int options, int messages = EShMsgDefault)
{
    TShader shader(stage);
    TProgram program;
    shader.setStrings(&text, 1);
    program.addShader(&shader);
    const bool reflects = shader.parse(GetDefaultResources(), 100, false, EShMessages(messages)) &&
                          program.link(EShMsgDefault) && program.buildReflection(options);
    std::printf("== options %d: %d\n", options, reflects);
    program.dumpReflection();
    if (program.getNumUniformBlocks())
        program.getUniformBlock(0).dump();
    for (int i = 0; options & EShReflectionAllBlockVariables && i < program.getNumBufferVariables(); i++)
        std::printf("%d ", program.getBufferVariable(i).topLevelArraySize);
    for (int axis = 0; axis < 3 && messages; axis++)
        std::printf("%u ", program.getTileShadingRateQCOM(axis));
}

int main()
{
    InitializeProcess();
    for (int more : {0, +EShReflectionBasicArraySuffix, +EShReflectionAllIOVariables})
        reflect(EShLangGeometry, interface, EShReflectionIntermediateIO | EShReflectionUnwrapIOBlocks | more);
    for (int more : {0, +EShReflectionSharedStd140SSBO, +EShReflectionSharedStd140UBO,
                     EShReflectionStrictArraySuffix | EShReflectionAllBlockVariables})
        reflect(EShLangCompute, resources, EShReflectionSeparateBuffers | more);
    reflect(EShLangCompute,
            "#version 460\n#extension GL_QCOM_tile_shading : require\n"
            "layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 4, shading_rate_zQCOM = 3) in; void main() {}",
            0, EShMsgSpvRules | EShMsgVulkanRules);
    FinalizeProcess();
}

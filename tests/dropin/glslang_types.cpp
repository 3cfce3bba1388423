// What reflection's types answer. An installed glslang lacks Types.h, so there is no peer to compare with.
namespace glslang
{
class TShader;
class TProgram;
class TIntermediate;
class TType;
} // namespace glslang

#undef NDEBUG
#include <cassert>
#include <glslang/Include/Types.h>
#include <glslang/Public/ResourceLimits.h>

using namespace glslang;

static const char *const source = R"(#version 450
struct Light { mat3x2 turn; ivec3 cells[2][5]; };
layout(set = 1, binding = 2, row_major) readonly buffer Lights { Light first; layout(column_major) mat2 rest[]; };
layout(push_constant) uniform Push { layout(offset = 8) mediump float scale; };
layout(binding = 3) uniform utexture2DMSArray samples[4];
layout(binding = 4) uniform sampler nearest;
layout(binding = 5) uniform samplerCubeShadow depth;
layout(binding = 6, r32f) writeonly uniform image3D volume;
layout(location = 7, component = 2) flat in ivec2 cell;
void main() { first.turn; rest[0]; scale; samples[1]; nearest; depth; volume; cell; }
)";

static const TType &uniform(const TProgram &program, const char *name)
{
    return *program.getUniformTType(program.getReflectionIndex(name));
}

static void test_blocks(const TProgram &program)
{
    const TType &block = *program.getBufferBlock(0).getType();
    const TQualifier &qualifier = block.getQualifier();
    assert(block.getBasicType() == EbtBlock && block.getTypeName() == "Lights" && block.getStruct()->size() == 2);
    assert(qualifier.storage == EvqBuffer && qualifier.readonly && !qualifier.writeonly);
    assert(qualifier.layoutSet == 1 && qualifier.layoutBinding == 2 && qualifier.layoutPacking == ElpStd430);

    const TType &light = *block.getStruct()->front().type, &cells = *light.getStruct()->back().type;
    assert(light.getBasicType() == EbtStruct && light.getFieldName() == "first" && light.getQualifier().readonly);
    assert(light.getStruct()->front().type->getQualifier().layoutMatrix == ElmRowMajor);
    assert(cells.getBasicType() == EbtInt && cells.getVectorSize() == 3 && cells.isArrayOfArrays());
    assert(cells.getOuterArraySize() == 2 && cells.getArraySizes()->getDimSize(1) == 5);

    const TType &turn = *program.getBufferVariable(0).getType(), &rest = *program.getBufferVariable(1).getType();
    assert(turn.getMatrixCols() == 3 && turn.getMatrixRows() == 2 && turn.getQualifier().layoutMatrix == ElmRowMajor);
    assert(rest.isUnsizedArray() && rest.getQualifier().layoutMatrix == ElmColumnMajor);
    assert(!turn.getQualifier().hasBinding() && program.getUniformBlockTType(0)->getQualifier().isPushConstant());

    assert(rest.getQualifier().layoutOffset == 192);

    const TType &scale = uniform(program, "scale");
    assert(scale.isScalar() && !scale.isTexture() && !scale.getSampler().sampler);
    assert(scale.getQualifier().layoutOffset == 8 && scale.getQualifier().precision == EpqMedium);
}

static void test_samplers(const TProgram &program)
{
    const TType &samples = uniform(program, "samples"), &volume = uniform(program, "volume");
    const TSampler &shape = samples.getSampler(), &depth = uniform(program, "depth").getSampler();
    assert(samples.isTexture() && samples.getOuterArraySize() == 4 && samples.getQualifier().layoutBinding == 3);
    assert(shape.type == EbtUint && shape.dim == Esd2D && shape.ms && shape.arrayed && !shape.combined);
    assert(depth.combined && depth.shadow && depth.dim == EsdCube && !depth.sampler);
    assert(uniform(program, "nearest").getSampler().sampler && !uniform(program, "nearest").isTexture());
    assert(volume.isImage() && !volume.isTexture() && volume.getQualifier().writeonly);
    assert(volume.getQualifier().getFormat() == ElfR32f && !samples.getQualifier().hasFormat());
    assert(std::string(TQualifier::getLayoutFormatString(ElfRgb10A2)) == "rgb10_a2");
}

static void test_for_a_driver()
{
    const char *text =
        "#version 450\nuniform U { mat2 m; } u[2]; out vec2 o; out B { layout(location = 4) float y; };\n"
        "layout(binding = 0) uniform atomic_uint first, second;\n"
        "void main() { o = u[1].m[0]; y = atomicCounter(second); }";
    TShader shader(EShLangVertex);
    TProgram program;
    shader.setStrings(&text, 1);
    program.addShader(&shader);
    assert(shader.parse(GetDefaultResources(), 100, false, EShMsgDefault) && program.link(EShMsgDefault));
    assert(program.buildReflection(EShReflectionIntermediateIO | EShReflectionUnwrapIOBlocks));
    const TQualifier &matrix = uniform(program, "U.m").getQualifier();
    assert(matrix.layoutMatrix == ElmColumnMajor && matrix.precision == EpqNone && !matrix.hasOffset());
    assert(!program.getUniformBlockTType(1)->isArray() && program.getPipeOutput(0).getType()->getQualifier().smooth);
    assert(program.getPipeOutput(1).layoutLocation() == 4 &&
           uniform(program, "second").getQualifier().layoutOffset == 4);
}

int main()
{
    TShader shader(EShLangFragment);
    TProgram program;
    shader.setStrings(&source, 1);
    program.addShader(&shader);
    const EShMessages rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    assert(shader.parse(GetDefaultResources(), 100, false, rules) && program.link(rules));
    assert(program.buildReflection(EShReflectionSeparateBuffers | EShReflectionIntermediateIO));
    test_blocks(program);
    test_samplers(program);
    test_for_a_driver();
    const TQualifier &cell = program.getAttributeTType(0)->getQualifier();
    assert(cell.storage == EvqVaryingIn && cell.flat && cell.layoutLocation == 7 && cell.layoutComponent == 2);
    assert(!program.getUniform(99).getType());
}

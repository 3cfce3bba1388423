// TType and its parts, made from a glslcc_declaration. Only Types.h brings the parts' names into the namespace glslang.
#ifndef GLSLCC_INCLUDE_GLSLCC_TYPES_H
#define GLSLCC_INCLUDE_GLSLCC_TYPES_H

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "glslcc.h"
#include "glslcc_enumerations.h"
#include "glslcc_symbols.h"

namespace glslang
{
class TType;
}

namespace glslcc
{

// The position of a word in a list, or 0 if it is absent. Each list is in the order of an enumeration.
template <typename Enumeration> Enumeration position(const char *word, std::initializer_list<const char *> list)
{
    for (size_t i = 0; word && i < list.size(); i++)
        if (std::strcmp(word, list.begin()[i]) == 0)
            return static_cast<Enumeration>(i);
    return Enumeration();
}

namespace types
{

using TString = std::string;

enum TBasicType {
    EbtVoid,
    EbtFloat,
    EbtDouble,
    EbtFloat16,
    EbtInt8,
    EbtUint8,
    EbtInt16,
    EbtUint16,
    EbtInt,
    EbtUint,
    EbtInt64,
    EbtUint64,
    EbtBool,
    EbtAtomicUint,
    EbtAccStruct,
    EbtSampler,
    EbtStruct,
    EbtBlock,
    EbtReference
};
enum TStorageQualifier { EvqTemporary, EvqVaryingIn, EvqVaryingOut, EvqUniform, EvqBuffer };
enum TPrecisionQualifier { EpqNone, EpqLow, EpqMedium, EpqHigh };
enum TLayoutMatrix { ElmNone, ElmRowMajor, ElmColumnMajor };
enum TSamplerDim { EsdNone, Esd1D, Esd2D, Esd3D, EsdCube, EsdRect, EsdBuffer, EsdSubpass };

// clang-format off
#define GLSLCC_IMAGE_FORMATS(FORMAT) \
    FORMAT(Rgba32f, rgba32f) FORMAT(Rgba16f, rgba16f) FORMAT(R32f, r32f) FORMAT(Rgba8, rgba8) \
    FORMAT(Rgba8Snorm, rgba8_snorm) FORMAT(Rg32f, rg32f) FORMAT(Rg16f, rg16f) FORMAT(R11fG11fB10f, r11f_g11f_b10f) \
    FORMAT(R16f, r16f) FORMAT(Rgba16, rgba16) FORMAT(Rgb10A2, rgb10_a2) FORMAT(Rg16, rg16) \
    FORMAT(Rg8, rg8) FORMAT(R16, r16) FORMAT(R8, r8) FORMAT(Rgba16Snorm, rgba16_snorm) \
    FORMAT(Rg16Snorm, rg16_snorm) FORMAT(Rg8Snorm, rg8_snorm) FORMAT(R16Snorm, r16_snorm) FORMAT(R8Snorm, r8_snorm) \
    FORMAT(Rgba32i, rgba32i) FORMAT(Rgba16i, rgba16i) FORMAT(Rgba8i, rgba8i) FORMAT(R32i, r32i) \
    FORMAT(Rg32i, rg32i) FORMAT(Rg16i, rg16i) FORMAT(Rg8i, rg8i) FORMAT(R16i, r16i) \
    FORMAT(R8i, r8i) FORMAT(R64i, r64i) FORMAT(Rgba32ui, rgba32ui) FORMAT(Rgba16ui, rgba16ui) \
    FORMAT(Rgba8ui, rgba8ui) FORMAT(R32ui, r32ui) FORMAT(Rg32ui, rg32ui) FORMAT(Rg16ui, rg16ui) \
    FORMAT(Rgb10a2ui, rgb10_a2ui) FORMAT(Rg8ui, rg8ui) FORMAT(R16ui, r16ui) FORMAT(R8ui, r8ui) \
    FORMAT(R64ui, r64ui)
// clang-format on
#define GLSLCC_FORMAT_ENUMERATOR(name, spelling) Elf##name,
#define GLSLCC_FORMAT_SPELLING(name, spelling) #spelling,
enum TLayoutFormat { ElfNone, GLSLCC_IMAGE_FORMATS(GLSLCC_FORMAT_ENUMERATOR) ElfCount };

} // namespace types

inline types::TBasicType basicTypeNamed(const char *name)
{
    return position<types::TBasicType>(name, {"void", "float", "double", "float16_t", "int8_t", "uint8_t", "int16_t",
                                              "uint16_t", "int", "uint", "int64_t", "uint64_t", "bool", "atomic_uint",
                                              "accelerationStructureEXT"});
}

namespace types
{

// A layout that is not given has the value of its ...End.
struct TQualifier {
    enum : unsigned {
        layoutLocationEnd = 0xFFF,
        layoutComponentEnd = 4,
        layoutIndexEnd = 0xFF,
        layoutSetEnd = 0x3F,
        layoutBindingEnd = 0xFFFF,
        layoutAttachmentEnd = 0xFF
    };

    bool hasLocation() const
    {
        return layoutLocation != layoutLocationEnd;
    }
    bool hasComponent() const
    {
        return layoutComponent != layoutComponentEnd;
    }
    bool hasIndex() const
    {
        return layoutIndex != layoutIndexEnd;
    }
    bool hasSet() const
    {
        return layoutSet != layoutSetEnd;
    }
    bool hasBinding() const
    {
        return layoutBinding != layoutBindingEnd;
    }
    bool hasAttachment() const
    {
        return layoutAttachment != layoutAttachmentEnd;
    }
    bool hasOffset() const
    {
        return layoutOffset != -1;
    }
    bool hasFormat() const
    {
        return layoutFormat != ElfNone;
    }
    TLayoutFormat getFormat() const
    {
        return layoutFormat;
    }
    static const char *getLayoutFormatString(TLayoutFormat format)
    {
        static const char *const spellings[] = {"none", GLSLCC_IMAGE_FORMATS(GLSLCC_FORMAT_SPELLING)};
        return spellings[format < ElfCount ? format : ElfNone];
    }
    bool isPushConstant() const
    {
        return layoutPushConstant;
    }
    bool isReadOnly() const
    {
        return readonly;
    }
    bool isWriteOnly() const
    {
        return writeonly;
    }

    TStorageQualifier storage = EvqTemporary;
    TPrecisionQualifier precision = EpqNone;
    TLayoutMatrix layoutMatrix = ElmNone;
    TLayoutFormat layoutFormat = ElfNone;
    glslang::TLayoutPacking layoutPacking = glslang::ElpNone;
    unsigned layoutLocation = layoutLocationEnd, layoutComponent = layoutComponentEnd, layoutIndex = layoutIndexEnd;
    unsigned layoutSet = layoutSetEnd, layoutBinding = layoutBindingEnd, layoutAttachment = layoutAttachmentEnd;
    int layoutOffset = -1;
    bool layoutPushConstant = false;
    bool readonly = false, writeonly = false, coherent = false, volatil = false, restrict = false;
    bool flat = false, smooth = false, nopersp = false, centroid = false, sample = false, patch = false,
         invariant = false;
};

// As in glslang, a combined sampler counts as a texture, and a subpass input has `image` set.
struct TSampler {
    bool isPureSampler() const
    {
        return sampler;
    }
    bool isCombined() const
    {
        return combined;
    }
    bool isTexture() const
    {
        return !sampler && !image;
    }
    bool isImage() const
    {
        return image && !isSubpass();
    }
    bool isSubpass() const
    {
        return dim == EsdSubpass;
    }
    bool isBuffer() const
    {
        return dim == EsdBuffer;
    }
    bool isArrayed() const
    {
        return arrayed;
    }
    bool isShadow() const
    {
        return shadow;
    }
    bool isMultiSample() const
    {
        return ms;
    }

    TBasicType type = EbtVoid;
    TSamplerDim dim = EsdNone;
    bool arrayed = false, shadow = false, ms = false, image = false, combined = false, sampler = false;
};

// The outermost comes first, and 0 stands for no size.
struct TArraySizes {
    int getNumDims() const
    {
        return static_cast<int>(lengths.size());
    }
    int getDimSize(int dimension) const
    {
        return lengths[static_cast<size_t>(dimension)];
    }
    int getOuterSize() const
    {
        return lengths.front();
    }

    std::vector<int> lengths;
};

struct TTypeLoc {
    const glslang::TType *type;
};
using TTypeList = std::vector<TTypeLoc>;

} // namespace types

// A later word overrides an earlier one.
inline void applyQualifier(types::TQualifier &qualifier, const glslcc_qualifier &word)
{
    using Q = types::TQualifier;
    static const struct {
        const char *name;
        bool Q::*field;
    } flags[] = {{"readonly", &Q::readonly},
                 {"writeonly", &Q::writeonly},
                 {"coherent", &Q::coherent},
                 {"volatile", &Q::volatil},
                 {"restrict", &Q::restrict},
                 {"flat", &Q::flat},
                 {"smooth", &Q::smooth},
                 {"noperspective", &Q::nopersp},
                 {"centroid", &Q::centroid},
                 {"sample", &Q::sample},
                 {"patch", &Q::patch},
                 {"invariant", &Q::invariant},
                 {"push_constant", &Q::layoutPushConstant}};
    static const struct {
        const char *name;
        unsigned Q::*field;
    } numbers[] = {{"location", &Q::layoutLocation}, {"component", &Q::layoutComponent},
                   {"index", &Q::layoutIndex},       {"set", &Q::layoutSet},
                   {"binding", &Q::layoutBinding},   {"input_attachment_index", &Q::layoutAttachment}};
    for (const auto &flag : flags)
        qualifier.*flag.field |= std::strcmp(word.name, flag.name) == 0;
    for (const auto &number : numbers)
        if (std::strcmp(word.name, number.name) == 0)
            qualifier.*number.field = word.value;
    if (std::strcmp(word.name, "offset") == 0)
        qualifier.layoutOffset = static_cast<int>(word.value);
    if (auto storage = position<types::TStorageQualifier>(word.name, {"", "in", "out", "uniform", "buffer"}))
        qualifier.storage = storage;
    if (auto precision = position<types::TPrecisionQualifier>(word.name, {"", "lowp", "mediump", "highp"}))
        qualifier.precision = precision;
    if (auto order = position<types::TLayoutMatrix>(word.name, {"", "row_major", "column_major"}))
        qualifier.layoutMatrix = order;
    if (auto format = position<types::TLayoutFormat>(word.name, {"", GLSLCC_IMAGE_FORMATS(GLSLCC_FORMAT_SPELLING)}))
        qualifier.layoutFormat = format;
    if (auto packing =
            position<glslang::TLayoutPacking>(word.name, {"", "shared", "std140", "std430", "packed", "scalar"}))
        qualifier.layoutPacking = packing;
}

// The name of a type such as usampler2DMSArray says all about it.
inline types::TSampler samplerOf(const glslcc_declaration &declaration)
{
    auto has = [&](const char *part) { return std::strstr(declaration.type, part) != nullptr; };
    static const char *const dimensions[] = {"1D", "2D", "3D", "Cube", "Rect", "Buffer", "subpass"};
    types::TSampler sampler;
    for (int i = 0; i < types::EsdSubpass; i++)
        if (has(dimensions[i]))
            sampler.dim = static_cast<types::TSamplerDim>(types::Esd1D + i);
    if (has("ExternalOES"))
        sampler.dim = types::Esd2D;
    sampler.type = basicTypeNamed(declaration.scalar);
    sampler.arrayed = has("Array");
    sampler.shadow = has("Shadow");
    sampler.ms = has("MS");
    sampler.image = has("image") || has("subpass");
    sampler.combined = has("sampler") && sampler.dim != types::EsdNone;
    sampler.sampler = has("sampler") && sampler.dim == types::EsdNone;
    return sampler;
}

struct StoredType;

class TypeBase
{
  public:
    types::TBasicType getBasicType() const
    {
        return basicType;
    }
    const types::TQualifier &getQualifier() const
    {
        return qualifier;
    }
    const types::TSampler &getSampler() const
    {
        return sampler;
    }
    const types::TString &getTypeName() const
    {
        return typeName;
    }
    const types::TString &getFieldName() const
    {
        return fieldName;
    }
    int getVectorSize() const
    {
        return isMatrix() ? 0 : rows;
    }
    int getMatrixCols() const
    {
        return isMatrix() ? columns : 0;
    }
    int getMatrixRows() const
    {
        return isMatrix() ? rows : 0;
    }
    bool isScalar() const
    {
        return rows == 1 && !isStruct() && !isArray();
    }
    bool isVector() const
    {
        return getVectorSize() > 1;
    }
    bool isMatrix() const
    {
        return columns > 1;
    }
    bool isStruct() const
    {
        return basicType == types::EbtStruct || basicType == types::EbtBlock;
    }
    bool isOpaque() const
    {
        return basicType >= types::EbtAtomicUint && basicType <= types::EbtSampler;
    }
    bool isTexture() const
    {
        return basicType == types::EbtSampler && sampler.isTexture();
    }
    bool isImage() const
    {
        return sampler.isImage();
    }
    bool isSubpass() const
    {
        return sampler.isSubpass();
    }
    bool isArray() const
    {
        return sizes.getNumDims() > 0;
    }
    bool isArrayOfArrays() const
    {
        return sizes.getNumDims() > 1;
    }
    bool isSizedArray() const
    {
        return isArray() && sizes.getOuterSize() != 0;
    }
    bool isUnsizedArray() const
    {
        return isArray() && sizes.getOuterSize() == 0;
    }
    int getOuterArraySize() const
    {
        return sizes.getOuterSize();
    }
    const types::TArraySizes *getArraySizes() const
    {
        return isArray() ? &sizes : nullptr;
    }
    inline const types::TTypeList *getStruct() const;

  protected:
    void describe(const glslcc_declaration &declaration)
    {
        source = &declaration;
        for (size_t i = 0; i < declaration.qualifier_count; i++)
            applyQualifier(qualifier, declaration.qualifiers[i]);
        sizes.lengths.assign(declaration.array_lengths, declaration.array_lengths + declaration.array_depth);
        fieldName = declaration.name;
        columns = static_cast<int>(declaration.columns);
        rows = static_cast<int>(declaration.rows);
        switch (declaration.kind) {
        case GLSLCC_TYPE_NUMERIC:
            basicType = basicTypeNamed(declaration.scalar);
            break;
        case GLSLCC_TYPE_STRUCT:
        case GLSLCC_TYPE_BLOCK:
            basicType = declaration.kind == GLSLCC_TYPE_BLOCK ? types::EbtBlock : types::EbtStruct;
            typeName = declaration.type;
            break;
        case GLSLCC_TYPE_REFERENCE:
            basicType = types::EbtReference;
            typeName = declaration.type;
            break;
        default:
            sampler = samplerOf(declaration);
            basicType = sampler.dim || sampler.sampler ? types::EbtSampler : basicTypeNamed(declaration.type);
        }
    }

  private:
    const glslcc_declaration *source = nullptr;
    types::TBasicType basicType = types::EbtVoid;
    types::TQualifier qualifier;
    types::TSampler sampler;
    types::TArraySizes sizes;
    types::TString typeName, fieldName;
    int columns = 1, rows = 1;
    mutable types::TTypeList members; // made when they are first asked for
    mutable std::vector<std::shared_ptr<StoredType>> storedMembers;
};

} // namespace glslcc

namespace glslang
{

class TType : public glslcc::TypeBase
{
  public:
    GLSLCC_OWN_VALUE_MEMBERS(TType);
};

} // namespace glslang

namespace glslcc
{

struct StoredType : glslang::TType {
    explicit StoredType(const glslcc_declaration &declaration)
    {
        describe(declaration);
    }
};

const types::TTypeList *TypeBase::getStruct() const
{
    if (!isStruct())
        return nullptr;
    for (size_t i = members.size(); i < source->member_count; i++) {
        storedMembers.push_back(std::make_shared<StoredType>(source->members[i]));
        members.push_back({storedMembers.back().get()});
    }
    return &members;
}

} // namespace glslcc

#endif

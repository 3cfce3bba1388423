// What an application can see of a module, as text that two compilers can agree on.
#ifndef TESTS_DROPIN_MODULE_FACTS_H
#define TESTS_DROPIN_MODULE_FACTS_H

#include <map>
#include <set>
#include <string>

inline std::string moduleFacts(const unsigned *words, size_t count)
{
    enum { Name = 5, EntryPoint = 15, Decorate = 71, MemberDecorate = 72, Offset = 35 };
    static const std::map<unsigned, const char *> opcodes = {{Name, "names"},  {8, "lines"},  {86, "SampledImage"},
                                                             {127, "FNegate"}, {252, "Kill"}, {4416, "Terminate"},
                                                             {5380, "Demote"}};
    static const std::map<unsigned, const char *> decorations = {{30, " location "}, {33, " binding "}, {34, " set "}};
    if (!count)
        return "no module";
    std::set<std::string> facts;
    std::map<unsigned, std::string> names;
    for (const unsigned *at = words + 5; at < words + count; at += *at >> 16) {
        const unsigned opcode = *at & 0xffff;
        if (opcodes.count(opcode))
            facts.insert(opcodes.at(opcode));
        if (opcode == Name)
            names[at[1]] = reinterpret_cast<const char *>(at + 2);
        if (opcode == EntryPoint)
            facts.insert(std::string("entry ") + reinterpret_cast<const char *>(at + 3));
        if (opcode == Decorate && decorations.count(at[2]))
            facts.insert(names[at[1]] + decorations.at(at[2]) + std::to_string(at[3]));
        if (opcode == MemberDecorate && at[3] == Offset)
            facts.insert("offset " + std::to_string(at[4]));
    }
    std::string text = "SPIR-V 1." + std::to_string(words[1] >> 8 & 0xff);
    for (const std::string &fact : facts)
        text.append(", ").append(fact);
    return text;
}

#endif

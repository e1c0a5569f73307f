#include "engine/taint.hpp"

#include "engine/random.hpp"
#include "isa/thumb/execute_integer.hpp"
#include "isa/thumb/execute_system.hpp"

namespace rijnlab {
namespace {

// Undefined where there is no code, which the machine itself then reports.
Instruction next_instruction(const Core<1> &core) {
    if (const Instruction *in = core.flash->instruction(core.pc))
        return *in;
    if (is_riscv(core.peripherals.chip))
        return {};
    const auto half = [&](uint32_t address) {
        return uint16_t(is_ram(block_of(address)) ? core.ram->read(address, 0) >> 8 * (address & 2)
                                                  : 0xFFFF);
    };
    return decode(half(core.pc), half(core.pc + 2));
}

// This core ignores PLD and PLI, but one with a cache fetches their address, as for a load.
Instruction with_preload_as_load(const Instruction &in) {
    if (in.op != Op::Nop || (in.encoding & 0xFE00) != 0xF800)
        return in;
    return decode(uint16_t(in.encoding), uint16_t(in.encoding >> 16 & 0x0FFF));
}

// Whether it takes one cycle and touches no memory, skipped or not.
bool may_be_skipped(const Core<1> &core, const Instruction &in) {
    return is_compute(in.op) || in.op == Op::ReadSpecial || in.op == Op::WriteSpecial ||
           (in.op == Op::Nop && pipeline::nop_cycles(core.previous) == 1);
}

uint32_t division_cycles(const Core<1> &core, const Instruction &in) {
    const auto rule =
        is_riscv(core.peripherals.chip) ? e31::divide_latency : pipeline::divide_cycles;
    return rule(magnitude(core.r[in.rn][0], in.is_signed),
                magnitude(core.r[in.rm][0], in.is_signed));
}

} // namespace

std::vector<Dependence> Tracker::run(Machine &machine, uint32_t until, uint64_t most_instructions,
                                     uint32_t first, uint32_t stop) {
    Core<1> &core = machine.core();
    uint32_t calls = 0, returns_to = NOWHERE;
    const uint8_t link = is_riscv(shadow.chip) ? riscv::RA : LR;
    found_.clear();
    for (uint64_t done = 0; done < most_instructions && core.pc != until; ++done) {
        if (core.pc == returns_to)
            returns_to = NOWHERE;
        if (core.pc >= first && core.pc < stop) {
            caller_ = core.pc;
            if (returns_to == NOWHERE)
                returns_to = core.r[link][0] & ~1u, call_ = calls++;
        }
        const Instruction in = next_instruction(core);
        if (in.reads_pc)
            core.r[PC][0] = (core.pc + 4) & (in.aligns_pc ? ~3u : ~0u);
        if (returns_to != NOWHERE)
            inspect(core, is_riscv(shadow.chip) ? in : with_preload_as_load(in));
        shadow.follow(core, in);
        if (is_compute(in.op) ? sets_flags(core, in) : in.op == Op::WriteSpecial)
            flags_set_at_ = core.pc;
        machine.run(NOWHERE, 1);
    }
    std::vector<Dependence> result;
    for (const auto &[key, dependence] : found_)
        result.push_back(dependence);
    return result;
}

void Tracker::inspect(Core<1> &core, const Instruction &in) {
    note(core, Cause::Branch, shadow.of_memory(core.pc, in.size), in.encoding); // code in SRAM
    if (core.it) {
        const Taint guard = shadow.of_condition(core.it >> 4);
        const uint32_t runs = holds(core.flags, core.it >> 4)[0];
        if (!may_be_skipped(core, in))
            note(core, jumps(in) ? Cause::Branch : Cause::Conditional, guard, runs, flags_set_at_);
        if (!runs && !guard)
            return;
    }
    const Taint operands = shadow.of_register(in.rn) | shadow.of_register(in.rm);
    const uint32_t a = core.r[in.rn][0], b = core.r[in.rm][0];
    if (in.op == Op::BranchIf)
        note(core, Cause::Branch, shadow.of_condition(in.condition),
             holds(core.flags, in.condition)[0], flags_set_at_);
    else if (in.op == Op::BranchIfZero || in.op == Op::BranchIfNotZero)
        note(core, Cause::Branch, operands, a == 0);
    else if (in.op == Op::BranchCompare)
        note(core, Cause::Branch, operands, riscv::compares(a, b, in.condition));
    else if (in.op == Op::WriteSpecial && is_riscv(shadow.chip)) // the cycle counter
        note(core, Cause::Peripheral, operands, a);
    else if (in.op == Op::BranchExchange || in.op == Op::WritePc || in.op == Op::TableBranch)
        note(core, Cause::Branch, operands, a + b);
    else if (in.op == Op::Divide)
        note(core, Cause::Division, operands, division_cycles(core, in));
    else if (is_transfer(in.op))
        note(core, Cause::Address, operands, address_of(core, in));
    if (is_transfer(in.op))
        inspect_transfer(core, in);
}

void Tracker::inspect_transfer(const Core<1> &core, const Instruction &in) {
    each_item(core, in, [&](uint8_t index, uint32_t address, uint32_t bytes) {
        const Block block = core.block_at(address);
        if (is_load(in.op) && (index == PC || in.op == Op::TableBranch)) {
            const bool is_table_entry = block == Block::Flash && in.op != Op::TableBranch;
            const Taint place = shadow.of_register(in.rn) | shadow.of_register(in.rm);
            note(core, Cause::Branch, is_table_entry ? place : shadow.of_memory(address, bytes),
                 is_ram(block) ? core.ram->read(address, 0) : address);
        }
        const bool aliased = block == Block::BitBand && address >> 28 == 4;
        if (!is_load(in.op) && (block == Block::Peripheral || aliased))
            note(core, Cause::Peripheral, shadow.of_register(index), core.r[index][0]);
    });
}

void Tracker::note(const Core<1> &core, Cause cause, Taint taint, uint32_t outcome,
                   uint32_t condition) {
    if (!taint)
        return;
    Dependence &found = found_
                            .try_emplace({call_, core.pc, caller_, cause},
                                         Dependence{call_, core.pc, caller_, cause})
                            .first->second;
    found.condition = condition;
    found.sources |= taint.sources;
    found.lowest = std::min(found.lowest, outcome);
    found.highest = std::max(found.highest, outcome);
    found.digest = mix32(found.digest + ++found.count) ^ outcome;
}

} // namespace rijnlab

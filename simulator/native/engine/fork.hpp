// Many traces from one snapshot: groups of lanes, spread over threads.
#pragma once

#include "engine/machine.hpp"

namespace rijnlab {

// A stretch of RAM, and an array with a row of `bytes` bytes for each trace.
template <class Byte>
struct Buffer {
    uint32_t address, bytes;
    Byte *rows;
};

struct Fork {
    uint32_t until = NOWHERE;
    uint32_t shortly_before_trigger = NOWHERE; // a hint: see following.hpp
    uint64_t most_instructions = 0;            // for each trace
    std::span<const uint32_t> traces;
    std::vector<Buffer<const uint8_t>> inputs;
    std::optional<Scope> scope;
    unsigned threads = 1;
    std::span<Watcher> watchers; // in place of a scope: one for each thread
    PlaceSet watched = ALWAYS_WATCHED;

    // Filled in, with a row for each trace. Cycles and instructions are those of the first pulse.
    std::vector<Buffer<uint8_t>> outputs;
    uint32_t *cycles = nullptr, *instructions = nullptr;
    int16_t *samples = nullptr;
    std::span<uint32_t>
        changed; // if not empty: for each word of RAM, the bits that a trace changed
};

// Leaves `snapshot` as it is. Throws the Fault of the earliest group that has one.
void run_fork(const Machine &snapshot, const Fork &fork);

} // namespace rijnlab

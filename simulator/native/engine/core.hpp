// The state of W traces that run in step, and the primitives through which time passes and lanes
// part company.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "chip/e31.hpp"
#include "chip/memory.hpp"
#include "chip/peripherals.hpp"
#include "leakage/components.hpp"

namespace rijnlab {

struct Activity;

// Where the cycles go.
enum class Cost : uint8_t { Execution, Memory, Branch, Flash };
using Costs = std::array<uint32_t, 4>;

// What the timing rules remember of the previous instruction: see pipeline.hpp.
struct Previous {
    enum class Kind : uint8_t { Other, Compute, Load, Store, StoreIndexed };
    Kind kind = Kind::Other;
    Block block = Block::Unmapped;
    bool narrow = false;
    bool paused_fetching = false; // it took several cycles, waits for flash aside
    RegisterSet written = 0;
};

// Which lines the flash interface holds: see accelerator.hpp.
struct FlashLines {
    static constexpr uint32_t EMPTY = 0xFFFFFFFF;
    static constexpr int INSTRUCTION_LINES = 64, DATA_LINES = 8;

    FlashLines() { cached.fill(EMPTY); }

    std::array<uint32_t, INSTRUCTION_LINES> cached; // most recently used first
    uint32_t executing = EMPTY, requested = EMPTY, prefetched = EMPTY;
    bool request_waits = false;
};

// Something that the instruction at `address` has left to happen in a later cycle: see
// activity.hpp.
struct Due {
    uint64_t beat = 0;
    uint32_t address = 0;
};

// An instruction passes through these in order. Lanes that split off resume at the same stage.
enum class Stage : uint8_t { Fetch, Execute, Redirect };

// See following.hpp.
enum class Following : uint8_t { Fully, Dozing, Waking };

// What lanes in step have in common.
struct SharedState {
    uint32_t pc = 0;
    Stage stage = Stage::Fetch;
    uint8_t it = 0; // ITSTATE
    bool exclusive = false;
    bool predicated = false;
    Following following = Following::Fully;
    bool attention = false; // something happened that may end the run
    uint32_t primask = 0, faultmask = 0, basepri = 0, control = 0, other_sp = 0;

    uint64_t now = 0;
    uint64_t beat = 0; // cycles without the waits that may be a lane's own
    uint64_t instructions = 0;
    Costs spent{};

    Previous previous;
    RegisterSet written = 0; // by the current instruction
    uint32_t busy = 0;       // its cycles so far, waits for flash aside
    uint32_t refill = 0;     // cycles, for the branch under way
    uint32_t misaligned_run = 0;
    bool redirected = true;
    uint32_t sram_word = 0;
    uint64_t sram_word_ready = 0;
    FlashLines lines;
    uint32_t last_encoding = 0;
    PlaceSet away = 0; // the places where something is due
    std::array<Due, LATCHED_PLACES> due;
    std::array<Stamp, LATCHED_PLACES> stamp{};
    Stamp last_stamp = UNKNOWN, stored_address_stamp = 0;

    Rule ignored = Rule::None;
    bool obeys(Rule rule) const { return rule != ignored; }

    Peripherals peripherals;
    uint64_t seed = 0;
    uint32_t rng_draws = 0;
    uint32_t index_pc = 1, index_address = 0; // where the firmware keeps the trace index, and when

    bool trigger = false;
    uint32_t pulses = 0;  // trigger pulses that have ended
    bool drifted = false; // lanes have waited unequally since the trigger rose
    uint64_t instructions_at_rise = 0, pulse_instructions = 0;

    e31::State e31;

    Block block_at(uint32_t address) const { return block_of(peripherals.chip, address); }
};

template <int W>
struct Flags {
    Lanes<W> n;       // N is the top bit
    Lanes<W> z;       // Z is set when this is zero
    Lanes<W> c, v, q; // 0 or 1
    Lanes<W> ge;      // 0xFF in each byte whose GE bit is set
};

// What each lane has of its own. Only Lanes<W> may go here: see spread_lane().
template <int W>
struct LaneState {
    Lanes<W> r[REGISTER_COUNT];
    Flags<W> flags;
    Lanes<W> predicate, target;
    Lanes<W> skew; // cycles that a lane has waited beyond `now`

    Lanes<W> data_lines[FlashLines::DATA_LINES]; // most recently used first
    Lanes<W> flash_free, request_done, prefetch_start, prefetch_done;

    Lanes<W> held[LATCHED_PLACES];
    Lanes<W> stored_address, stored_word; // of the last store to RAM
    Lanes<W> latest_stores[e31::STORE_STAGES];

    Lanes<W> trace, counter, rng_ready, rose_at, pulse_cycles;
};

template <int W>
struct Core : SharedState, LaneState<W> {
    const Flash *flash = nullptr;
    Ram *ram = nullptr;
    Activity *activity = nullptr;         // null if no power is recorded
    PlaceSet followed = 0;                // the places in use, in `activity`
    std::vector<Core> *waiting = nullptr; // receives the lanes that split off
    int first_lane = 0;                   // of `ram` and `activity`

    Lanes<W> active = splat<W>(~0u); // the other lanes compute rubbish that nobody reads
    int active_count = W;

    int leader() const { return W == 1 ? 0 : leader_; }

    // Each lane's clock, modulo 2^32, `offset` cycles from now.
    Lanes<W> time(int offset = 0) const { return this->skew + (uint32_t(now) + uint32_t(offset)); }

    void spend(Cost cost, uint32_t cycles) {
        beat += cycles;
        elapse(cost, cycles);
    }

    // A wait, after before_waiting().
    void spend(Cost cost, const Lanes<W> &cycles) {
        if (agree(cycles))
            return elapse(cost, cycles[leader()]);
        this->skew = each([](uint32_t a, uint32_t b) { return a + b; }, this->skew, cycles);
        drifted = true;
    }

    RIJNLAB_INLINE bool agree(const Lanes<W> &values) const {
        const uint32_t led = values[leader()];
        uint32_t difference = 0;
        for (int i = 0; i < W; ++i)
            difference |= (values[i] ^ led) & active[i];
        return difference == 0;
    }

    // The one value that all lanes go on with. Lanes that hold another split off and take this
    // stage again, so an instruction must settle all it needs before it changes anything.
    RIJNLAB_INLINE uint32_t settle(const Lanes<W> &values) {
        if constexpr (W > 1)
            if (!agree(values))
                split(values);
        return values[leader()];
    }

    void keep_only(const Lanes<W> &mask) {
        active_count = 0;
        for (int i = W - 1; i >= 0; --i)
            if ((active[i] &= mask[i]))
                leader_ = i, ++active_count;
    }

private:
    void elapse(Cost cost, uint32_t cycles) {
        now += cycles;
        busy += cost == Cost::Flash ? 0 : cycles;
        if constexpr (W == 1)
            spent[std::size_t(cost)] += cycles;
    }

    __attribute__((noinline)) void split(const Lanes<W> &values) {
        const uint32_t led = values[leader()];
        const Lanes<W> staying = each([led](uint32_t x) { return mask_if(x == led); }, values);
        waiting->push_back(*this);
        waiting->back().keep_only(staying ^ splat<W>(~0u));
        keep_only(staying);
        attention = true;
    }

    int leader_ = 0;
};

// A core whose every lane starts as lane `lane` of `from`.
template <int To, int From>
Core<To> copy_lane(const Core<From> &from, int lane) {
    Core<To> to;
    static_cast<SharedState &>(to) = from;
    spread_lane<To, LaneState, From>(to, from, lane);
    to.flash = from.flash;
    to.ram = from.ram;
    to.activity = from.activity;
    to.first_lane = from.first_lane + lane;
    return to;
}

} // namespace rijnlab

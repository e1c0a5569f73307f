// The data-dependent part of the power model: what switches in each cycle, summed with weights.
#pragma once

#include <bit>
#include <cstring>

#include "leakage/bit_counts.hpp"
#include "leakage/watch.hpp"

namespace rijnlab {

// Cycles `first` to `first + cycles` after the trigger, a row of `stride` lanes each.
struct Activity {
    Terms terms;
    PlaceSet in_use = 0, delayed = 0;
    int32_t first = 0;
    uint32_t cycles = 0, stride = 1;
    struct alignas(64) Line {
        uint16_t cells[32];
    };
    std::vector<Line> lines;    // so that no vector of a row straddles two lines of the cache
    Watcher *watcher = nullptr; // sees all that wide lanes would record, and there are no rows

    uint16_t *rows() { return reinterpret_cast<uint16_t *>(lines.data()); }
    const uint16_t *rows() const { return reinterpret_cast<const uint16_t *>(lines.data()); }

    void clear() {
        lines.resize(std::size_t(cycles) * stride / 32 + 1);
        std::memset(lines.data(), 0, lines.size() * sizeof(Line));
    }
};

// Whether any of these places must follow its values, recorded or not. A lone machine follows them
// all, since a fork with any model may start from it.
template <int W>
RIJNLAB_INLINE bool follows(const Core<W> &core, PlaceSet wanted = ~PlaceSet{0}) {
    return W == 1 || (core.followed & wanted);
}

template <int W>
inline const Lanes<W> ZEROS{};

// Counts what switches in one cycle, `offset` cycles from now.
template <int W>
class Switching {
public:
    RIJNLAB_INLINE Switching(Core<W> &core, int offset) : core_(core), offset_(offset) {
        if (!core.activity)
            return;
        elapsed_ = uint32_t(core.now) + uint32_t(offset);
        records_ = is_watched() || (core.trigger && !core.pulses);
    }

    // `value` takes the place of the one before. Its set bits count only if `weighed`.
    template <Place PLACE>
    RIJNLAB_INLINE void drive(const Lanes<W> &value, Stamp stamp = UNKNOWN, bool weighed = true) {
        if (!follows(core_, places(PLACE)))
            return;
        if (is_overdue<PLACE>())
            return_to_rest(core_, PLACE);
        if constexpr (PLACE >= LATCHED_PLACES)
            count(PLACE, ZEROS<W>, value, weighed);
        else if (is_at_rest<PLACE>())
            count(PLACE, rest_of(core_, PLACE), value, weighed, nullptr, rest_stamp(core_, PLACE),
                  stamp);
        else
            count(PLACE, core_.held[PLACE], value, weighed, nullptr, core_.stamp[PLACE], stamp);
        hold<PLACE>(value, stamp == UNKNOWN ? ++core_.last_stamp : stamp);
    }

    // As drive() on each place, of which none rests at anything but zero. Places that held the same
    // value see the same bits change, so those are counted once, with the sum of their weights.
    template <Place... GROUP>
    RIJNLAB_INLINE void drive_all(const Lanes<W> &value, Stamp stamp = UNKNOWN) {
        if (!follows(core_, places(GROUP...)))
            return;
        if (W == 1 || !records_ || is_watched() || (core_.activity->delayed & places(GROUP...)))
            return drive_each<GROUP...>(value, stamp);
        Shared falling;
        (fall<GROUP>(falling), ...);
        if (falling.set)
            record(core_, when(core_, *falling.due).elapsed_, 0, ZEROS<W>, *falling.from,
                   falling.set, 0, 0, falling.stamp);
        Shared rising;
        stamp = stamp == UNKNOWN ? ++core_.last_stamp : stamp;
        (rise<GROUP>(rising, value, stamp), ...);
        if (rising.set || rising.changed)
            record(core_, elapsed_, 0, *rising.from, value, rising.set, rising.changed,
                   rising.stamp, stamp);
        (hold<GROUP>(value, stamp), ...);
    }

    // Without changing what the place holds. An event that is counted late names its instruction.
    RIJNLAB_INLINE void count(Place place, const Lanes<W> &from, const Lanes<W> &to, bool weighed,
                              const Due *late = nullptr, Stamp was = UNKNOWN, Stamp is = UNKNOWN) {
        if (!records_ || !(core_.activity->in_use & places(place)))
            return;
        Activity &activity = *core_.activity;
        const Counted counted = counted_at(place);
        weighed &= counted.set != Component::None;
        if constexpr (W > 1)
            if (is_watched()) [[unlikely]]
                return activity.watcher->see(core_, elapsed_, place, from, to, weighed, late);
        const Term set = weighed ? activity.terms[counted.set] : Term{};
        const Term changed = activity.terms[counted.changed];
        if (set.weight && set.delay != changed.delay) {
            record(core_, elapsed_, set.delay, from, to, set.weight, 0, was, is);
            record(core_, elapsed_, changed.delay, from, to, 0, changed.weight, was, is);
        } else {
            record(core_, elapsed_, changed.delay, from, to, set.weight, changed.weight, was, is);
        }
    }

    RIJNLAB_INLINE void fetch(uint32_t encoding) {
        const uint32_t before = std::exchange(core_.last_encoding, encoding);
        if (!records_ || is_watched())
            return;
        const Term term = core_.activity->terms[Component::FetchDistance];
        if (term.weight)
            record_alike(core_, elapsed_, term.delay,
                         uint32_t(std::popcount(before ^ encoding)) * term.weight);
    }

    static const Lanes<W> &rest_of(const Core<W> &core, Place place) {
        return place == RAM_ADDRESS ? core.stored_address : ZEROS<W>;
    }

    static Stamp rest_stamp(const Core<W> &core, Place place) {
        return place == RAM_ADDRESS ? core.stored_address_stamp : 0;
    }

    // The cycle in which an event was due. Only a wait could have moved it: see catch_up().
    static Switching when(Core<W> &core, const Due &due) {
        return Switching(core, int(std::max<int64_t>(int64_t(due.beat - core.beat), -(1 << 30))));
    }

    static void return_to_rest(Core<W> &core, Place place) {
        const Due &due = core.due[place];
        if (core.activity)
            when(core, due).count(place, core.held[place], rest_of(core, place), false, &due,
                                  core.stamp[place], rest_stamp(core, place));
        core.away &= ~places(place);
    }

private:
    // The weights of one value's set bits, and of its distance from another.
    struct Shared {
        const Lanes<W> *from = &ZEROS<W>;
        const Due *due = nullptr;
        Stamp stamp = 0;
        uint32_t set = 0, changed = 0;
    };
    static constexpr uint32_t MOST_WEIGHT = 127; // that add_switching() takes

    template <Place... GROUP>
    __attribute__((noinline)) void drive_each(const Lanes<W> &value, Stamp stamp) {
        (drive<GROUP>(value, stamp), ...);
    }

    RIJNLAB_INLINE uint64_t beat() const { return core_.beat + uint64_t(int64_t{offset_}); }

    template <Place PLACE>
    RIJNLAB_INLINE bool is_at_rest() const {
        return PLACE >= LATCHED_PLACES || (returns_to_rest(PLACE) && !(core_.away & places(PLACE)));
    }

    template <Place PLACE>
    RIJNLAB_INLINE bool is_overdue() const {
        if constexpr (returns_to_rest(PLACE))
            return (core_.away & places(PLACE)) && core_.due[PLACE].beat < beat();
        return false;
    }

    template <Place PLACE>
    RIJNLAB_INLINE void hold(const Lanes<W> &value, Stamp stamp) {
        if constexpr (PLACE < LATCHED_PLACES) {
            if (!follows(core_, places(PLACE)))
                return;
            if constexpr (returns_to_rest(PLACE)) {
                core_.away |= places(PLACE);
                core_.due[PLACE] = {beat() + 1, core_.pc};
            }
            if (std::exchange(core_.stamp[PLACE], stamp) != stamp)
                core_.held[PLACE] = value;
        }
    }

    template <Place PLACE>
    RIJNLAB_INLINE void fall(Shared &shared) {
        if constexpr (returns_to_rest(PLACE)) {
            if (!follows(core_, places(PLACE)) || !is_overdue<PLACE>())
                return;
            const uint32_t weight = core_.activity->terms[counted_at(PLACE).changed].weight;
            if (!shared.set)
                shared = {&core_.held[PLACE], &core_.due[PLACE], core_.stamp[PLACE]};
            if (shared.stamp != core_.stamp[PLACE] || shared.due->beat != core_.due[PLACE].beat ||
                shared.set + weight > MOST_WEIGHT)
                return return_to_rest(core_, PLACE);
            shared.set += weight;
            core_.away &= ~places(PLACE);
        }
    }

    template <Place PLACE>
    RIJNLAB_INLINE void rise(Shared &shared, const Lanes<W> &value, Stamp stamp) {
        if (!follows(core_, places(PLACE)))
            return;
        const auto add = [&](uint32_t &sum, uint32_t weight, const Lanes<W> &from) {
            if (sum + weight <= MOST_WEIGHT)
                sum += weight;
            else
                record_lanes(core_, elapsed_, 0, from, value, 0, weight);
        };
        constexpr Counted counted = counted_at(PLACE);
        if constexpr (counted.set != Component::None)
            add(shared.set, core_.activity->terms[counted.set].weight, ZEROS<W>);
        if constexpr (PLACE < LATCHED_PLACES) {
            const uint32_t weight = core_.activity->terms[counted.changed].weight;
            if (is_at_rest<PLACE>())
                return add(shared.set, weight, ZEROS<W>);
            if (!weight || core_.stamp[PLACE] == stamp)
                return;
            if (!shared.changed)
                shared.from = &core_.held[PLACE], shared.stamp = core_.stamp[PLACE];
            if (shared.stamp == core_.stamp[PLACE])
                add(shared.changed, weight, core_.held[PLACE]);
            else
                record(core_, elapsed_, 0, core_.held[PLACE], value, 0, weight, core_.stamp[PLACE],
                       stamp);
        }
    }

    RIJNLAB_INLINE bool is_watched() const { return W > 1 && core_.activity->watcher; }

    // Null for a cycle before the trigger, or outside the record.
    RIJNLAB_INLINE static uint16_t *row_of(Core<W> &core, uint32_t elapsed, uint32_t delay,
                                           int lane) {
        Activity &activity = *core.activity;
        const uint32_t cycle = elapsed + core.skew[lane] - core.rose_at[lane];
        const uint32_t row = cycle + delay - uint32_t(activity.first);
        if (int32_t(cycle) < 0 || row >= activity.cycles)
            return nullptr;
        return activity.rows() + std::size_t(row) * activity.stride + core.first_lane;
    }

    static bool shares_a_row(const Core<W> &core) {
        return W == 1 || (!core.drifted && core.active_count == W);
    }

    RIJNLAB_INLINE static void record(Core<W> &core, uint32_t elapsed, uint32_t delay,
                                      const Lanes<W> &from, const Lanes<W> &to, uint32_t weight,
                                      uint32_t distance, Stamp was, Stamp is) {
        if (is_uniform(was | is))
            record_alike(core, elapsed, delay,
                         uint32_t(std::popcount(is)) * weight +
                             uint32_t(std::popcount(was ^ is)) * distance);
        else
            record_lanes(core, elapsed, delay, from, to, weight, distance);
    }

    static void record_lanes(Core<W> &core, uint32_t elapsed, uint32_t delay, const Lanes<W> &from,
                             const Lanes<W> &to, uint32_t weight, uint32_t distance) {
        if (!shares_a_row(core))
            record_apart(core, elapsed, delay, from, to, weight, distance);
        else if (uint16_t *row = row_of(core, elapsed, delay, 0))
            add_switching(row, from, to, weight, distance);
    }

    __attribute__((noinline)) static void record_apart(Core<W> &core, uint32_t elapsed,
                                                       uint32_t delay, const Lanes<W> &from,
                                                       const Lanes<W> &to, uint32_t weight,
                                                       uint32_t distance) {
        uint16_t counts[W] = {};
        add_switching(counts, from, to, weight, distance);
        scatter(core, elapsed, delay, counts);
    }

    static void record_alike(Core<W> &core, uint32_t elapsed, uint32_t delay, uint32_t count) {
        if (!shares_a_row(core)) {
            uint16_t counts[W];
            std::fill_n(counts, W, uint16_t(count));
            scatter(core, elapsed, delay, counts);
        } else if (uint16_t *row = row_of(core, elapsed, delay, 0)) {
            for (int i = 0; i < W; ++i)
                row[i] = uint16_t(row[i] + count);
        }
    }

    // For lanes that are out of step, or not all running.
    __attribute__((noinline)) static void scatter(Core<W> &core, uint32_t elapsed, uint32_t delay,
                                                  const uint16_t *counts) {
        if (!core.drifted) {
            if (uint16_t *row = row_of(core, elapsed, delay, core.leader()))
                for (int i = 0; i < W; ++i)
                    row[i] = uint16_t(row[i] + (counts[i] & core.active[i]));
            return;
        }
        // A lane with nothing to record adds zero to the first cell, which spares a branch.
        Activity &activity = *core.activity;
        const uint32_t shift = delay - uint32_t(activity.first), rows = activity.cycles;
        Lanes<W> cell, added;
        for (int i = 0; i < W; ++i) {
            const uint32_t cycle = elapsed + core.skew[i] - core.rose_at[i], row = cycle + shift;
            const uint32_t kept =
                mask_if(int32_t(cycle) >= 0) & mask_if(row < rows) & core.active[i];
            cell[i] = (row * W + uint32_t(i)) & kept;
            added[i] = counts[i] & kept;
        }
        uint16_t *cells = activity.rows();
        for (int i = 0; i < W; ++i)
            cells[cell[i]] = uint16_t(cells[cell[i]] + added[i]);
    }

    Core<W> &core_;
    int offset_;
    bool records_ = false;
    uint32_t elapsed_ = 0;
};

// The word that was stored last reaches the latch at the RAM's output.
template <int W>
void land_store(Core<W> &core) {
    const Due &due = core.due[RAM_LATCH];
    Switching<W>::when(core, due).count(RAM_LATCH, core.held[RAM_LATCH], core.stored_word, false,
                                        &due);
    core.held[RAM_LATCH] = core.stored_word;
    core.stamp[RAM_LATCH] = ++core.last_stamp;
    core.away &= ~places(RAM_LATCH);
}

// What is due in a later cycle is counted only when its place is next used, since that use may
// forestall it. This counts all that was due before `beat`.
template <int W>
void catch_up(Core<W> &core, uint64_t beat) {
    for (PlaceSet rest = core.away; rest; rest &= rest - 1)
        if (const auto place = Place(std::countr_zero(rest)); core.due[place].beat < beat)
            place == RAM_LATCH ? land_store(core) : Switching<W>::return_to_rest(core, place);
}

// Before time passes that may differ from lane to lane. An overlapped address phase may yet use
// the last cycle.
template <int W>
RIJNLAB_INLINE void before_waiting(Core<W> &core) {
    if (follows(core) && core.away && core.beat)
        catch_up(core, core.beat - 1);
}

} // namespace rijnlab
